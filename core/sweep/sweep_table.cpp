#include "core/sweep/sweep_table.h"
#include "core/support/csv.h"

namespace sodalab {

RunRange shardOf(std::size_t runs, std::size_t index, std::size_t count) {
    return {runs * (index - 1) / count, runs * index / count};
}

SweepTable::SweepTable(const SweepPlan& plan, std::ostream& out, std::size_t firstRun)
    : plan_(plan), out_(out), next_(firstRun) {
    CsvWriter csv(out);
    for (const SweepAxis& axis : plan.axes) csv.text(axis.key.text);
    csv.text("seed").text("learner");
    for (const Measure& column : plan.columns) csv.text(column.key);
    csv.endRow();
    out.flush();
}

void SweepTable::add(std::size_t run, std::vector<Outcome> outcomes) {
    waiting_[run] = std::move(outcomes);
    for (; !waiting_.empty() && waiting_.begin()->first == next_; ++next_) {
        write(next_, waiting_.begin()->second);
        waiting_.erase(waiting_.begin());
        out_.flush();
    }
}

void SweepTable::write(std::size_t run, std::span<const Outcome> outcomes) {
    CsvWriter csv(out_);
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        for (std::size_t axis = 0; axis < plan_.axes.size(); ++axis) csv.number(plan_.valueAt(run / plan_.seeds, axis));
        csv.number(plan_.seedOf(run)).text(plan_.scenario.learners[plan_.learners[i]].name);
        for (std::size_t k = 0; k < plan_.columns.size(); ++k)
            plan_.columns[k].form == Measure::Form::Fate ? csv.text(nameOf(outcomes[i].fate))
                                                         : csv.number(outcomes[i][k]);
        csv.endRow();
    }
}

}  // namespace sodalab
