#include "compiler/analysis/solve/strategy/Training.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "compiler/analysis/solve/strategy/TrialGame.h"

namespace ff::analysis {
namespace {

/// Games of one group have the same dice, and so the same hero. Each is judged against the others.
constexpr std::size_t kGamesPerGroup = 8;
constexpr std::size_t kGroupsPerUpdate = 2;
constexpr std::size_t kUpdatesPerEpoch = 25;
constexpr std::size_t kGamesPerTest = 200;
/// For a book whose every step is slow. It takes a few seconds.
constexpr std::size_t kMaxWorkOfTraining = 1'000'000'000;
constexpr int kMaxEpochsWithoutGain = 4;
constexpr int kMaxEpochsIfPatient = 25;
/// An epoch must close this much of what is left to the upper bound.
constexpr double kLeastGain = 0.03;
constexpr double kLearningRate = 0.2;
constexpr double kGamesToHalveRate = 5'000;
constexpr double kDecayOfSquares = 0.95;
constexpr double kDecayOfSpread = 0.98;
constexpr double kMaxWeight = 3.5;
/// Of two games that are otherwise as good, the shorter is better.
constexpr double kCostOfStep = 1e-8;
constexpr double kLeastSpread = 1e-10;

/// REINFORCE, with the steps of each weight scaled as in RMSProp.
class Trainer {
 public:
  Trainer(GuidedStrategy& play, const SearchBudget& budget)
      : graph_(play.graph),
        strategy_(play.strategy),
        budget_(budget),
        generator_(strategy_.nextSeed()) {}

  /// The mean value of so many games that do not explore. They always have the same dice, and those
  /// that the budget cuts off count as lost.
  double test(std::size_t games) {
    double total = 0;
    for (std::size_t game = 0; game < games && !isSpent(); ++game)
      total +=
          valueOf(playTrial(graph_, strategy_, graph_.start(), Generator(~game)), countsWins());
    return total / static_cast<double>(games);
  }

  bool isSpent() const { return budget_.isSpent() || graph_.work() > lastWork_; }

  /// Returns the mean value of the games.
  double update(double rate) {
    gradient_.clear();
    double total = 0;
    for (std::size_t group = 0; group < kGroupsPerUpdate; ++group) total += playGroup();
    std::vector<double>& weights = strategy_.weights();
    meanSquares_.resize(weights.size(), 1);
    for (const auto& [index, slope] : gradient_) {
      double& meanSquare = meanSquares_[index];
      meanSquare = std::lerp(slope * slope, meanSquare, kDecayOfSquares);
      weights[index] = std::clamp(weights[index] + (rate * slope / std::sqrt(meanSquare + 1)),
                                  -kMaxWeight, kMaxWeight);
    }
    return total / kGroupsPerUpdate;
  }

 private:
  /// Games are scored in whichever way has lately varied less.
  bool countsWins() const { return usualVariances_[1] < usualVariances_[0]; }

  static double valueOf(const TrialGame& game, bool countsWins) {
    const double value = countsWins ? static_cast<double>(game.isWon) : game.value;
    return value - (std::abs(value) * kCostOfStep * static_cast<double>(game.steps));
  }

  static std::pair<double, double> meanAndSpreadOf(std::span<const TrialGame> games,
                                                   bool countsWins) {
    double mean = 0;
    for (const TrialGame& game : games) mean += valueOf(game, countsWins) / kGamesPerGroup;
    double variance = 0;
    for (const TrialGame& game : games)
      variance += std::pow(valueOf(game, countsWins) - mean, 2) / kGamesPerGroup;
    return {mean, std::sqrt(variance)};
  }

  double playGroup() {
    const Generator dice(generator_.next());
    std::array<TrialGame, kGamesPerGroup> games;
    for (TrialGame& game : games) {
      if (isSpent()) return 0;
      game = playTrial(graph_, strategy_, graph_.start(), dice, {.exploring = &generator_});
    }
    for (const bool byWins : {false, true}) {
      double& usual = usualVariances_.at(byWins ? 1 : 0);
      usual = std::lerp(std::pow(meanAndSpreadOf(games, byWins).second, 2), usual, kDecayOfSpread);
    }
    const auto [mean, ownSpread] = meanAndSpreadOf(games, countsWins());
    // Dividing by the spread lets small gains be learnt once the large ones have been. Where wins
    // count, a group whose games all win must not teach haste as loudly as the others teach care.
    const double usualSpread = countsWins() ? std::sqrt(usualVariances_[1]) : 0;
    const double spread = std::max(ownSpread, usualSpread);
    for (const TrialGame& game : games) {
      if (spread < kLeastSpread) break;
      for (const auto& [index, amount] : game.gradient)
        gradient_[index] += amount * (valueOf(game, countsWins()) - mean) / spread;
    }
    return mean;
  }

  PlayGraph& graph_;
  Strategy& strategy_;
  const SearchBudget& budget_;
  std::uint64_t lastWork_ = graph_.work() + kMaxWorkOfTraining;
  Generator generator_;
  /// Within a group: of the games' values, and of their wins.
  std::array<double, 2> usualVariances_{};
  std::map<std::size_t, double> gradient_;
  std::vector<double> meanSquares_;
};

}  // namespace

void train(GuidedStrategy& play, std::size_t maxGames, const SearchBudget& budget) {
  constexpr std::size_t kGamesPerUpdate = kGroupsPerUpdate * kGamesPerGroup;
  std::vector<double>& weights = play.strategy.weights();
  Trainer trainer(play, budget);
  const std::size_t gamesPerTest = std::min(kGamesPerTest, maxGames);
  double bestValue = trainer.test(gamesPerTest);
  std::vector<double> best = weights;
  // What was learnt under another relaxation is a start, and should not stop the exploring.
  for (double& weight : weights) weight /= 2;
  const double upper = play.graph.upperAt(play.graph.start());
  double leastGap = 2;
  std::size_t games = 0;
  // While few games are won there is little to learn from, and a gain can take long to begin.
  const auto patience = [&] {
    return bestValue < upper / 4 ? kMaxEpochsIfPatient : kMaxEpochsWithoutGain;
  };
  const auto mayGoOn = [&] { return games < maxGames && !trainer.isSpent(); };
  for (int epochsWithoutGain = 0; epochsWithoutGain < patience() && mayGoOn();) {
    // Large steps find a good route, and small ones keep the luck of the dice from undoing it.
    const double rate = kLearningRate / (1 + (static_cast<double>(games) / kGamesToHalveRate));
    double gap = upper;
    for (std::size_t update = 0; update < kUpdatesPerEpoch && mayGoOn(); ++update) {
      if (play.graph.bytes() > play.bytesForPlay) play.graph.clear();
      gap -= trainer.update(rate) / kUpdatesPerEpoch;
      games += kGamesPerUpdate;
    }
    epochsWithoutGain = gap < leastGap * (1 - kLeastGain) ? 0 : epochsWithoutGain + 1;
    leastGap = std::min(leastGap, gap);
    const double value = trainer.test(gamesPerTest);
    if (value <= bestValue) continue;
    bestValue = value;
    best = weights;
  }
  play.strategy.setWeights(std::move(best));
}

}  // namespace ff::analysis
