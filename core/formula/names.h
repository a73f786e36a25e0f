#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/formula/op.h"

namespace sodalab {

struct Function {
    enum class Kind : std::uint8_t { Plain, Composite, Reduction, Fold, OfRule, Lag, Rand, Randn, Randsign };

    std::string_view name;
    Op op = Op::Source;
    int arguments = 1;  // as a rule: a Fold (min, max) takes any number, and norm and the draws may take more
    Kind kind = Kind::Plain;
};

/// In any letter case, and under NumPy's names too. Null if there is none.
const Function* findFunction(std::string_view name);
std::vector<std::string> functionNames();
/// Whether it is one of the rarer names of functions, which give way to a parameter, part or column so named.
bool yieldsToUserNames(std::string_view name);

/// "omega" for ω; empty for what is no Greek letter.
std::string_view greekName(char32_t letter);
/// ω for "omega".
std::optional<char32_t> greekLetter(std::string_view name);

/// x, y, their numbered forms, t, pi, e and the words of logic.
bool isReservedName(std::string_view name);
/// 3 for x3 or y3; 0 for any other name. From the third on, such a name is the user's in a game that is smaller.
int coordinateNumber(std::string_view name);

}  // namespace sodalab
