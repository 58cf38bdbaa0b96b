#pragma once

#include "compiler/analysis/slice/KernelWriter.h"

namespace ff::analysis {

/// The steps before which the `RollBlock` of a roll ends. There are none if a block would not pay,
/// because the totals stay live to its every end.
std::vector<StepId> endsOfRollBlock(const Bytecode& code, const SlicedSection& sliced, StepId roll);

}  // namespace ff::analysis
