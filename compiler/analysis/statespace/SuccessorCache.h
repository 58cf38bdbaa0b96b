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
/// For each exit it keeps the entry of the next kernel, and a *target*: which of the next regions,
/// with the values that the exit adds to the context there. Regions *leave alike* if they have one
/// kernel, and their exits lead to the same kernels with the same cells added. Their groups share
/// that table unless they differ in a part of their context that a next kernel reads. Within a
/// group, each target is one group.
class SuccessorCache {
 public:
  struct CachedExit {
    std::uint32_t target = 0;
    std::uint32_t entry = 0;

    bool operator==(const CachedExit&) const = default;
  };
  static constexpr CachedExit kUncached{~0U, ~0U};
  using ExitTable = IdMap<CachedExit, kUncached>;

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
    /// These two are for an open view.
    bool has(std::uint32_t exit) const { return exits_->find(exit) != nullptr; }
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
  /// The same, if it has been met before. Any thread may ask.
  std::optional<std::uint32_t> findTarget(View& view, RegionId destination,
                                          const Word* slots) const;
  /// The open view must not have the exit yet.
  void add(const View& view, std::uint32_t exit, CachedExit cached) {
    constexpr std::size_t kCachedExitBytes = 24;
    tables_[view.table_].add(exit, cached);
    bytes_ += kCachedExitBytes;
  }
  void remember(View& view, std::uint32_t exit, std::uint32_t target, Successor successor);

  /// An estimate of the memory in use.
  std::size_t bytes() const { return bytes_; }

 private:
  /// What going from one region to another adds to the context.
  struct Passage {
    /// How many passages from its region were made before it.
    std::uint32_t rank = 0;
    StateFields added;
    /// If that is nothing, its one target.
    std::uint32_t target = 0;
  };
  /// How a region is left.
  struct Outlets {
    /// It is the same for regions that leave alike.
    std::uint32_t pattern = 0;
    /// The part of its context that a next kernel reads.
    StateFields read;
    absl::flat_hash_map<RegionId, Passage> passages;
  };

  const Outlets& outletsOf(RegionId id);
  const Passage& passageOf(RegionId from, RegionId to);
  std::uint32_t intern(KeyTable& table, std::uint32_t tag, const StateFields& fields,
                       const Word* slots);

  const Reduction& reduction_;
  absl::flat_hash_map<RegionId, Outlets> outlets_;
  KeyTable patterns_;
  /// Each key is a pattern and the values that are read from the context. The key's id is an index
  /// into `tables_`.
  KeyTable tableKeys_;
  std::deque<ExitTable> tables_;
  KeyTable targets_;
  KeyWriter writer_;
  std::size_t bytes_ = 0;
};

}  // namespace ff::analysis
