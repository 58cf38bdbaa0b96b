#pragma once

#include <deque>
#include <optional>
#include <span>

#include "compiler/analysis/statespace/IdMap.h"

namespace ff::analysis {

/// Entries of a kernel, by rank, each at most once. It only ever grows at its end.
class EntryList {
 public:
  static constexpr std::uint32_t kAbsent = ~0U;

  std::span<const std::uint32_t> entries() const { return entries_; }
  std::uint32_t indexOf(std::uint32_t entry) const {
    if (entries_.size() <= kMostWithoutIndex) return search(entry);
    const std::uint32_t* index = indexes_.find(entry);
    return index != nullptr ? *index : kAbsent;
  }
  void add(std::uint32_t entry);

 private:
  static constexpr std::size_t kMostWithoutIndex = 8;

  std::uint32_t search(std::uint32_t entry) const;

  std::vector<std::uint32_t> entries_;
  IdMap<std::uint32_t, kAbsent> indexes_;
};

/// The entries at which a group has been entered, in the order in which they were found. They are
/// the beginning of a list that it may share, since many groups are entered alike.
class Arrivals {
 public:
  std::uint32_t size() const { return size_; }
  /// The view is valid until any group gets a new arrival.
  std::span<const std::uint32_t> entries() const { return list_->entries().first(size_); }
  std::optional<std::uint32_t> indexOf(std::uint32_t entry) const {
    const std::uint32_t index = list_->indexOf(entry);
    return index < size_ ? std::optional(index) : std::nullopt;
  }

  /// Two with the same id have the same entries in the same order.
  std::uint64_t id() const { return (std::uint64_t{listId_} << 32) | size_; }

 private:
  friend class ArrivalStore;
  explicit Arrivals(EntryList& list) : list_(&list) {}

  EntryList* list_;
  std::uint32_t listId_ = 0;
  std::uint32_t size_ = 0;
};

/// Owns the lists of all groups. Each list is as long as some group's arrivals, so sharing never
/// takes more memory than a list for each group would.
class ArrivalStore {
 public:
  Arrivals none() { return Arrivals(lists_.front()); }

  /// The entry must be new to them.
  void add(Arrivals& arrivals, std::uint32_t entry) {
    const std::span known = arrivals.list_->entries();
    if (arrivals.size_ == known.size() || known[arrivals.size_] != entry) branch(arrivals, entry);
    ++arrivals.size_;
  }

  /// An estimate of the memory in use.
  std::size_t bytes() const { return bytes_; }

 private:
  /// Moves the arrivals to a list in which the entry comes next.
  [[gnu::noinline]] void branch(Arrivals& arrivals, std::uint32_t entry);

  std::deque<EntryList> lists_{1};
  /// By the id of some arrivals and an entry that does not come next in their list.
  absl::flat_hash_map<std::pair<std::uint64_t, std::uint32_t>, std::uint32_t> branches_;
  std::size_t bytes_ = 0;
};

}  // namespace ff::analysis
