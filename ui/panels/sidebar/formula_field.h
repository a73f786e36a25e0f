#pragma once

#include "ui/panels/sidebar/code_field.h"

namespace sodalab {

/// The text of f or of a named part.
class FormulaField : public CodeField {
    Q_OBJECT

public:
    FormulaField(Document& document, const std::string& key);

private:
    void apply(Scenario& scenario) const override;
    int meet(const FormulaError& fault) override;
};

}  // namespace sodalab
