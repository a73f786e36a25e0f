#include "core/formula/syntax.h"

#include "core/support/numbers.h"

namespace sodalab {

using Kind = Syntax::Kind;

bool needsBrackets(const Syntax& parent, std::size_t index) {
    const Kind kind = parent.operands[index].kind;
    if (parent.kind == Kind::Call || parent.kind == Kind::List || (parent.kind == Kind::Index && index > 0))
        return false;
    if (kind == Kind::Index && parent.kind == Kind::Index) return false;
    if (kind == Kind::Negate && index > 0 && parent.kind >= Kind::Sum) return true;
    if (kind == Kind::Product && parent.kind == Kind::Product && index == 0) return false;
    return kind <= parent.kind;
}

std::string plainText(const Syntax& syntax) {
    const auto operand = [&](std::size_t i) {
        const std::string text = plainText(syntax.operands[i]);
        return needsBrackets(syntax, i) ? "(" + text + ")" : text;
    };
    switch (syntax.kind) {
        case Kind::Number: return exactText(syntax.value);
        case Kind::Name: return syntax.name;
        case Kind::Negate: return "-" + operand(0);
        case Kind::Not: return "not " + operand(0);
        case Kind::Power: return operand(0) + syntax.links[0] + operand(1);
        case Kind::Transpose: return operand(0) + "'";
        case Kind::Index:
            if (syntax.name == "_") return "(" + plainText(syntax.operands[0]) + ")_" + operand(1);
            return operand(0) + "[" + operand(1) + (syntax.operands.size() > 2 ? ", " + operand(2) : "") + "]";
        default: break;
    }
    std::string text = operand(0);
    for (std::size_t i = 1; i < syntax.operands.size(); ++i) {
        if (syntax.kind == Kind::Call || syntax.kind == Kind::List) {
            text += ", ";
        } else {
            const std::string& link = syntax.links[i - 1];
            text += link == "*" || link == "/" ? link : " " + link + " ";
        }
        text += operand(i);
    }
    if (syntax.kind == Kind::List) return "[" + text + "]";
    return syntax.kind == Kind::Call ? syntax.name + "(" + text + ")" : text;
}

}  // namespace sodalab
