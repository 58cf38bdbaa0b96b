#pragma once

#include "compiler/analysis/solve/strategy/StrategyReader.h"

namespace ff::analysis {

/// Finds what each choice does to the chance of winning, from the menus that some games meet.
class ChoiceCosts {
 public:
  /// The arguments must outlive it.
  ChoiceCosts(const Book& book, PlayGraph& graph) : book_(book), graph_(graph) {}

  /// Notes the menu of a narrated game, which the reader has just looked at. Now and then it
  /// returns a position other than the reader's, so that the games also see what lies off the best
  /// route.
  std::optional<Word> note(const Machine& game, Position at, const Outlook& outlook);

  std::vector<CostlyChoice> result(const SearchBudget& budget);

 private:
  /// One entry of one menu: its section, the step that offers it, and the value that it carries.
  using ChoiceId = std::tuple<Word, StepId, Word>;
  struct Record {
    /// Its chances are sums.
    CostlyChoice choice;
    std::size_t offers = 0;
    std::size_t strays = 0;
  };

  bool isFatal(const ChoiceId& id, Guide& guide, std::size_t& workLeft) const;

  const Book& book_;
  PlayGraph& graph_;
  std::map<ChoiceId, Record> records_;
  Generator generator_{1};
};

}  // namespace ff::analysis
