#pragma once

#include "ui/panels/sidebar/code_field.h"

namespace sodalab {

/// A method's start, each_round or rule.
class RuleField : public CodeField {
    Q_OBJECT

public:
    RuleField(Document& document, const std::string& method, const std::string& block);

    /// Another part of the method has changed, which may mend a wrong draft.
    void tryAgain();

private:
    bool isRipe(const std::string& accepted) const override;
    int meet(const FormulaError& fault) override;
};

}  // namespace sodalab
