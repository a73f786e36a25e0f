#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/formula/formula_text.h"
#include "core/formula/graph.h"
#include "core/formula/source.h"
#include "core/formula/syntax.h"

namespace sodalab {

/// What the names in a formula stand for. Names are in their canonical spelling.
struct Scope {
    int xDimensions = 1;
    int yDimensions = 1;  // 0: there is no adversary, and f may not use y
    std::map<std::string, Array> parameters;
    std::map<std::string, FormulaText> parts;
    std::set<std::string> columnNames;
    std::map<std::string, std::vector<std::string>> vectorColumns;  // each made of some of `columnNames`
    std::function<Column(const std::string&)> readColumn;           // called only for the columns that are used
    std::string adviceOnUnknown;
};

/// A formula with its names bound. Parameters are folded in as constants: compiling takes microseconds.
struct Formula {
    Syntax syntax;
    Graph graph;
    NodeId root = 0;
    std::vector<Source> sources;  // by the index of the graph's Source leaves
    std::map<std::string, Column> columns;
    std::map<std::string, std::vector<std::string>> vectorColumns;
    std::map<std::string, Syntax> parts;  // an unused one is missing if it does not fit the players' sizes
    std::set<std::string> usedNames;
    std::set<std::string> namesInF;  // without those that only an unused part has
    /// Wherever f is defined, it is the same in every round. So 0·sin(t) + x stands still, though it depends on the
    /// round.
    bool standsStill = false;

    bool dependsOnRound() const { return graph.dependsOn(root, depends::onRound); }
};

/// Throws FormulaError, placed in the formula or in the named part that is at fault.
Formula bindFormula(const FormulaText& text, const Scope& scope);

/// What the formula and the parts that it uses say of the players' sizes, whatever sizes the scope has.
struct SizeHints {
    std::array<int, 2> highest{-1, -1};  // the highest coordinate named, of x and of y: 0 for x alone, −1 for none
    std::set<int> sizes;                 // the sides of the arrays that they use
};
/// Throws FormulaError.
SizeHints sizeHintsOf(const FormulaText& text, Scope scope);

}  // namespace sodalab
