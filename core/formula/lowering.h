#pragma once

#include <map>

#include "core/formula/formula.h"
#include "core/formula/shaped_algebra.h"

namespace sodalab {

/// Syntax → the nodes of a formula's graph. Throws FormulaError.
class Lowering {
public:
    Lowering(const Scope& scope, Formula& formula) : scope_(scope), formula_(formula), algebra_(formula.graph) {}

    /// The parts that it names must be among `named`. Marks the names that are arrays.
    Operand lower(Syntax& syntax, const FormulaText& text);
    ArrayShape shapeOf(const Operand& value) const { return algebra_.shapeOf(value); }

    std::map<std::string, Operand> named;  // the parts, and the parameters that have been met

private:
    Operand lower(Syntax& syntax);
    Operand lowerNode(Syntax& syntax);
    Operand lowerName(const std::string& name);
    Operand lowerCall(Syntax& call);
    Operand lowerRun(Syntax& run);
    Operand link(const std::string& symbol, const Operand& left, const Operand& right);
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
