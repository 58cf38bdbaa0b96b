#include "compiler/analysis/slice/LiveCells.h"

namespace ff::analysis {

std::vector<LiveCells::LiveCell> LiveCells::all() const {
  std::vector<LiveCell> cells;
  caps_.forEach([&](Slot cell, Word cap) { cells.push_back({cell, cap}); });
  return cells;
}

void LiveCells::markLive(Slot cell, Word cap) {
  if (cap > caps_[cell]) caps_.set(cell, cap);
}

bool LiveCells::merge(const LiveCells& other) {
  return caps_.merge(other.caps_, [](Word a, Word b) { return std::max(a, b); });
}

}  // namespace ff::analysis
