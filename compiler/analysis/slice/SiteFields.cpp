#include "compiler/analysis/slice/SiteFields.h"

#include <algorithm>

namespace ff::analysis {
namespace {

/// Up to here, a list is no larger than what would stand in for it.
constexpr std::size_t kMaxCellsListedAtOnce = 32;

StateFields fieldsOf(const LiveCells& live, const std::vector<SlotRange>& cells) {
  StateFields fields;
  for (const SlotRange cell : cells) {
    if (const Word cap = live.capOf(cell.begin); cap != kDead) fields.push_back({cell, cap});
  }
  fields.shrink_to_fit();
  return fields;
}

}  // namespace

SiteFields::SiteFields(const LiveCells& live, Cells cells) {
  if (cells->size() <= kMaxCellsListedAtOnce) {
    listed_ = fieldsOf(live, *cells);
    return;
  }
  deferred_ = std::make_shared<Deferred>();
  deferred_->live = live;
  deferred_->cells = std::move(cells);
}

SiteFields SiteFields::among(Cells cells) const {
  if (deferred_) return {deferred_->live, std::move(cells)};
  StateFields fields;
  std::ranges::copy_if(listed_, std::back_inserter(fields), [&](const StateField& field) {
    return std::ranges::binary_search(*cells, field.slots);
  });
  return SiteFields(std::move(fields));
}

SiteFields SiteFields::withCap(Slot cell, Word cap) const {
  if (!deferred_) {
    StateFields fields = listed_;
    for (StateField& field : fields) field.cap = field.slots.begin == cell ? cap : field.cap;
    return SiteFields(std::move(fields));
  }
  if (deferred_->live.capOf(cell) == kDead) return *this;
  LiveCells live = deferred_->live;
  live.kill(cell);
  live.markLive(cell, cap);
  return {live, deferred_->cells};
}

const StateFields& SiteFields::listOnce() const {
  std::call_once(deferred_->once, [&] {
    deferred_->listed = fieldsOf(deferred_->live, *deferred_->cells);
    deferred_->isListed.store(true, std::memory_order_release);
  });
  return deferred_->listed;
}

std::size_t SiteFields::bytes() const {
  return deferred_ ? sizeof(Deferred) : listed_.size() * sizeof(StateField);
}

std::strong_ordering SiteFields::operator<=>(const SiteFields& other) const {
  if (!deferred_ && !other.deferred_) return listed_ <=> other.listed_;
  if (deferred_ && other.deferred_ && deferred_->cells == other.deferred_->cells &&
      deferred_->live.isCopyOf(other.deferred_->live))
    return std::strong_ordering::equal;
  // These lists are not kept, since no search may ever need them.
  const auto listOf = [](const SiteFields& each) {
    return each.deferred_ ? fieldsOf(each.deferred_->live, *each.deferred_->cells) : each.listed_;
  };
  return listOf(*this) <=> listOf(other);
}

}  // namespace ff::analysis
