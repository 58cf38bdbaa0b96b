#pragma once

#include <optional>

#include "compiler/analysis/playtest/optimiser/Program.h"

namespace ff::playtest {

/// A move that does the same, if the instruction's constants allow one. Otherwise the instruction.
Instruction folded(Program& program, const Instruction& instruction);

/// Whether it jumps, for a conditional jump that compares two constants.
std::optional<bool> resultOfTest(const Program& program, const Instruction& exit);

}  // namespace ff::playtest
