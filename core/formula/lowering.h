#pragma once

#include <map>

#include "core/formula/formula.h"
#include "core/formula/shaped_algebra.h"

namespace sodalab {

/// Syntax → the nodes of a formula's graph. Throws FormulaError.
class Lowering {
public:
    Lowering(const Scope& scope, Formula& formula) : scope_(scope), formula_(formula), algebra_(formula.graph) {}
    virtual ~Lowering() = default;

    /// The parts that it names must be among `named`. Marks the names that are arrays.
    Operand lower(Syntax& syntax, const FormulaText& text);
    ArrayShape shapeOf(const Operand& value) const { return algebra_.shapeOf(value); }

    std::map<std::string, Operand> named;  // the parts, and the parameters that have been met

protected:
    Operand lower(Syntax& syntax);
    // A rule has other names, more functions, and its own product of two vectors.
    virtual Operand lowerName(const Syntax& syntax);
    virtual Operand lowerCall(Syntax& call);
    virtual Operand link(const std::string& symbol, const Operand& left, const Operand& right);

private:
    Operand lowerNode(Syntax& syntax);
    Operand lowerRun(Syntax& run);
    NodeId player(const std::string& name);
    NodeId source(const Source& source, ArrayShape shape = {});
    NodeId column(const std::string& name, std::int64_t lag);
    Operand draw(Source::Kind kind, std::span<const Operand> arguments, Span span);

    const Scope& scope_;
    Formula& formula_;
    Graph& graph_ = formula_.graph;
    ShapedAlgebra algebra_;
    const FormulaText* text_ = nullptr;
    std::map<std::tuple<Source::Kind, std::int64_t, Column>, std::size_t> sourceIndices_;
};

/// Whether the name is x, y, or a coordinate that the scope's players have.
bool isPlayerName(const Scope& scope, const std::string& name);

}  // namespace sodalab
