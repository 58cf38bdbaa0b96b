#pragma once

#include "compiler/analysis/slice/FlowGraph.h"
#include "compiler/analysis/slice/LiveCells.h"

namespace ff::analysis {

/// By slot: the value that every read of it finds, if there is one. A book's tables are such slots,
/// and need be no part of any state. `liveAtStart` has the cells that may be read before they are
/// written.
std::vector<std::optional<Word>> findFixedSlots(const Bytecode& code,
                                                const Assumptions& assumptions,
                                                const std::vector<FlowGraph>& flows,
                                                const LiveCells& liveAtStart);

}  // namespace ff::analysis
