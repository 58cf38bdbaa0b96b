#include "compiler/analysis/solve/strategy/LocalSearch.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "compiler/analysis/solve/strategy/TrialGame.h"

namespace ff::analysis {
namespace {

// A race.
constexpr std::size_t kGamesPerLap = 8;
constexpr std::size_t kLeastGamesToWin = 128;
constexpr std::size_t kMaxGamesOfRace = 1'500;
/// In standard errors. A good change that is turned down comes up again, but a bad one stays.
constexpr double kLeadToWin = 2.5;
constexpr double kLagToLose = 0.9;
constexpr double kLeastError = 1e-10;

// A climb.
constexpr int kMaxChangesAtOnce = 5;
constexpr int kMaxRacesWithoutGain = 200;
constexpr int kMaxRacesAfterKick = 100;

// A kick.
constexpr int kMaxKicksWithoutGain = 25;
constexpr int kTriesForKick = 30;
constexpr std::uint64_t kGamesToJudgeKick = 8;
/// So that raising another option does not at once undo it.
constexpr double kStrengthOfKick = 3;

/// For a book whose every step is slow.
constexpr std::size_t kMaxWorkOfSearch = 2'000'000'000;

using Weights = std::vector<double>;

class LocalSearch {
 public:
  LocalSearch(GuidedStrategy& play, std::size_t maxGames, const SearchBudget& budget)
      : play_(play), budget_(budget), gamesLeft_(maxGames), generator_(play.strategy.nextSeed()) {}

  void run() {
    Contender best{play_.strategy.weights()};
    climb(best, kMaxRacesWithoutGain);
    for (int kicks = 0; kicks < kMaxKicksWithoutGain && !isSpent(); ++kicks) {
      std::optional<Variant> kicked = kick(best.weights);
      if (!kicked) continue;
      Contender rival{std::move(kicked->weights)};
      climb(rival, kMaxRacesAfterKick, kicked->first);
      if (race(best, rival.weights) != Result::Better) continue;
      best = {std::move(rival.weights)};
      climb(best, kMaxRacesWithoutGain);
      kicks = 0;
    }
    play_.strategy.setWeights(best.weights);
  }

 private:
  enum class Result : std::uint8_t { Worse, AsGood, Better };
  struct Score {
    double value = 0;
    std::ptrdiff_t steps = 0;
  };
  struct Contender {
    Weights weights;
    /// It has dice of its own, so that no run of luck favours one change after another.
    std::uint64_t firstSeed = 0;
    absl::flat_hash_map<std::uint64_t, Score> scores;
  };
  struct Variant {
    Weights weights;
    /// The weight that was changed first.
    std::size_t first = 0;
  };
  struct Tour {
    std::set<RegionId> regions;
    double value = 0;
  };

  bool isSpent() const {
    return gamesLeft_ == 0 || budget_.isSpent() || play_.graph.work() > lastWork_;
  }

  /// The weights grow if the game meets new options.
  TrialGame playWith(Weights& weights, std::uint64_t seed, TrialOptions options = {}) {
    if (play_.graph.bytes() > play_.bytesForPlay) play_.graph.clear();
    gamesLeft_ -= std::min<std::size_t>(gamesLeft_, 1);
    play_.strategy.setWeights(std::move(weights));
    TrialGame game =
        playTrial(play_.graph, play_.strategy, play_.graph.start(), Generator(seed), options);
    weights = std::move(play_.strategy.weights());
    return game;
  }

  Score scoreOf(Weights& weights, std::uint64_t seed) {
    const TrialGame game = playWith(weights, seed);
    return {game.value, static_cast<std::ptrdiff_t>(game.steps)};
  }

  /// Plays both with the same dice, until one is clearly ahead. If they win the same games, the
  /// rival must be no slower.
  Result race(Contender& holder, Weights& rival) {
    constexpr std::uint64_t kSeeds = 2 * kMaxGamesOfRace;
    if (holder.scores.empty()) holder.firstSeed = generator_.next();
    const std::uint64_t start = generator_.below(kSeeds);
    Score lead;
    double squares = 0;
    for (std::size_t games = 1; games <= kMaxGamesOfRace && !isSpent(); ++games) {
      const std::uint64_t seed = holder.firstSeed + ((start + games) % kSeeds);
      const auto [held, isNew] = holder.scores.try_emplace(seed);
      if (isNew) held->second = scoreOf(holder.weights, seed);
      const Score score = scoreOf(rival, seed);
      lead.value += score.value - held->second.value;
      lead.steps += held->second.steps - score.steps;
      squares += std::pow(score.value - held->second.value, 2);
      if (games % kGamesPerLap != 0) continue;
      const double error = std::max(std::sqrt(squares), kLeastError);
      if (lead.value < -kLagToLose * error) break;
      if (games < kLeastGamesToWin) continue;
      if (error == kLeastError) return lead.steps >= 0 ? Result::AsGood : Result::Worse;
      if (lead.value > kLeadToWin * error) return Result::Better;
    }
    return Result::Worse;
  }

