#include "compiler/analysis/slice/AbstractState.h"

#include <algorithm>
#include <utility>

namespace ff::analysis {
namespace {

/// Returns whether `value` has grown.
bool grow(AbstractValue& value, const AbstractValue& other, bool widens) {
  const AbstractValue grown = widens ? widened(value, other) : join(value, other);
  return std::exchange(value, grown) != grown;
}

}  // namespace

AbstractValue AbstractState::operator[](Slot slot) const {
  if (code_->isConstant(slot)) return AbstractValue::exactly(code_->constantIn(slot));
  const SlotRange cell = code_->cellOf(slot);
  const auto entry = std::ranges::lower_bound(entries_, cell.begin, {}, &SlotValue::slot);
  return entry != entries_.end() && entry->slot == cell.begin ? entry->value
                                                              : baselineOf(cell.begin);
}

AbstractValue AbstractState::anyIn(SlotRange range) const {
  AbstractValue value = (*this)[range.begin];
  code_->forEachCell(range, [&](SlotRange cell) { value = join(value, (*this)[cell.begin]); });
  return value;
}

/// One value stands for all the slots of a long cell, so a write to one of them is a weak update.
void AbstractState::set(Slot slot, const AbstractValue& value) {
  const SlotRange cell = code_->cellOf(slot);
  const AbstractValue kept = cell.size() > 1 ? join((*this)[slot], value) : value;
  const auto entry = std::ranges::lower_bound(entries_, cell.begin, {}, &SlotValue::slot);
  if (entry != entries_.end() && entry->slot == cell.begin) {
    entry->value = kept;
  } else {
    entries_.insert(entry, {cell.begin, kept});
  }
}

void AbstractState::fill(SlotRange range, const AbstractValue& value) {
  code_->forEachCell(range, [&](SlotRange cell) { set(cell.begin, value); });
}

void AbstractState::weakUpdate(SlotRange range, const AbstractValue& value) {
  code_->forEachCell(range,
                     [&](SlotRange cell) { set(cell.begin, join((*this)[cell.begin], value)); });
}

void AbstractState::copy(SlotRange to, Slot from) {
  std::vector<SlotValue> copied;
  code_->forEachCell(to, [&](SlotRange cell) {
    const Slot begin = std::max(cell.begin, to.begin) - to.begin;
    const Slot end = std::min(cell.end, to.end) - to.begin;
    copied.push_back({cell.begin, anyIn({from + begin, from + end})});
  });
  for (const auto& [slot, value] : copied) set(slot, value);
}

bool AbstractState::addOffer(const PendingOffer& offer, bool widens) {
  const auto found = std::ranges::lower_bound(offers_, offer.step, {}, &PendingOffer::step);
  if (found == offers_.end() || found->step != offer.step) {
    offers_.insert(found, offer);
    return true;
  }
  const bool isNewlyEnabled = offer.canBeEnabled && !std::exchange(found->canBeEnabled, true);
  return grow(found->carried, offer.carried, widens) || isNewlyEnabled;
}

void AbstractState::dropOffers(std::uint32_t fromDepth) {
  std::erase_if(offers_, [&](const PendingOffer& offer) { return offer.depth >= fromDepth; });
}

bool AbstractState::merge(const AbstractState& other, bool widens) {
  constexpr Slot kPastAll = std::numeric_limits<Slot>::max();
  bool hasGrown = false;
  for (const PendingOffer& offer : other.offers_) hasGrown |= addOffer(offer, widens);

  std::vector<SlotValue> merged;
  merged.reserve(std::max(entries_.size(), other.entries_.size()));
  auto mine = entries_.cbegin();
  auto theirs = other.entries_.cbegin();
  while (mine != entries_.end() || theirs != other.entries_.end()) {
    const Slot myNext = mine != entries_.end() ? mine->slot : kPastAll;
    const Slot theirNext = theirs != other.entries_.end() ? theirs->slot : kPastAll;
    const Slot slot = std::min(myNext, theirNext);
    AbstractValue value = slot == myNext ? (mine++)->value : baselineOf(slot);
    hasGrown |= grow(value, slot == theirNext ? (theirs++)->value : baselineOf(slot), widens);
    merged.push_back({slot, value});
  }
  entries_ = std::move(merged);
  return hasGrown;
}

}  // namespace ff::analysis
