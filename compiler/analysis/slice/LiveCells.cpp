#include "compiler/analysis/slice/LiveCells.h"

#include <algorithm>

namespace ff::analysis {

Word LiveCells::capOf(Slot cell) const {
  const auto entry = std::ranges::lower_bound(cells_, cell, {}, &LiveCell::cell);
  return entry != cells_.end() && entry->cell == cell ? entry->cap : kDead;
}

void LiveCells::markLive(Slot cell, Word cap) {
  const auto entry = std::ranges::lower_bound(cells_, cell, {}, &LiveCell::cell);
  if (entry != cells_.end() && entry->cell == cell) {
    entry->cap = std::max(entry->cap, cap);
  } else {
    cells_.insert(entry, {cell, cap});
  }
}

void LiveCells::kill(Slot cell) {
  const auto entry = std::ranges::lower_bound(cells_, cell, {}, &LiveCell::cell);
  if (entry != cells_.end() && entry->cell == cell) cells_.erase(entry);
}

void LiveCells::merge(const LiveCells& other) {
  // With the higher cap first, `unique` keeps that one.
  const auto isBefore = [](const LiveCell& a, const LiveCell& b) {
    return a.cell != b.cell ? a.cell < b.cell : a.cap > b.cap;
  };
  std::vector<LiveCell> merged(cells_.size() + other.cells_.size());
  std::ranges::merge(cells_, other.cells_, merged.begin(), isBefore);
  merged.erase(std::ranges::unique(merged, {}, &LiveCell::cell).begin(), merged.end());
  cells_ = std::move(merged);
}

}  // namespace ff::analysis
