#pragma once

#include "compiler/analysis/playtest/Reader.h"
#include "compiler/analysis/solve/strategy/GuidedStrategy.h"

namespace ff::analysis {

/// Plays a strategy on the real VM.
class StrategyReader : public playtest::Reader {
 public:
  /// The strategy must outlive it. It clears the graph whenever that takes too much memory.
  StrategyReader(const Book& book, GuidedStrategy& play);

  void beginGame(std::uint64_t seed) override;
  Word answerTo(const Machine& game) override;

  /// Where the latest question was asked, if that is known, and what could come of it.
  std::optional<Position> position() const { return position_; }
  const Outlook& outlook() const { return outlook_; }

 private:
  /// Where a kernel asks one of the book's questions.
  struct QuestionSite {
    RegionId region = 0;
    SiteId site = 0;
    std::vector<LoopTurn> turns;
    /// By whether it is an action, and then by what an action carries or where a choice leads.
    absl::flat_hash_map<std::pair<bool, Word>, SiteId> offers;
  };

  void addQuestions(const Bytecode& code, RegionId id);
  /// Nothing for a question that cannot matter, or that is asked while another menu is being built.
  std::optional<Position> positionOf(const Machine& game);
  Word anyAnswerTo(const Machine& game);

  PlayGraph& graph_;
  Strategy& strategy_;
  std::size_t maxBytes_;
  /// By section, return addresses, and the address that follows the question. In an unrolled loop
  /// it has a site for each turn.
  absl::flat_hash_map<std::vector<Address>, std::vector<QuestionSite>> questions_;
  std::vector<Address> key_;
  std::vector<KernelOffer> offers_;
  std::optional<Position> position_;
  Outlook outlook_;

  // For the current game.
  Generator generator_{0};
  OptionCounts counts_;
  RegionId region_ = kSetup;
  std::size_t answersInRegion_ = 0;
};

}  // namespace ff::analysis
