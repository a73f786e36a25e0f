#pragma once

#include <span>

#include "core/formula/formula_error.h"
#include "core/formula/formula_text.h"
#include "core/formula/graph.h"
#include "core/formula/names.h"

namespace sodalab {

/// A value of a formula, with where it was written. The graph holds every vector as a column.
struct Operand {
    NodeId id = 0;
    Span span{};
    bool isRow = false;
    bool isLoose = false;  // a row only because a vector stood before a matrix, as in NumPy's x @ A
};

/// The operations of formulas on numbers, vectors and matrices. Shapes that do not fit are a FormulaError that gives
/// the place and both shapes.
class ShapedAlgebra {
public:
    explicit ShapedAlgebra(Graph& graph) : g_(graph) {}

    ArrayShape shapeOf(const Operand& value) const;
    /// Checks that the operands of `sign` are numbers or have one shape. Returns the result but for its node.
    Operand entrywise(std::string_view sign, std::span<const Operand> operands) const;
    /// *, @ or juxtaposition, in the formula `text`.
    Operand product(const Operand& left, const Operand& right, bool isAtSign, const FormulaText& text);
    Operand transpose(Operand value);
    /// A vector of numbers, or a matrix of its rows.
    Operand list(std::span<const Operand> items, Span span);
    /// An entry, or a matrix's row. It counts from 1.
    Operand index(const Operand& array, const Operand& position);
    /// A Reduction, or a Fold of one array.
    Operand reduce(const Function& function, std::span<const Operand> arguments, Span span);
    /// Throws unless it is a constant whole number from `least` up.
    std::int64_t wholeNumber(const Operand& value, std::string_view meaning, int least) const;

private:
    bool isVector(const Operand& value) const { return !g_.isNumber(value.id) && !shapeOf(value).isMatrix(); }
    NodeId norm(std::span<const Operand> arguments);

    Graph& g_;
};

/// Throws a FormulaError if it is past the limit.
ArrayShape checkedShape(std::int64_t rows, std::int64_t columns, Span span);

}  // namespace sodalab
