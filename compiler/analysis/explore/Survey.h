#pragma once

#include "compiler/analysis/explore/Explorer.h"
#include "compiler/analysis/explore/Replay.h"

namespace ff::analysis {

/// A game to look into.
struct Subject {
  const Book& book;
  Opening opening;
  /// The sections that the book uses as values.
  std::vector<Word> storedSections;
};

/// Which endings count as success.
class Goal {
 public:
  /// Any `win`, or in a book that has none, any `end`.
  explicit Goal(const Book& book);
  /// A `win` or an `end` in one of these sections.
  explicit Goal(std::vector<Word> sections) : sections_(std::move(sections)) {}

  bool takesEnd() const { return takesEnd_; }
  bool isMetAt(Word section, const Site& site) const;

 private:
  bool takesEnd_ = true;
  std::vector<Word> sections_;
};

/// All that is known of one book's states. The deep check and the solver both start here.
class Survey {
 public:
  /// Null if the book is too large even to begin. `probes` may be null.
  static std::unique_ptr<Survey> begin(const Subject& subject, const Budget& budget,
                                       Probes* probes = nullptr);

  Survey(const Subject& subject, Reduction reduction, TextPool texts, const Budget& budget);

  const Reduction& reduction() const { return reduction_; }
  StateSpace& space() { return space_; }
  Explorer& explorer() { return explorer_; }
  /// What is left of the budget's memory.
  std::size_t spareBytes() const { return maxBytes_ - std::min(maxBytes_, space_.bytes()); }

  /// By passage: how many passages lie between it and the goal at the least, whatever the state.
  /// Nothing where there is no way.
  std::vector<std::optional<std::uint32_t>> distancesTo(const Goal& goal) const;
  /// The sections in which a game has been seen to meet the goal.
  std::vector<Word> goalsFound(const Goal& goal) const;

  /// Whether a game has looked at a text that the reader may have typed.
  bool hasMetTypedText() const;

  /// The set-up counts as a section.
  bool entersSection(Point point) const;
  Playthrough playOut(const Path& path);

 private:
  const Subject& subject_;
  std::size_t maxBytes_;
  Reduction reduction_;
  StateSpace space_;
  Explorer explorer_;
};

}  // namespace ff::analysis
