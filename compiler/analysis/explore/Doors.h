#pragma once

#include "compiler/analysis/explore/Graph.h"
#include "compiler/analysis/explore/IdMap.h"
#include "compiler/analysis/explore/Keys.h"
#include "compiler/analysis/reduce/Reduction.h"

namespace ff::analysis {

using GroupId = std::uint32_t;

/// Remembers where a passage's exits lead, so that its groups need not each unpack every exit and
/// look up two keys.
///
/// An exit's *door* is the entry that it leads to, and its *outlet*: the next passage, with what
/// the exit puts into the rest there. Groups have the same doors unless they differ in something
/// that a next kernel takes from their rest. Within a group, each outlet leads to one group.
class Doors {
 public:
  struct Way {
    GroupId group = 0;
    /// Among the entries of its kernel.
    std::uint32_t entry = 0;
  };

  explicit Doors(const Reduction& reduction) : reduction_(reduction) {}

  /// Turns to a group of this passage, whose rest is in `slots`.
  void open(PassageId passage, const Word* slots);
  /// Until the next `open`, nothing is found or remembered.
  void close() { doors_ = nullptr; }

  std::optional<Way> find(std::uint32_t exit) const {
    const Door* door = doors_ != nullptr ? doors_->find(exit) : nullptr;
    if (door == nullptr || !knownOutlets_.has(door->outlet)) return std::nullopt;
    return Way{groupsByOutlet_[door->outlet], door->entry};
  }

  /// `slots` are as the exit has them.
  void remember(std::uint32_t exit, const Word* slots, PassageId destination, Way way);

  /// An estimate.
  std::size_t bytes() const { return bytes_; }

 private:
  struct Door {
    std::uint32_t outlet = 0;
    std::uint32_t entry = 0;

    bool operator==(const Door&) const = default;
  };
  using DoorsByExit = IdMap<Door, Door{~0U, ~0U}>;

  const Fields& takenFromRest();
  const Fields& putIntoRestOf(PassageId destination);
  std::uint32_t intern(KeyTable& table, PassageId passage, const Fields& fields, const Word* slots);

  const Reduction& reduction_;
  absl::flat_hash_map<PassageId, Fields> takenFromRest_;
  absl::flat_hash_map<std::pair<PassageId, PassageId>, Fields> putIntoRest_;
  /// A passage and what is taken from its rest. Its id is an index into `tables_`.
  KeyTable tableKeys_;
  std::vector<DoorsByExit> tables_;
  KeyTable outlets_;
  KeyWriter writer_;
  std::size_t bytes_ = 0;

  // Of the group at hand.
  PassageId passage_ = 0;
  DoorsByExit* doors_ = nullptr;
  NodeMarks knownOutlets_;
  std::vector<GroupId> groupsByOutlet_;
};

}  // namespace ff::analysis
