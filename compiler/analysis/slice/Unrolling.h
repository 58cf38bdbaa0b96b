#pragma once

#include <absl/container/flat_hash_map.h>

#include <map>

#include "compiler/analysis/slice/AbstractState.h"

// A `for` loop that changes a list in place, or passes its elements by `ref`, is *unrolled*: each
// of its first turns has steps of its own in the flow graph. The pointer to the element is then
// exact, so its fields stay constants, and the elements that the loop has done with can be dead.
namespace ff::analysis {

/// Each loop is listed under the two instructions that begin a turn: its `last`, and the one before
/// its `top`.
using UnrolledLoops = absl::flat_hash_map<Address, UnrolledLoop>;

UnrolledLoops findLoopsToUnroll(const Bytecode& code);

/// Numbers the turns of one flow graph as the abstract interpreter comes to them.
class TurnTable {
 public:
  TurnTable(const UnrolledLoops& loops, FlowGraph& flow) : loops_(loops), flow_(flow) {}

  /// The turn that a game is in after it goes from a step to `target`, in the same call.
  TurnId turnAfter(const FlowStep& from, Address target, const AbstractState& state);

  /// The top of the outermost unrolled loop of a call that is in this turn, if there is one.
  std::optional<Address> outermostTop(StepId caller, TurnId turn) const;

 private:
  TurnId turnOf(StepId caller) const {
    return caller == kNoStep ? kNoTurn : flow_.steps[caller].turn;
  }
  TurnId intern(TurnId outer, const UnrolledLoop& loop, ValueRange values);

  const UnrolledLoops& loops_;
  FlowGraph& flow_;
  std::map<std::tuple<TurnId, Address, ValueRange>, TurnId> ids_;
};

}  // namespace ff::analysis
