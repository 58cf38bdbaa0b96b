#pragma once

#include "compiler/analysis/playtest/Choices.h"
#include "compiler/analysis/playtest/Playtest.h"

namespace ff::playtest {

/// Where the true share lies, with a confidence of 95%.
struct Interval {
  double low = 0;
  double high = 1;
};

/// Wilson's, which stays honest for counts near none and near all.
Interval intervalOf(Count count, Count runs);

/// A tally in the book's own terms.
struct Findings {
  struct Section : Tally::Section {
    std::string_view name;
    std::string_view title;
  };

  struct Error {
    Count runs = 0;
    /// As the user would type it.
    std::string file;
    Replay example;
    /// For a shell.
    std::string command;
  };

  std::string_view title;
  std::uint64_t seed = 0;
  /// More than were played, after Ctrl-C.
  Count runsWanted = 0;
  Count maxAnswers = 0;
  Outcomes outcomes;
  /// As in a tally, the first is set-up.
  std::vector<Section> sections;
  std::vector<Choice> choices;
  Spread sectionsPerGame;
  Spread answersPerGame;
  /// The commonest first.
  std::vector<Error> errors;

  std::span<const Section> realSections() const { return std::span(sections).subspan(1); }
  double meanOf(const Spread& spread) const {
    return static_cast<double>(spread.total) / static_cast<double>(outcomes.finished());
  }
};

/// Leaves the choices, and each error's file and command, to a caller that has the source.
Findings findingsOf(const Tally& tally, const Book& book, const Options& options);

}  // namespace ff::playtest
