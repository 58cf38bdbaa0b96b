#include "compiler/analysis/statespace/Arrivals.h"

namespace ff::analysis {
namespace {

constexpr std::size_t kEntryListBytes = 190;
constexpr std::size_t kListedEntryBytes = 22;

}  // namespace

void EntryList::add(std::uint32_t entry) {
  entries_.push_back(entry);
  if (entries_.size() <= kMostWithoutIndex) return;
  for (std::uint32_t index = indexes_.size(); index < entries_.size(); ++index)
    indexes_.add(entries_[index], index);
}

std::uint32_t EntryList::search(std::uint32_t entry) const {
  const auto found = std::ranges::find(entries_, entry);
  return found != entries_.end() ? found - entries_.begin() : kAbsent;
}

void ArrivalStore::branch(Arrivals& arrivals, std::uint32_t entry) {
  if (arrivals.size_ < arrivals.list_->entries().size()) {
    const auto [known, isNew] = branches_.try_emplace({arrivals.id(), entry}, lists_.size());
    if (isNew) {
      EntryList& copy = lists_.emplace_back();
      for (const std::uint32_t each : arrivals.entries()) copy.add(each);
      bytes_ += kEntryListBytes + (kListedEntryBytes * arrivals.size_);
    }
    arrivals.listId_ = known->second;
    arrivals.list_ = &lists_[known->second];
    if (!isNew) return;
  }
  arrivals.list_->add(entry);
  bytes_ += kListedEntryBytes;
}

}  // namespace ff::analysis
