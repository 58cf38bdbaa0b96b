#include "compiler/analysis/slice/AbstractState.h"

#include <algorithm>
#include <utility>

namespace ff::analysis {
namespace {

AbstractValue grown(const AbstractValue& value, const AbstractValue& other, bool widens) {
  return widens ? widened(value, other) : join(value, other);
}

AbstractState::PendingOffer grown(const AbstractState::PendingOffer& offer,
                                  const AbstractState::PendingOffer& other, bool widens) {
  if (offer.step == kNoStep || other.step == kNoStep) return offer.step == kNoStep ? other : offer;
  return {offer.step, offer.depth, grown(offer.carried, other.carried, widens),
          offer.canBeEnabled || other.canBeEnabled};
}

}  // namespace

AbstractValue AbstractState::operator[](Slot slot) const {
  if (!code_->isConstant(slot)) return values_[code_->cellOf(slot).begin];
  // A constant carries no type, so it may be a text.
  AbstractValue value = AbstractValue::exactly(code_->constantIn(slot));
  value.textBytes = code_->bytesOfText(value.range.low);
  return value;
}

AbstractValue AbstractState::anyIn(SlotRange range) const {
  AbstractValue value = (*this)[range.begin];
  if (range.size() == 1) return value;
  code_->forEachCell(range, [&](SlotRange cell) { value = join(value, (*this)[cell.begin]); });
  return value;
}

/// One value stands for all the slots of a long cell, so a write to one of them is a weak update.
void AbstractState::set(Slot slot, const AbstractValue& value) {
  const SlotRange cell = code_->cellOf(slot);
  values_.set(cell.begin, cell.size() > 1 ? join((*this)[slot], value) : value);
  relations_.forget(slot);
}

void AbstractState::fill(SlotRange range, const AbstractValue& value) {
  code_->forEachCell(range, [&](SlotRange cell) { set(cell.begin, value); });
}

void AbstractState::weakUpdate(SlotRange range, const AbstractValue& value) {
  code_->forEachCell(range,
                     [&](SlotRange cell) { set(cell.begin, join((*this)[cell.begin], value)); });
}

void AbstractState::copy(SlotRange to, Slot from) {
  if (to.size() == 1) {
    const AbstractValue value = (*this)[from];
    set(to.begin, value);
    if (!value.range.isSingle() && canBeRelated(to.begin) && canBeRelated(from))
      relations_.addCopy(to.begin, from);
    return;
  }
  std::vector<std::pair<Slot, AbstractValue>> copied;
  code_->forEachCell(to, [&](SlotRange cell) {
    const Slot begin = std::max(cell.begin, to.begin) - to.begin;
    const Slot end = std::min(cell.end, to.end) - to.begin;
    copied.emplace_back(cell.begin, anyIn({from + begin, from + end}));
  });
  for (const auto& [slot, value] : copied) set(slot, value);
}

void AbstractState::narrow(Slot slot, ValueRange range) {
  if (!canBeRelated(slot)) return;
  for (const Slot equal : relations_.equalsOf(slot)) {
    const AbstractValue value = values_[equal];
    const ValueRange common{std::max(value.range.low, range.low),
                            std::min(value.range.high, range.high)};
    if (!common.isEmpty()) values_.set(equal, narrowedTo(value, common));
  }
}

void AbstractState::addBound(Slot slot, Relations::Bound bound) {
  if (canBeRelated(slot) && canBeRelated(bound.limit)) relations_.addBound(slot, bound);
}

std::vector<AbstractState::PendingOffer> AbstractState::offers() const {
  std::vector<PendingOffer> all;
  offers_.forEach([&](StepId /*step*/, const PendingOffer& offer) { all.push_back(offer); });
  return all;
}

void AbstractState::addOffer(const PendingOffer& offer) {
  offers_.set(offer.step, grown(offers_[offer.step], offer, false));
}

void AbstractState::dropOffers(std::uint32_t fromDepth) {
  std::exchange(offers_, {}).forEach([&](StepId step, const PendingOffer& offer) {
    if (offer.depth < fromDepth) offers_.set(step, offer);
  });
}

bool AbstractState::merge(const AbstractState& other, bool widens) {
  const auto combine = [&](const auto& a, const auto& b) { return grown(a, b, widens); };
  const bool haveOffersGrown = offers_.merge(other.offers_, combine, widens);
  const bool haveRelationsShrunk = relations_.merge(other.relations_, widens);
  return values_.merge(other.values_, combine, widens) || haveOffersGrown || haveRelationsShrunk;
}

}  // namespace ff::analysis
