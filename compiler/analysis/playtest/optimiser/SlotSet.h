#pragma once

#include <algorithm>

#include "compiler/analysis/slice/Bytecode.h"

namespace ff::playtest {

/// A set of the state's slots, as one bit for each.
class SlotSet {
 public:
  explicit SlotSet(analysis::Slot slots) : words_((slots + kBits - 1) / kBits) {}

  bool has(analysis::Slot slot) const { return (words_[slot / kBits] & bitOf(slot)) != 0; }

  bool hasAnyOf(analysis::SlotRange range) const {
    std::uint64_t found = 0;
    forEachWord(range,
                [&](std::size_t index, std::uint64_t bits) { found |= words_[index] & bits; });
    return found != 0;
  }

  void add(analysis::SlotRange range) {
    forEachWord(range, [&](std::size_t index, std::uint64_t bits) { words_[index] |= bits; });
  }

  void remove(analysis::SlotRange range) {
    forEachWord(range, [&](std::size_t index, std::uint64_t bits) { words_[index] &= ~bits; });
  }

  /// False if nothing changes.
  bool add(const SlotSet& other) {
    std::uint64_t added = 0;
    for (std::size_t index = 0; index < words_.size(); ++index) {
      added |= other.words_[index] & ~words_[index];
      words_[index] |= other.words_[index];
    }
    return added != 0;
  }

  bool operator==(const SlotSet&) const = default;

 private:
  static constexpr analysis::Slot kBits = 64;

  static std::uint64_t bitOf(analysis::Slot slot) { return std::uint64_t{1} << (slot % kBits); }

  /// Visits each word that holds a part of the range, with that part's bits.
  static void forEachWord(analysis::SlotRange range, auto visit) {
    for (analysis::Slot slot = range.begin; slot < range.end;) {
      const analysis::Slot count = std::min(range.end - slot, kBits - slot % kBits);
      visit(slot / kBits, ~std::uint64_t{0} >> (kBits - count) << (slot % kBits));
      slot += count;
    }
  }

  std::vector<std::uint64_t> words_;
};

}  // namespace ff::playtest
