#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/formula/op.h"
#include "core/support/array.h"

namespace sodalab {

using NodeId = std::uint32_t;

/// Bits that say what a node's value changes with.
namespace depends {
constexpr unsigned onX = 1;
constexpr unsigned onY = 2;
constexpr unsigned onRound = 4;  // on the i of f_i; a Mean has summed that away
constexpr unsigned onPoint = onX | onY;
constexpr unsigned onDirection = 8;
}  // namespace depends

struct Node {
    Op op = Op::Constant;
    std::array<NodeId, 3> operands{};
    double value = 0;  // a Constant's; or the index of another leaf, or of a Slice's first entry
    unsigned dependence = 0;
    ArrayShape shape{};

    std::span<const NodeId> inputs() const { return {operands.data(), static_cast<std::size_t>(operandCount(op))}; }
    std::size_t index() const { return static_cast<std::size_t>(value); }
};

/// Expressions with each distinct part stored once. Operands come before their users, so passes are plain loops.
/// It simplifies only where the value stays the same, undefined values included: 0·log(x) is kept.
class Graph {
public:
    NodeId constant(double value);
    NodeId leaf(Op op, std::size_t index, ArrayShape shape = {});
    NodeId array(Array values);
    /// A Mean, or an operation that works entry by entry.
    NodeId make(Op op, NodeId a, NodeId b = 0, NodeId c = 0);
    /// One of the operations after If, as it is given.
    NodeId makeShaped(Op op, ArrayShape shape, NodeId a, NodeId b = 0, std::size_t index = 0);
    NodeId external(std::size_t index, ArrayShape shape, const std::array<NodeId, 3>& operands);
    /// A number in each entry of the shape. An array stays as it is.
    NodeId spread(NodeId id, ArrayShape shape);

    Node operator[](NodeId id) const { return nodes_[id]; }
    std::size_t size() const { return nodes_.size(); }
    ArrayShape shapeOf(NodeId id) const { return nodes_[id].shape; }
    bool isNumber(NodeId id) const { return nodes_[id].shape.isNumber(); }
    const std::vector<double>& entriesOf(NodeId array) const { return arrays_[nodes_[array].index()]->entries; }
    bool isConstant(NodeId id) const { return nodes_[id].op == Op::Constant; }
    bool equals(NodeId id, double value) const { return isConstant(id) && nodes_[id].value == value; }
    bool dependsOn(NodeId id, unsigned bits) const { return (nodes_[id].dependence & bits) != 0; }

    /// The roots and all that they need, operands first.
    std::vector<NodeId> reachableFrom(std::span<const NodeId> roots) const;
    std::vector<NodeId> reachableFrom(NodeId root) const { return reachableFrom({&root, 1}); }

private:
    struct Identity {
        std::size_t operator()(const Node& node) const;
        bool operator()(const Node& a, const Node& b) const;
    };

    NodeId intern(const Node& node);
    NodeId constantPower(NodeId base, double exponent);

    std::vector<Node> nodes_;
    std::vector<std::shared_ptr<const Array>> arrays_;
    std::unordered_map<Node, NodeId, Identity, Identity> known_;
};

}  // namespace sodalab
