#pragma once

#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "vm/State.h"

namespace ff::playtest {

using Count = std::uint64_t;

struct FileLine {
  /// As the `.ffb` names it.
  std::string_view file;
  std::uint32_t number = 0;

  auto operator<=>(const FileLine&) const = default;
};

/// Identifies a run-time error. The message cannot, as it may hold values that vary.
struct FaultSite {
  FileLine line;
  /// 0 for an endless loop, for which `line` is the loop's first line.
  Address address = 0;

  auto operator<=>(const FaultSite&) const = default;
};

struct Fault {
  /// A run that shows the fault. The least is kept: the fewest answers, then the lowest run.
  struct Example {
    Count answers = 0;
    Count run = 0;

    auto operator<=>(const Example&) const = default;
  };

  Count runs = 0;
  std::optional<Example> example;

  void add(const Fault& other);
};

/// The minimum, maximum and total of one figure from each game.
struct MinMaxTotal {
  Count least = std::numeric_limits<Count>::max();
  Count most = 0;
  Count total = 0;

  void add(const MinMaxTotal& other);
  void add(Count figure) { add({figure, figure, figure}); }
};

struct Outcomes {
  Count win = 0;
  Count lose = 0;
  Count end = 0;
  Count error = 0;
  Count unfinished = 0;

  Count finished() const { return win + lose + end; }
  Count total() const { return finished() + error + unfinished; }
  void add(const Outcomes& other);
  bool operator==(const Outcomes&) const = default;
};

/// The counts from some runs. Tallies add up to the same in any order, so it does not matter which
/// thread played which run.
struct Tally {
  struct Section {
    Count entered = 0;
    /// The outcomes of the runs that stopped here.
    Outcomes outcomes;
  };

  explicit Tally(const Book& book);

  void add(const Tally& other);
  void noteChoice(Address body) { choicesTaken[body] = true; }
  void noteAction(std::size_t position);
  void notePick(const MenuEntry& entry);
  Outcomes outcomes() const;

  /// By the section's value, so the first is set-up.
  std::vector<Section> sections;
  /// By the address of a choice's body.
  std::vector<bool> choicesTaken;
  /// By position in the book. It ends at the last one that was taken.
  std::vector<bool> actionsTaken;
  /// These count only finished games.
  MinMaxTotal sectionsPerGame;
  MinMaxTotal answersPerGame;
  std::map<FaultSite, Fault> faults;
};

}  // namespace ff::playtest
