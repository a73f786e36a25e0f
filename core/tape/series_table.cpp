#include "core/tape/series_table.h"

#include "core/formula/evaluation.h"

namespace sodalab {

SeriesTable tabulateSeries(const Formula& formula, const SeriesIndex& index, int rounds, std::uint64_t seed,
                           const Job& job) {
    const Graph& graph = formula.graph;
    const std::vector<NodeId> order = graph.reachableFrom(index.nodes);
    SeriesTable table(index.nodes.size());
    for (std::vector<double>& column : table) column = tableOf<double>(static_cast<std::size_t>(rounds), job);
    parallelRanges(rounds, 8192, job, [&](int first, int last) {
        std::vector<double> values(graph.size());
        for (int row = first; row <= last; ++row) {
            job.advance(0);
            evaluateInRound(formula, order, row + 1, seed, values);
            for (std::size_t column = 0; column < table.size(); ++column) {
                table[column][static_cast<std::size_t>(row)] = values[index.nodes[column]];
            }
        }
    });
    return table;
}

std::vector<double> slidingMeans(std::span<const double> values, int window) {
    // Cut the rows into blocks of w. Any window is the tail of one block and the head of the next.
    const auto w = static_cast<std::size_t>(window);
    std::vector<double> means(values.size());
    for (std::size_t start = 0; start < values.size(); start += w) {
        const std::size_t end = std::min(values.size(), start + w);
        double tail = 0;
        for (std::size_t offset = w - 1; start > 0 && offset > 0; --offset) {
            tail += values[start - w + offset];
            if (start + offset - 1 < end) means[start + offset - 1] = tail;
        }
        double head = 0;
        for (std::size_t row = start; row < end; ++row) {
            head += values[row];
            means[row] = (means[row] + head) / window;
        }
    }
    return means;
}

}  // namespace sodalab
