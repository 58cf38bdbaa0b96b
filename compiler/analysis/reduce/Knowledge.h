#pragma once

#include "compiler/analysis/reduce/Flow.h"

namespace ff::analysis {

/// What is known of a whole game at one step. It holds only what differs from a shared background,
/// so it is small however many variables the book has.
class Knowledge {
 public:
  struct Entry {
    Slot slot = 0;
    Known known;
  };

  /// A choice or an action that may be in the menu that is being built.
  struct Offer {
    StepId step = 0;
    std::uint32_t depth = 0;
    Known carried;
    bool canBeEnabled = true;
  };

  /// `background` has a value for each slot, or is empty if all are 0.
  Knowledge(const Bytecode& code, const std::vector<Known>& background)
      : code_(&code), background_(&background) {}

  Known operator[](Slot slot) const;
  /// Of any slot in the run.
  Known anyIn(Run run) const;
  void set(Slot slot, const Known& known);
  void fill(Run run, const Known& known);
  /// Each slot of the run may now have this value, or the one that it had.
  void allow(Run run, const Known& known);
  void copy(Run to, Slot from);

  const std::vector<Entry>& entries() const { return entries_; }
  const std::vector<Offer>& offers() const { return offers_; }
  /// False if it is there already, just as it is.
  bool addOffer(const Offer& offer, bool widens = false);
  void dropOffers(std::uint32_t fromDepth);

  /// Takes in another way to the same step. False if that tells nothing new.
  bool absorb(const Knowledge& other, bool widens);

 private:
  Known backgroundOf(Slot slot) const {
    return background_->empty() ? Known::exactly(0) : (*background_)[slot];
  }

  const Bytecode* code_;
  const std::vector<Known>* background_;
  /// By slot.
  std::vector<Entry> entries_;
  /// By step.
  std::vector<Offer> offers_;
};

}  // namespace ff::analysis
