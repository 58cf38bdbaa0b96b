#include "compiler/analysis/slice/Relations.h"

#include <algorithm>
#include <utility>

namespace ff::analysis {
namespace {

void appendWithin(std::size_t most, auto& facts, const auto& fact) {
  if (facts.size() == most) facts.erase(facts.begin());
  facts.push_back(fact);
}

}  // namespace

Slot Relations::originalOf(Slot slot) const {
  const auto copy = std::ranges::find(copies_, slot, &Copy::slot);
  return copy != copies_.end() ? copy->original : slot;
}

absl::InlinedVector<Slot, 4> Relations::equalsOf(Slot slot) const {
  absl::InlinedVector<Slot, 4> equals = {originalOf(slot)};
  for (const Copy copy : copies_) {
    if (copy.original == equals.front()) equals.push_back(copy.slot);
  }
  return equals;
}

Relations::Bounds Relations::boundsOf(Slot slot) const {
  const Slot original = originalOf(slot);
  Bounds bounds;
  for (const BoundedSlot& each : bounds_) {
    if (each.slot == original) bounds.push_back({each.limit, each.factor, each.offset});
  }
  return bounds;
}

void Relations::addCopy(Slot to, Slot from) {
  if (to != from) appendWithin(kMaxCopies, copies_, Copy{to, originalOf(from)});
}

void Relations::addBound(Slot slot, Bound bound) {
  if (!std::in_range<Word>(bound.factor) || !std::in_range<Word>(bound.offset)) return;
  BoundedSlot added{originalOf(slot), originalOf(bound.limit), static_cast<Word>(bound.factor),
                    static_cast<Word>(bound.offset)};
  if (added.slot == added.limit) return;
  if (auto known = std::ranges::find_if(bounds_, [&](auto each) { return each.isLike(added); });
      known != bounds_.end()) {
    added.offset = std::min(added.offset, known->offset);
    bounds_.erase(known);
  }
  appendWithin(kMaxBounds, bounds_, added);
}

/// If the slot has a copy, that takes its place in what is known.
void Relations::forget(Slot slot) {
  const auto copy = std::ranges::find(copies_, slot, &Copy::original);
  const Slot heir = copy != copies_.end() ? copy->slot : slot;
  const auto replace = [&](Slot& mention) { mention = mention == slot ? heir : mention; };
  std::erase_if(copies_, [&](Copy each) { return each.slot == heir; });
  for (Copy& each : copies_) replace(each.original);
  for (BoundedSlot& each : bounds_) {
    replace(each.slot);
    replace(each.limit);
  }
  std::erase_if(bounds_, [&](BoundedSlot each) { return each.slot == slot || each.limit == slot; });
}

bool Relations::merge(const Relations& other, bool widens) {
  bool hasChanged = false;
  for (BoundedSlot& mine : bounds_) {
    for (const BoundedSlot& theirs : other.bounds_) {
      if (widens || !theirs.isLike(mine) || theirs.offset <= mine.offset) continue;
      mine.offset = theirs.offset;
      hasChanged = true;
    }
  }
  const auto isUnproved = [&](BoundedSlot mine) {
    return std::ranges::none_of(other.bounds_, [&](BoundedSlot theirs) {
      return theirs.isLike(mine) && theirs.offset <= mine.offset;
    });
  };
  const auto isUnshared = [&](Copy each) { return std::ranges::count(other.copies_, each) == 0; };
  return std::erase_if(bounds_, isUnproved) + std::erase_if(copies_, isUnshared) > 0 || hasChanged;
}

}  // namespace ff::analysis
