#pragma once

#include "compiler/analysis/playtest/ChoiceCoverage.h"
#include "compiler/analysis/playtest/Playtest.h"

namespace ff::playtest {

/// Where the true share lies, with a confidence of 95%.
struct ConfidenceInterval {
  double low = 0;
  double high = 1;
};

inline constexpr double kStandardErrorsFor95 = 1.959963984540054;

/// The Wilson score interval, which stays accurate for counts near 0 and near `runs`.
ConfidenceInterval intervalOf(Count count, Count runs,
                              double standardErrors = kStandardErrorsFor95);

/// A playtest's results, with the names and positions that the reports show.
struct Findings {
  struct Section : Tally::Section {
    std::string_view name;
    std::string_view title;
  };

  struct Error {
    Count runs = 0;
    /// The path, as the user would type it.
    std::string file;
    FailingRun example;
    /// A shell command that plays the example.
    std::string command;
  };

  std::string_view title;
  std::uint64_t seed = 0;
  /// If not, the reader picked at random.
  bool isBestPlay = false;
  /// The best play was asked for, but the games are random.
  bool lacksStrategy = false;
  /// Some of an imported story's logic is not translated, and may do what no game here has done.
  bool lacksLogic = false;
  /// After Ctrl-C, this is more than were played.
  Count runsWanted = 0;
  Count maxAnswers = 0;
  Outcomes outcomes;
  /// As in a tally, the first is set-up.
  std::vector<Section> sections;
  std::vector<ChoiceCoverage> choices;
  MinMaxTotal sectionsPerGame;
  MinMaxTotal answersPerGame;
  /// The commonest first.
  std::vector<Error> errors;

  std::span<const Section> realSections() const { return std::span(sections).subspan(1); }
  double meanOf(const MinMaxTotal& figures) const {
    return static_cast<double>(figures.total) / static_cast<double>(outcomes.finished());
  }
};

/// Leaves the choices, and each error's file and command, to a caller that has the source.
Findings findingsOf(const Tally& tally, const Book& book, const Options& options);

}  // namespace ff::playtest
