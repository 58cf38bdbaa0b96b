#pragma once

#include "compiler/analysis/statespace/StateSpace.h"

namespace ff::analysis {

/// The arrivals of some groups, in *parts* between which no game passes. A group mixes heroes who
/// can never become one another, such as those with different ceilings, so a large cycle of groups
/// mostly falls into many parts that can be solved apart.
class ComponentParts {
 public:
  /// The most memory that it takes.
  static constexpr std::size_t kBytesPerArrival = 32;

  struct Part {
    /// By group, in the order of the groups.
    std::vector<ArrivalId> arrivals;
    /// About how many nodes they reach.
    std::size_t nodes = 0;
  };

  /// All in one part, in order.
  ComponentParts(const StateSpace& space, std::span<const GroupId> groups);
  /// Takes that part to pieces, on the budget's threads. Very small ones are left together.
  void split(const SearchBudget& budget, BudgetWatch& watch);

  std::span<const Part> parts() const { return parts_; }
  /// An arrival's index in its part. Nothing if it is in none of the groups.
  std::optional<std::uint32_t> positionOf(ArrivalId id) const {
    const std::optional<std::uint32_t> index = indexOf(id);
    return index && !positions_.empty() ? positions_[*index] : index;
  }

 private:
  class ArrivalSets;
  struct Walk;

  /// Unites the arrivals between which a game can pass. Returns how many nodes each reaches first.
  std::vector<std::size_t> connect(ArrivalSets& sets, const SearchBudget& budget) const;
  void connectGroup(GroupId group, Walk& walk, ArrivalSets& sets, BudgetWatch& watch) const;
  std::optional<std::uint32_t> indexAfter(StateId leaving, StateSpace::Cursor& cursor) const;
  /// Its index among all the arrivals.
  std::optional<std::uint32_t> indexOf(ArrivalId id) const {
    const auto first = firstIndexes_.find(id.group);
    return first != firstIndexes_.end() ? std::optional(first->second + id.arrival) : std::nullopt;
  }

  const StateSpace& space_;
  std::span<const GroupId> groups_;
  absl::flat_hash_map<GroupId, std::uint32_t> firstIndexes_;
  /// By index, once it is split.
  std::vector<std::uint32_t> positions_;
  std::vector<Part> parts_;
};

}  // namespace ff::analysis
