#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>

#include "compiler/analysis/guided/Player.h"

namespace ff::analysis::deep {

/// Makes up moves. It favours the choices that have been tried least, and the numbers and texts
/// with which the book has compared earlier answers.
class Guesser {
 public:
  explicit Guesser(const Book& book);

  /// Begins a run of moves that share their luck and their tastes. Half of all runs keep the luck
  /// that has brought the game this far.
  void beginRun(std::uint32_t earlierLuck);
  Move guess(const State& game);
  /// Is told what the move that it guessed has shown.
  void learn(const Observations& latest);

 private:
  struct Answer {
    /// The address after the question.
    Address question = 0;
    /// Or a text's handle.
    Word number = 0;
  };

  /// A number that was given, and by how much the sides of a comparison then differed.
  struct Sample {
    Word number = 0;
    double difference = 0;
  };

  const MenuEntry& pickEntry(const State& game);
  std::optional<Word> pickHint(Address question);
  Word pickNumber(const State& game);
  void interpolate(Answer answer, const Comparison& comparison);
  void addHint(Address question, std::int64_t number);

  const Book& book_;
  Generator random_{1};
  /// By the address of an offer.
  std::vector<std::uint32_t> timesTaken_;
  /// By question: answers that may change the result of a comparison, the latest last.
  absl::flat_hash_map<Address, std::vector<Word>> hints_;
  /// By question and comparison, the latest.
  absl::flat_hash_map<std::pair<Address, Address>, Sample> samples_;

  std::uint32_t luck_ = 0;
  std::uint64_t taste_ = 0;
  /// The run's latest numbers.
  std::deque<Answer> answers_;
  bool hasJustGivenNumber_ = false;
};

}  // namespace ff::analysis::deep
