#include "compiler/analysis/reduce/Knowledge.h"

#include <algorithm>
#include <utility>

namespace ff::analysis {
namespace {

/// Gives whether `known` has grown.
bool grow(Known& known, const Known& other, bool widens) {
  const Known grown = widens ? widened(known, other) : either(known, other);
  return std::exchange(known, grown) != grown;
}

}  // namespace

Known Knowledge::operator[](Slot slot) const {
  if (code_->isConstant(slot)) return Known::exactly(code_->constantIn(slot));
  const Run cell = code_->cellOf(slot);
  const auto entry = std::ranges::lower_bound(entries_, cell.begin, {}, &Entry::slot);
  return entry != entries_.end() && entry->slot == cell.begin ? entry->known
                                                              : backgroundOf(cell.begin);
}

Known Knowledge::anyIn(Run run) const {
  Known known = (*this)[run.begin];
  code_->forEachCell(run, [&](Run cell) { known = either(known, (*this)[cell.begin]); });
  return known;
}

/// One value stands for all the slots of a long cell, so a write to one of them only adds to it.
void Knowledge::set(Slot slot, const Known& known) {
  const Run cell = code_->cellOf(slot);
  const Known kept = cell.size() > 1 ? either((*this)[slot], known) : known;
  const auto entry = std::ranges::lower_bound(entries_, cell.begin, {}, &Entry::slot);
  if (entry != entries_.end() && entry->slot == cell.begin) {
    entry->known = kept;
  } else {
    entries_.insert(entry, {cell.begin, kept});
  }
}

void Knowledge::fill(Run run, const Known& known) {
  code_->forEachCell(run, [&](Run cell) { set(cell.begin, known); });
}

void Knowledge::allow(Run run, const Known& known) {
  code_->forEachCell(run, [&](Run cell) { set(cell.begin, either((*this)[cell.begin], known)); });
}

void Knowledge::copy(Run to, Slot from) {
  std::vector<Entry> copied;
  code_->forEachCell(to, [&](Run cell) {
    const Slot begin = std::max(cell.begin, to.begin) - to.begin;
    const Slot end = std::min(cell.end, to.end) - to.begin;
    copied.push_back({cell.begin, anyIn({from + begin, from + end})});
  });
  for (const auto& [slot, known] : copied) set(slot, known);
}

bool Knowledge::addOffer(const Offer& offer, bool widens) {
  const auto place = std::ranges::lower_bound(offers_, offer.step, {}, &Offer::step);
  if (place == offers_.end() || place->step != offer.step) {
    offers_.insert(place, offer);
    return true;
  }
  const bool isNewlyEnabled = offer.canBeEnabled && !std::exchange(place->canBeEnabled, true);
  return grow(place->carried, offer.carried, widens) || isNewlyEnabled;
}

void Knowledge::dropOffers(std::uint32_t fromDepth) {
  std::erase_if(offers_, [&](const Offer& offer) { return offer.depth >= fromDepth; });
}

bool Knowledge::absorb(const Knowledge& other, bool widens) {
  constexpr Slot kPastAll = std::numeric_limits<Slot>::max();
  bool hasGrown = false;
  for (const Offer& offer : other.offers_) hasGrown |= addOffer(offer, widens);

  std::vector<Entry> merged;
  merged.reserve(std::max(entries_.size(), other.entries_.size()));
  auto mine = entries_.cbegin();
  auto theirs = other.entries_.cbegin();
  while (mine != entries_.end() || theirs != other.entries_.end()) {
    const Slot myNext = mine != entries_.end() ? mine->slot : kPastAll;
    const Slot theirNext = theirs != other.entries_.end() ? theirs->slot : kPastAll;
    const Slot slot = std::min(myNext, theirNext);
    Known known = slot == myNext ? (mine++)->known : backgroundOf(slot);
    hasGrown |= grow(known, slot == theirNext ? (theirs++)->known : backgroundOf(slot), widens);
    merged.push_back({slot, known});
  }
  entries_ = std::move(merged);
  return hasGrown;
}

}  // namespace ff::analysis
