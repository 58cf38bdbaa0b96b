#include "compiler/analysis/reduce/Needs.h"

#include <algorithm>

namespace ff::analysis {

Word Needs::capOf(Slot cell) const {
  const auto need = std::ranges::lower_bound(needs_, cell, {}, &Need::cell);
  return need != needs_.end() && need->cell == cell ? need->cap : kUnneeded;
}

void Needs::require(Slot cell, Word cap) {
  const auto need = std::ranges::lower_bound(needs_, cell, {}, &Need::cell);
  if (need != needs_.end() && need->cell == cell) {
    need->cap = std::max(need->cap, cap);
  } else {
    needs_.insert(need, {cell, cap});
  }
}

void Needs::release(Slot cell) {
  const auto need = std::ranges::lower_bound(needs_, cell, {}, &Need::cell);
  if (need != needs_.end() && need->cell == cell) needs_.erase(need);
}

void Needs::absorb(const Needs& other) {
  // With the higher cap first, `unique` keeps that one.
  const auto isBefore = [](const Need& a, const Need& b) {
    return a.cell != b.cell ? a.cell < b.cell : a.cap > b.cap;
  };
  std::vector<Need> merged(needs_.size() + other.needs_.size());
  std::ranges::merge(needs_, other.needs_, merged.begin(), isBefore);
  merged.erase(std::ranges::unique(merged, {}, &Need::cell).begin(), merged.end());
  needs_ = std::move(merged);
}

}  // namespace ff::analysis
