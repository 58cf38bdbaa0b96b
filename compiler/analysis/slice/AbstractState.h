#pragma once

#include "compiler/analysis/slice/FlowGraph.h"

namespace ff::analysis {

/// The abstract value of every slot at one step. It stores only the slots that have been set since
/// a shared baseline, so it is small however many variables the book has.
class AbstractState {
 public:
  struct SlotValue {
    Slot slot = 0;
    AbstractValue value;
  };

  /// A choice or an action that may be in the menu that is being built.
  struct PendingOffer {
    StepId step = 0;
    std::uint32_t depth = 0;
    AbstractValue carried;
    bool canBeEnabled = true;
  };

  /// `baseline` has a value for each slot, or is empty if all are 0.
  AbstractState(const Bytecode& code, const std::vector<AbstractValue>& baseline)
      : code_(&code), baseline_(&baseline) {}

  AbstractValue operator[](Slot slot) const;
  /// The join of the values in the range.
  AbstractValue anyIn(SlotRange range) const;
  void set(Slot slot, const AbstractValue& value);
  void fill(SlotRange range, const AbstractValue& value);
  /// Each slot in the range may now have this value, or keep the one that it had.
  void weakUpdate(SlotRange range, const AbstractValue& value);
  void copy(SlotRange to, Slot from);

  const std::vector<SlotValue>& entries() const { return entries_; }
  const std::vector<PendingOffer>& offers() const { return offers_; }
  /// False if this adds no information.
  bool addOffer(const PendingOffer& offer, bool widens = false);
  void dropOffers(std::uint32_t fromDepth);

  /// Joins in the state from another path to the same step. False if nothing changes.
  bool merge(const AbstractState& other, bool widens);

 private:
  AbstractValue baselineOf(Slot slot) const {
    return baseline_->empty() ? AbstractValue::exactly(0) : (*baseline_)[slot];
  }

  const Bytecode* code_;
  const std::vector<AbstractValue>* baseline_;
  /// Sorted by slot.
  std::vector<SlotValue> entries_;
  /// Sorted by step.
  std::vector<PendingOffer> offers_;
};

}  // namespace ff::analysis
