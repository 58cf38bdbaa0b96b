#pragma once

#include <deque>

#include "compiler/analysis/slice/Reduction.h"
#include "compiler/analysis/statespace/DecisionGraph.h"
#include "compiler/analysis/statespace/IdMap.h"
#include "compiler/analysis/statespace/KeyTable.h"

namespace ff::analysis {

using GroupId = std::uint32_t;

/// Caches where a region's exits lead, so that its groups need not each unpack every exit and look
/// up two keys.
///
/// For each exit it keeps the entry of the next kernel, and a *target*: the next region, with the
/// values that the exit adds to the context there. Groups share that table unless they differ in a
/// part of their context that a next kernel reads. Within a group, each target is one group.
class SuccessorCache {
  struct CachedExit {
    std::uint32_t target = 0;
    std::uint32_t entry = 0;

    bool operator==(const CachedExit&) const = default;
  };
  using ExitTable = IdMap<CachedExit, CachedExit{~0U, ~0U}>;

 public:
  struct Successor {
    GroupId group = 0;
    /// An index into the entries of that group's kernel.
    std::uint32_t entry = 0;
  };

  /// The cache as one group sees it. Each thread that reads the cache has its own.
  class View {
   public:
    std::optional<Successor> find(std::uint32_t exit) const {
      const CachedExit* cached = exits_ != nullptr ? exits_->find(exit) : nullptr;
      if (cached == nullptr || !knownTargets_.has(cached->target)) return std::nullopt;
      return Successor{groupsByTarget_[cached->target], cached->entry};
    }
    std::optional<GroupId> groupAt(std::uint32_t target) const {
      return knownTargets_.has(target) ? std::optional(groupsByTarget_[target]) : std::nullopt;
    }
    /// If the cache has the exit, all that have its target are found from now on.
    void learn(std::uint32_t exit, GroupId successor);
    /// Of an open view.
    std::uint32_t table() const { return table_; }
    bool isOpen() const { return exits_ != nullptr; }
    /// Until it is opened again, nothing is found or remembered.
    void close() { exits_ = nullptr; }

   private:
    friend SuccessorCache;

    RegionId region_ = 0;
    std::uint32_t table_ = 0;
    const ExitTable* exits_ = nullptr;
    NodeMarks knownTargets_;
    std::vector<GroupId> groupsByTarget_;
    KeyWriter writer_;
  };

  explicit SuccessorCache(const Reduction& reduction) : reduction_(reduction) {}

  /// Makes sure that there is a table for a group of this region, whose context is in `slots`.
  void addTable(RegionId region, const Word* slots);
  /// Turns the view to such a group. Without a table, it is closed.
  void open(View& view, RegionId region, const Word* slots) const;
  /// The target of an exit of an open view. `slots` holds the values at the exit.
  std::uint32_t targetOf(const View& view, RegionId destination, const Word* slots);
  void remember(View& view, std::uint32_t exit, std::uint32_t target, Successor successor);

  /// An estimate of the memory in use.
  std::size_t bytes() const { return bytes_; }

 private:
  /// What going from one region to another adds to the context.
  struct Passage {
    StateFields added;
    /// If that is nothing, its one target.
    std::uint32_t target = 0;
  };

  const StateFields& readFromContext(RegionId region);
  std::uint32_t intern(KeyTable& table, RegionId region, const StateFields& fields,
                       const Word* slots);

  const Reduction& reduction_;
  absl::flat_hash_map<RegionId, StateFields> readFromContext_;
  absl::flat_hash_map<std::pair<RegionId, RegionId>, Passage> passages_;
  /// Each key is a region and the values that its successors read from its context. The key's id is
  /// an index into `tables_`.
  KeyTable tableKeys_;
  std::deque<ExitTable> tables_;
  KeyTable targets_;
  KeyWriter writer_;
  std::size_t bytes_ = 0;
};

}  // namespace ff::analysis
