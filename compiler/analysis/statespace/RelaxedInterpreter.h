#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <functional>

#include "compiler/analysis/statespace/KeyTable.h"
#include "compiler/analysis/statespace/RangeSlots.h"

namespace ff::analysis {

/// An entry of the menu that a kernel is building.
struct KernelOffer {
  SiteId site = 0;
  Word carried = 0;
  bool isEnabled = true;

  auto operator<=>(const KernelOffer&) const = default;
};

/// Runs a kernel of a relaxation to its next pauses, along every path that unknown values allow.
/// Paths that meet with the same values go on as one, with the offers of both, so a menu with many
/// unknown conditions costs no more than the sum of them.
class RelaxedInterpreter {
 public:
  /// It works on these slots and offers, which must outlive it.
  RelaxedInterpreter(const Book& book, const Reduction& reduction, State& state,
                     std::vector<KernelOffer>& offers);

  /// Calls `onPause` for each state that can come next, with its values and offers in place. False
  /// if there were too many paths to follow them all.
  bool run(const Kernel& kernel, Address address, const std::function<void(SiteId)>& onPause);

  /// Whether the last run had only one path. The values that are no part of a state, such as the
  /// loop flag, are then valid.
  bool wasStraight() const { return junctions_.size() == 1; }
  std::uint64_t steps() const { return steps_; }
  /// The memory of the lists of fields that it has been the first to read.
  std::size_t bytes() const { return bytes_; }

 private:
  /// A site at which paths part or pause, with the values that they have there.
  struct Junction {
    SiteId site = 0;
    std::string values;
    std::vector<KernelOffer> offers;
    std::int64_t certainDepth = 0;
    bool isPause = false;
  };
  /// One way on from a junction, on which two slots are known to lie in narrower ranges.
  struct Path {
    std::size_t junction = 0;
    Address address = 0;
    absl::InlinedVector<std::pair<Slot, ValueRange>, 2> assumed;
    bool dropsOffers = false;
  };

  bool follow(Address address);
  /// These return where to go on, or `kNowhere` if the path has ended or been queued.
  Address branch(Address address);
  Address pause(SiteId id);
  bool splitsIndex(Address address);

  /// Nothing if an earlier path has been here with all that this one has.
  std::optional<std::size_t> join(SiteId id, bool isPause);
  const StateFields& listOf(const SiteFields& fields);
  void restore(const Junction& junction);
  void pickValues(const Junction& junction, const std::function<void(SiteId)>& onPause);

  const std::vector<ValueRange>& windows_;
  RangeSlots slots_;
  std::vector<KernelOffer>& offers_;
  std::uint64_t steps_ = 0;
  std::size_t bytes_ = 0;

  // For the current run.
  const Kernel* kernel_ = nullptr;
  std::size_t lastStep_ = 0;
  /// The call depth of the last offer that every joined path has made, or -1.
  std::int64_t certainDepth_ = -1;
  std::deque<Junction> junctions_;
  absl::flat_hash_map<std::string_view, std::size_t> junctionIds_;
  std::vector<Path> paths_;
  KeyWriter writer_;
};

}  // namespace ff::analysis
