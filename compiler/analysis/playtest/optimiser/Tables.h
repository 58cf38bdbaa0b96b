#pragma once

#include "compiler/analysis/playtest/optimiser/Program.h"
#include "compiler/analysis/playtest/optimiser/SlotSet.h"

namespace ff::playtest {

/// Finds the slots in which every read finds the same value, such as those of a book's tables, and
/// has them read from the program's image. So no game need fill them in, or have room for them.
void shareFixedSlots(Program& program, const SlotSet& readBeforeWritten);

}  // namespace ff::playtest
