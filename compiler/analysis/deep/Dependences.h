#pragma once

#include <absl/container/flat_hash_set.h>

#include <map>
#include <set>

#include "compiler/analysis/slice/FlowGraph.h"
#include "compiler/analysis/slice/SearchBudget.h"

namespace ff::analysis::deep {

/// Tells which variables decide whether a step of one section runs. It only steers the searches, so
/// nothing is unsound if it misses one.
class Dependences {
 public:
  /// The work that all sections share. Once it is used up, their answers are incomplete.
  struct Allowance {
    BudgetWatch& watch;
    std::int64_t left = 0;

    bool spend() {
      watch.spend(1);
      return --left >= 0;
    }
  };

  /// `lasting` has the cells that outlive a section, in order. Any other is followed back to those
  /// from which it was made.
  Dependences(const Bytecode& code, const FlowGraph& flow, std::span<const Slot> lasting,
              Allowance& allowance);

  /// A branch or an offer that play must pass one way, and the step that it then comes to.
  struct Guard {
    StepId step = 0;
    StepId passed = 0;
  };

  /// The nearest first.
  const std::vector<Guard>& guardsOf(StepId id);
  /// The lasting cells on which the operands of a step depend.
  const std::set<Slot>& cellsReadBy(StepId id);
  bool writes(StepId id, Slot cell) const;

 private:
  using Steps = absl::flat_hash_set<StepId>;

  std::vector<StepId> stepsBefore(StepId id, bool followsLoops) const;
  std::vector<SlotRange> rangesReadBy(StepId id) const;
  std::vector<StepId> writersOf(Slot slot, StepId reader) const;
  std::vector<StepId> stepsThatSet(Slot slot, StepId reader);

  const Bytecode& code_;
  const std::vector<FlowStep>& steps_;
  std::span<const Slot> lasting_;
  Allowance& allowance_;
  /// By step. A choice's body comes after its offer, not after the menu.
  std::vector<absl::InlinedVector<StepId, 2>> predecessors_;
  std::map<StepId, std::vector<Guard>> guards_;
  std::map<StepId, std::set<Slot>> cellsRead_;
};

}  // namespace ff::analysis::deep
