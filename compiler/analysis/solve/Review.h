#pragma once

#include "compiler/analysis/solve/ChanceBounds.h"
#include "compiler/analysis/solve/Estimate.h"
#include "vm/State.h"

// What an author asks once the chance of winning is known. `review/` works it out.
namespace ff::analysis {

/// Where and how a game ends.
struct Ending {
  enum class Kind : std::uint8_t { Win, End, Lose, Error, Unfinished };

  Kind kind = Kind::Win;
  Word section = 0;

  static Ending of(Outcome outcome, Word section) {
    const Kind kind = outcome == Outcome::End ? Kind::End : Kind::Lose;
    return {outcome == Outcome::Win ? Kind::Win : kind, section};
  }
  auto operator<=>(const Ending&) const = default;
};

/// A chance: what is proved of it, and an estimate if that leaves it open.
struct Odds {
  ChanceBounds bounds = kUnknownChance;
  std::optional<Estimate> estimate;
};

struct EndingOdds {
  Ending ending;
  Odds odds;
  /// Only where `odds` is for a reader who aims at this ending.
  std::optional<Odds> atRandom;
};

/// A line of the book's own source.
struct BookLine {
  std::string file;
  std::uint32_t number = 0;

  auto operator<=>(const BookLine&) const = default;
};

/// A choice that lowers the chance of winning.
struct CostlyChoice {
  Word section = 0;
  BookLine line;
  std::string label;
  /// The best chance just before and just after it, as means over the games that were offered it.
  double before = 0;
  double after = 0;
  /// It is proved that no game is won after it.
  bool isFatal = false;
};

/// What it is proved that no game is won without.
struct Needs {
  /// In the order in which a win comes to them.
  std::vector<Word> sections;
  std::vector<Word> items;
};

/// Something that kept the solver from an exact answer.
struct Obstacle {
  enum class Kind : std::uint8_t { Variable, Items, OnceChoices, TypedText, TooLarge };

  Kind kind = Kind::Variable;
  /// As the book writes it, for a variable.
  std::string name;
  /// How many values it had in a sample of games, for the first three kinds.
  std::size_t values = 0;
  /// The lines that change it, or else those at which the solver could not go on.
  std::vector<BookLine> lines;
};

struct Review {
  std::vector<EndingOdds> endings;
  /// The costliest first.
  std::vector<CostlyChoice> choices;
  std::optional<Needs> needs;
  /// The worst first.
  std::vector<Obstacle> obstacles;
};

}  // namespace ff::analysis
