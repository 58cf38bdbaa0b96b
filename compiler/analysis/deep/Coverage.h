#pragma once

#include <map>

#include "compiler/analysis/guided/GuidedPlay.h"
#include "compiler/analysis/statespace/Exploration.h"

namespace ff::analysis::deep {

enum class Reachability : std::uint8_t {
  /// Proved: no game does it.
  Never,
  Undecided,
  Seen,
};

struct Verdict {
  Reachability reachability = Reachability::Undecided;
  /// For `Never`, the kernels' slots after the search that proves it. They hold what its `Probes`
  /// have observed.
  std::shared_ptr<const std::vector<Word>> observations;

  bool isUndecided() const { return reachability == Reachability::Undecided; }
  bool isSeen() const { return reachability == Reachability::Seen; }
  bool isNever() const { return reachability == Reachability::Never; }
};

/// The source offset of the statement or choice that an instruction belongs to. Nothing for library
/// code.
using SourceOffsetOf = std::function<std::optional<std::uint32_t>(Address)>;

/// What all searches so far have shown of the sections, the author's choices and the goal.
class Coverage {
 public:
  struct Choice {
    Verdict verdict;
    /// A procedure's choice has a copy in each of the procedure's functions.
    std::vector<Address> offers;
  };

  Coverage(const Book& book, const SourceOffsetOf& sourceOffsetOf);

  void add(const GuidedPlay& play);
  /// What it has seen can happen, and what it can no longer get to cannot.
  void addExact(Exploration& exploration) { add(exploration, true); }
  /// What a relaxation has seen may be in no game.
  void addRelaxed(Exploration& exploration) { add(exploration, false); }

  const Goal& goal() const { return goal_; }
  const Verdict& ofGoal() const { return ofGoal_; }
  const Verdict& ofSection(Word section) const { return sections_[section]; }
  /// By source offset.
  const std::map<std::uint32_t, Choice>& choices() const { return choices_; }
  std::size_t countUndecided() const;

 private:
  void add(Exploration& exploration, bool isExact);

  Goal goal_;
  Verdict ofGoal_;
  /// The set-up is first.
  std::vector<Verdict> sections_;
  std::map<std::uint32_t, Choice> choices_;
};

/// By region, whether an exploration might still find new states in it.
std::vector<bool> unfinishedRegionsOf(Exploration& exploration);
/// By section, the first state in which an exploration has entered it.
std::vector<std::optional<StateId>> firstEntriesOf(Exploration& exploration);

}  // namespace ff::analysis::deep
