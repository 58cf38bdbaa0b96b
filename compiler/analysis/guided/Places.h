#pragma once

#include <absl/container/flat_hash_map.h>

#include "compiler/analysis/flow/StrongComponents.h"
#include "compiler/analysis/slice/Reduction.h"
#include "vm/State.h"

namespace ff::analysis::deep {

using PlaceId = std::uint32_t;

/// Where in a book a game can stop, and which of its values still matter there.
class Places {
 public:
  /// Values from `cap` up play alike.
  struct LiveSlot {
    Slot slot = 0;
    Word cap = 0;

    Word in(const State& game) const { return std::min(game.slots[slot], cap); }
  };

  static constexpr std::uint32_t kNoWay = std::numeric_limits<std::uint32_t>::max();

  Places(const Book& book, const Reduction& reduction);

  std::size_t size() const { return live_.size(); }
  /// A section's entry has the section's number. Nothing for a game that is over, that is asked for
  /// a text, or that is at a question whose answer cannot matter.
  std::optional<PlaceId> of(const State& game) const;
  /// In order.
  std::span<const LiveSlot> liveAt(PlaceId place) const { return live_[place]; }
  /// Games that will go on alike have the same one.
  std::uint64_t fingerprintOf(const State& game) const;

  /// Whether links lead from each of these sections to the other.
  bool areInOneCycle(Word a, Word b) const { return cycles_.indexOf(a) == cycles_.indexOf(b); }
  bool isOnCycle(Word section) const;
  /// By section, the fewest links that lead to one of these, or `kNoWay`.
  std::vector<std::uint32_t> distancesTo(std::span<const Word> sections) const;

 private:
  std::vector<std::vector<LiveSlot>> live_;
  /// By section and by the address after the question.
  absl::flat_hash_map<std::pair<Word, Address>, PlaceId> questions_;
  /// By section, those that lead to it.
  std::vector<std::vector<std::uint32_t>> sources_;
  StrongComponents cycles_;
};

}  // namespace ff::analysis::deep
