#include "compiler/analysis/solve/strategy/TrialGame.h"

#include <algorithm>
#include <cmath>

namespace ff::analysis {
namespace {

// Past any of these, a game has stalled.
constexpr std::size_t kMaxTrialSteps = 20'000;
constexpr std::size_t kMaxWorkOfTrial = 50'000'000;
constexpr int kMaxVisitsToChoice = 40;

double fractionFrom(Generator& generator) {
  constexpr int kBits = std::numeric_limits<double>::digits;
  return std::ldexp(static_cast<double>(generator.next() >> (64 - kBits)), -kBits);
}

const Move& rolled(const Outlook& outlook, Generator& dice) {
  if (outlook.moves.size() == 1) return outlook.moves.front();
  double rest = fractionFrom(dice);
  for (const Move& move : outlook.moves) {
    rest -= move.weight;
    if (rest < 0) return move;
  }
  return outlook.moves.back();
}

const Strategy::Candidate& explored(std::span<const Strategy::Candidate> candidates,
                                    Generator& generator, TrialGame& game) {
  if (candidates.size() == 1) return candidates.front();
  const double highest = std::ranges::max(candidates, {}, &Strategy::Candidate::score).score;
  double total = 0;
  for (const Strategy::Candidate& each : candidates) total += std::exp(each.score - highest);
  double rest = fractionFrom(generator);
  const Strategy::Candidate* taken = &candidates.front();
  for (const Strategy::Candidate& each : candidates) {
    const double chance = std::exp(each.score - highest) / total;
    if (rest >= 0) taken = &each;
    rest -= chance;
    game.gradient.emplace_back(each.weight, -chance);
  }
  game.gradient.emplace_back(taken->weight, 1);
  return *taken;
}

void noteConcession(const Outlook& outlook, const Move& taken, TrialGame& game) {
  const double amount = outlook.upper - taken.upper;
  game.value -= amount;
  if (amount <= kLeastShortfall) return;
  const Move& best = *std::ranges::find(outlook.moves, outlook.upper, &Move::upper);
  game.shortfalls.push_back({best.to, amount, Shortfall::Kind::Concession});
}

/// Notes what would have changed the strategy's latest pick.
void noteVariations(const Strategy& strategy, const Strategy::Candidate& taken, TrialGame& game) {
  constexpr double kMargin = 0.05;
  const std::span candidates = strategy.latestCandidates();
  if (candidates.size() == 1) return;
  const double lowest = std::ranges::min(candidates, {}, &Strategy::Candidate::score).score;
  for (const Strategy::Candidate& each : candidates) {
    const double toChange = &each == &taken ? lowest - kMargin : taken.score + kMargin;
    game.variations.push_back({each.weight, toChange - each.score});
  }
}

/// One of the strategy's latest picks.
const Strategy::Candidate& picked(std::span<const Strategy::Candidate> picks,
                                  const Strategy& strategy, Generator& dice, bool notesVariations,
                                  TrialGame& game) {
  const Strategy::Candidate& taken = picks[dice.below(picks.size())];
  if (notesVariations) noteVariations(strategy, taken, game);
  return taken;
}

}  // namespace

TrialGame playTrial(PlayGraph& graph, Strategy& strategy, Position from, Generator dice,
                    TrialOptions options) {
  const auto [exploring, notesVariations] = options;
  TrialGame game{graph.upperAt(from)};
  OptionCounts counts;
  // Each stay in a region has dice of its own. Games with one seed then have the same luck in a
  // fight, whichever way they came to it, and differ only by their choices.
  const std::uint64_t seed = dice.next();
  absl::flat_hash_map<RegionId, std::uint32_t> stays;
  // By what the guides know of a choice, since a game can drift for ever in what they do not.
  using Known = std::pair<std::uint32_t, NodeId>;
  absl::flat_hash_map<std::pair<Known, Known>, int> visits;
  const std::size_t lastGuide = graph.guides().size() - 1;
  const std::uint64_t lastWork = graph.work() + kMaxWorkOfTrial;
  Outlook outlook;
  for (Move move{.to = from, .upper = game.value}; move.upper > 0; ++game.steps) {
    const Position at = move.to;
    game.positions.push_back(at);
    graph.lookAhead(at, outlook);
    if (game.steps == kMaxTrialSteps || graph.work() > lastWork ||
        (outlook.isChoice &&
         ++visits[{graph.relaxed(at, 0), graph.relaxed(at, lastGuide)}] > kMaxVisitsToChoice)) {
      game.shortfalls.push_back({at, move.upper, Shortfall::Kind::Stall});
      game.value -= move.upper;
      break;
    }
    const double shortfall = move.upper - outlook.upper;
    if (shortfall > kLeastShortfall) game.shortfalls.push_back({at, shortfall});
    game.value -= shortfall;
    game.isWon = outlook.moves.empty() && outlook.upper > 0;
    if (outlook.moves.empty()) break;

    if (outlook.isChoice) {
      const std::span candidates = exploring != nullptr
                                       ? strategy.candidatesAt(graph, at, outlook, counts)
                                       : strategy.picksAt(graph, at, outlook, counts);
      const Strategy::Candidate& taken =
          exploring != nullptr ? explored(candidates, *exploring, game)
                               : picked(candidates, strategy, dice, notesVariations, game);
      Strategy::count(taken, counts);
      move = outlook.moves[taken.move];
      noteConcession(outlook, move, game);
    } else {
      move = rolled(outlook, dice);
    }
    if (graph.controlOf(at).role != ControlState::Role::Leaving) continue;
    const RegionId next = graph.regionOf(move.to);
    dice = Generator(seed + (std::uint64_t{next} << 32) + stays[next]++);
    if (!graph.canReturn(graph.regionOf(at), next)) counts.clear();
  }
  return game;
}

}  // namespace ff::analysis
