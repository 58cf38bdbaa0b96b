#pragma once

#include "compiler/analysis/reduce/Knowledge.h"

namespace ff::analysis {

/// Does to `knowledge` what an instruction does to a game, and notes in `step` what it found. It
/// leaves control to its caller.
void predict(const Bytecode& code, const Instruction& instruction, Step& step,
             Knowledge& knowledge);

}  // namespace ff::analysis