  /// An option that comes up in every round of a fight is as likely as any other.
  Variation oneOf(std::span<const Variation> variations) {
    std::map<std::size_t, std::vector<double>> amounts;
    for (const auto& [weight, amount] : variations) amounts[weight].push_back(amount);
    const auto place = static_cast<std::ptrdiff_t>(generator_.below(amounts.size()));
    const auto& [weight, choices] = *std::next(amounts.begin(), place);
    return {weight, choices[generator_.below(choices.size())]};
  }

  /// A thing that is fetched pays only if it is then used. So a change is mostly followed by taking
  /// the options that it has opened.
  Variant vary(Weights weights, std::optional<std::size_t> fixed) {
    Variant variant{std::move(weights)};
    const std::uint64_t seed = generator_.next();
    std::set<std::size_t> known;
    for (int changes = 0; changes < kMaxChangesAtOnce; ++changes) {
      std::vector<Variation> all =
          playWith(variant.weights, seed, {.notesVariations = true}).variations;
      std::erase_if(all, [&](const Variation& each) { return each.weight == fixed; });
      std::vector<Variation> opened;
      for (const Variation& each : all) {
        if (changes == 0) known.insert(each.weight);
        if (each.amount > 0 && !known.contains(each.weight)) opened.push_back(each);
      }
      const bool followsUp = !opened.empty() && generator_.below(4) > 0;
      if (all.empty() || (changes > 0 && !followsUp && generator_.below(3) > 0)) break;
      const auto [weight, amount] = oneOf(followsUp ? opened : all);
      variant.weights[weight] += amount;
      if (changes == 0) variant.first = weight;
    }
    return variant;
  }

  void climb(Contender& holder, int patience, std::optional<std::size_t> fixed = std::nullopt) {
    for (int races = 0; races < patience && !isSpent(); ++races) {
      Weights rival = vary(holder.weights, fixed).weights;
      const Result result = race(holder, rival);
      if (result == Result::Worse) continue;
      holder.weights = std::move(rival);
      if (result == Result::AsGood) continue;
      holder.scores.clear();
      races = 0;
    }
  }

  Tour tourOf(Weights& weights) {
    Tour tour;
    for (std::uint64_t seed = 0; seed < kGamesToJudgeKick; ++seed) {
      const TrialGame game = playWith(weights, seed);
      tour.value += game.value;
      for (const Position at : game.positions) tour.regions.insert(play_.graph.regionOf(at));
    }
    return tour;
  }

  /// A variant that sees a new part of the book and is not hopeless, if it finds one. It prefers
  /// those that have been tried least.
  std::optional<Variant> kick(Weights& weights) {
    const Tour usual = tourOf(weights);
    for (int tries = 0; tries < kTriesForKick && !isSpent(); ++tries) {
      Variant variant = vary(weights, std::nullopt);
      if (10 * kicks_[variant.first] > tries) continue;
      const Tour tour = tourOf(variant.weights);
      if (std::ranges::includes(usual.regions, tour.regions) || tour.value <= usual.value / 4)
        continue;
      ++kicks_[variant.first];
      variant.weights[variant.first] += kStrengthOfKick;
      return variant;
    }
    return std::nullopt;
  }

  GuidedStrategy& play_;
  const SearchBudget& budget_;
  std::size_t gamesLeft_;
  std::uint64_t lastWork_ = play_.graph.work() + kMaxWorkOfSearch;
  Generator generator_;
  /// By weight: how many kicks have begun with it.
  std::map<std::size_t, int> kicks_;
};

}  // namespace

void searchLocally(GuidedStrategy& play, std::size_t maxGames, const SearchBudget& budget) {
  LocalSearch(play, maxGames, budget).run();
}

}  // namespace ff::analysis
