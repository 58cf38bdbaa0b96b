#pragma once

#include "compiler/analysis/slice/FlowGraph.h"
#include "compiler/analysis/slice/PersistentArray.h"
#include "compiler/analysis/slice/Relations.h"

namespace ff::analysis {

/// The abstract value of every slot at one step. It is cheap to copy, however many variables the
/// book has.
class AbstractState {
 public:
  /// A choice or an action that may be in the menu that is being built.
  struct PendingOffer {
    StepId step = kNoStep;
    std::uint32_t depth = 0;
    AbstractValue carried;
    bool canBeEnabled = true;

    bool operator==(const PendingOffer&) const = default;
  };

  /// Every slot is 0.
  explicit AbstractState(const Bytecode& code) : code_(&code) {}

  AbstractValue operator[](Slot slot) const;
  /// The join of the values in the range.
  AbstractValue anyIn(SlotRange range) const;
  void set(Slot slot, const AbstractValue& value);
  void fill(SlotRange range, const AbstractValue& value);
  /// Each slot in the range may now have this value, or keep the one that it had.
  void weakUpdate(SlotRange range, const AbstractValue& value);
  void copy(SlotRange to, Slot from);

  /// Visits the first slot of each cell whose value differs from the other's.
  void forEachDifference(const AbstractState& other, auto visit) const {
    values_.forEachDifference(other.values_, visit);
  }

  const Relations& relations() const { return relations_; }
  /// Records that the slot is within the range, and so is every slot that is known to equal it.
  void narrow(Slot slot, ValueRange range);
  void addBound(Slot slot, Relations::Bound bound);
  void dropRelations() { relations_ = {}; }

  bool hasOffers() const { return !offers_.isEmpty(); }
  /// Sorted by step.
  std::vector<PendingOffer> offers() const;
  void addOffer(const PendingOffer& offer);
  void dropOffers(std::uint32_t fromDepth);

  /// Joins in the state from another path to the same step. False if nothing changes.
  bool merge(const AbstractState& other, bool widens);

 private:
  static constexpr AbstractValue kZero{{0, 0}, 0};
  static constexpr PendingOffer kNoOffer{kNoStep, 0, kZero, false};

  bool canBeRelated(Slot slot) const {
    return !code_->isConstant(slot) && code_->cellOf(slot).size() == 1;
  }

  const Bytecode* code_;
  /// By cell.
  PersistentArray<AbstractValue, kZero, false> values_;
  /// By step.
  PersistentArray<PendingOffer, kNoOffer, true> offers_;
  Relations relations_;
};

}  // namespace ff::analysis
