#pragma once

#include "compiler/analysis/playtest/optimiser/Program.h"
#include "compiler/analysis/playtest/optimiser/SlotSet.h"

namespace ff::playtest {

/// Removes the instructions whose results reach no instruction with an effect. A result that is
/// only moved to another slot is written there at once. Returns the slots that a game may read
/// before it has written them, and sets the program's `lastingSlots` and `hasChanged`.
SlotSet removeDeadCode(Program& program);

}  // namespace ff::playtest
