#pragma once

#include "compiler/analysis/reduce/Flow.h"
#include "compiler/analysis/reduce/Needs.h"

namespace ff::analysis {

/// What one step has to do for the rest of the game to come out right.
struct Duty {
  /// Without it the game could go another way. Prose, and all that only feeds prose, is not needed.
  bool isNeeded = false;
  /// Of the value that it gives.
  Word resultCap = kUnneeded;
  /// The cells that it has to read or write.
  std::vector<Slot> touched;
};

/// Turns what is needed after a step into what is needed before it. `decides` says that the step
/// is a jump whose two ways differ in something that is needed.
Duty demand(const Bytecode& code, const Premises& premises, const Step& step, bool decides,
            Needs& needs);

}  // namespace ff::analysis
