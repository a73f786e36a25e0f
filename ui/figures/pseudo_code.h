#pragma once

#include "ui/figures/inspection.h"

namespace sodalab {

struct CodeLine {
    int depth = 0;
    std::string code;  // in HTML
    std::string numbers{};
    std::string brief{};  // the numbers, where there is little room
    bool live = false;
    int room = 9;  // characters that the brief numbers usually take, so that a layout need not change with them
    const RuleLine* rule = nullptr;  // in place of the code, to be typeset
};

/// The inspected learner's algorithm as it stands after a half-step.
struct PseudoCode {
    std::vector<CodeLine> lines;
    std::string reason;                            // why the live line did what it did, in plain text with subscripts
    std::shared_ptr<const RuleProgram> program{};  // that holds its rule's lines
};

PseudoCode pseudoCode(const Inspection& inspection, double halfStep);

}  // namespace sodalab
