#pragma once

#include "compiler/analysis/statespace/Relaxation.h"
#include "vm/State.h"

namespace ff::analysis {

/// Runs a kernel's instructions on ranges of values, for a relaxation. It works on the VM's own
/// slots: one that holds `kAnyValue` has its range in a table here.
class RangeSlots {
 public:
  RangeSlots(const Book& book, State& state);

  ValueRange operator[](Slot slot) const {
    const Word word = state_.slots[slot];
    return word != kAnyValue ? ValueRange{word, word} : ranges_[slot];
  }
  void set(Slot slot, ValueRange range);
  /// Makes every `kAnyValue` stand for all that it can again.
  void dropRanges();

  /// An input operand, narrowed to what is known of it before any game is played.
  ValueRange input(const std::uint32_t* operands, std::size_t index, const SiteFacts& facts) const;

  /// For an instruction that goes on to the next. False if it fails for every value.
  bool perform(const std::uint32_t* instruction, const SiteFacts& facts);

 private:
  void fill(SlotRange slots, ValueRange range);
  void copy(Slot to, Slot from, Slot length);
  bool load(const std::uint32_t* operands, const SiteFacts& facts);
  bool store(const std::uint32_t* operands, const SiteFacts& facts);
  bool findElement(const std::uint32_t* operands, const SiteFacts& facts);
  bool append(const std::uint32_t* operands, const SiteFacts& facts);
  bool performOther(const std::uint32_t* instruction, const SiteFacts& facts);
  bool isKnown(SlotRange slots) const;

  const Book& book_;
  State& state_;
  Narration narration_;
  /// What an unknown value can be: anything, except that a list is no longer than its capacity.
  std::vector<ValueRange> widest_;
  std::vector<ValueRange> ranges_;
  /// The slots whose entry in `ranges_` is not the widest.
  std::vector<Slot> narrowed_;
};

}  // namespace ff::analysis
