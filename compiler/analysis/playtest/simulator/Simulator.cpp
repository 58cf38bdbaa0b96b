#include "compiler/analysis/playtest/simulator/Simulator.h"

#include "compiler/analysis/playtest/RandomReader.h"

namespace ff::playtest {
namespace {

constexpr std::size_t kCacheLineBytes = 64;
constexpr std::size_t kLineWords = kCacheLineBytes / sizeof(Word);
constexpr std::size_t kMaxBytesOfRows = 3 * kMebibyte;
/// So many games run through a block together, which keeps their rows in the nearest cache.
constexpr std::size_t kGamesAtATime = 128;
/// Fewer games than this do not go round a loop by themselves, but wait for the next sweep's.
constexpr std::size_t kLeastLooping = 4;
/// Fewer than this wait at a shared procedure for those that call it from elsewhere.
constexpr std::size_t kLeastCalling = 32;

/// An odd number of cache lines, so that the rows do not compete for the same few.
std::size_t rowLengthFor(const TranslatedCode& code) {
  return ((code.rowLength + kLineWords - 1) / kLineWords | 1) * kLineWords;
}

SimulatorState stateFor(const Book& book, const TranslatedCode& code, const Options& options,
                        std::size_t wantedLanes) {
  const std::size_t room = kMaxBytesOfRows / sizeof(Word) / rowLengthFor(code);
  const auto lanes =
      std::clamp<std::size_t>(std::min(wantedLanes, room), 1, SimulatorState::kMaxLanes);
  return {.book = book,
          .code = code,
          .lanes = lanes,
          // Each answer takes a step.
          .maxAnswers = static_cast<Word>(std::min<Count>(options.maxAnswers, kMaxChargedSteps)),
          .state = {.slots = code.image, .dice = Dice(0), .texts = code.texts},
          .queues = Queues(code.blocks.size(), lanes),
          // NOLINTNEXTLINE(modernize-avoid-c-arrays)
          .entries = std::make_unique_for_overwrite<SimulatorState::Entry[]>(
              code.offers.size() + SimulatorState::kMaxLanes * SimulatorState::kMaxEntries),
          .gamesThatEntered = std::vector<Count>(code.graphs.size()),
          .offersTaken = std::vector<std::uint8_t>(code.offers.size())};
}

}  // namespace

Simulator::Simulator(const Book& book, const TranslatedCode& code, const Options& options,
                     std::size_t lanes)
    : seed_(options.seed), sim_(stateFor(book, code, options, lanes)), runs_(sim_.lanes) {
  const std::size_t rowLength = rowLengthFor(code);
  for (Word offer = 0; offer < std::ssize(code.offers); ++offer) sim_.entries[offer] = {offer, 0};
  std::vector<Word>& memory = sim_.state.slots;
  memory.resize(code.image.size() + kLineWords + sim_.lanes * rowLength);
  Word* rows = memory.data() + code.image.size();
  while (reinterpret_cast<std::uintptr_t>(rows) % kCacheLineBytes != 0) ++rows;
  for (std::size_t lane = 0; lane < sim_.lanes; ++lane)
    idle_.emplace_back(rows + lane * rowLength)[Game::Menu] =
        static_cast<Word>(code.offers.size() + lane);
}

void Simulator::start(Count run, std::int64_t stepLimit) {
  const Game game = idle_.back();
  idle_.pop_back();
  const Word menu = game[Game::Menu];
  std::fill(&game[Game::StepsLeft], game.row() + sim_.code.zeroedLength, 0);
  game[Game::Menu] = menu;
  runOf(game) = run;

  const RandomReader reader(seed_, run);
  game.keep(Game::Dice, Generator(reader.gameSeed()));
  game.keep(Game::Picks, reader.picks());
  game[Game::StepsLeft] = static_cast<Word>(std::min<std::int64_t>(stepLimit, kMaxChargedSteps));
  game[Game::AnswersLeft] = sim_.maxAnswers;
  sim_.queues.push(0, game);
}

std::span<const Simulator::Result> Simulator::sweep() {
  sweep({0, static_cast<BlockId>(sim_.code.blocks.size())});
  return collectStops();
}

void Simulator::sweep(TranslatedCode::Extent extent) {
  Queues& queues = sim_.queues;
  for (BlockId id = extent.begin; (id = queues.firstInUse(id, extent.end)) < extent.end;) {
    const TranslatedCode::Block& block = sim_.code.blocks[id];
    sim_.graph = block.graph;
    sim_.successors = sim_.code.successors.data() + block.firstSuccessor;
    queues.drain(id, [&](std::span<Game> games) {
      for (std::size_t first = 0; first < games.size(); first += kGamesAtATime)
        run(sim_.code.stepsOf(id),
            games.subspan(first, std::min(kGamesAtATime, games.size() - first)));
    });

    // A call or a loop is played out before the sweep goes on, so that games stay together.
    const TranslatedCode::Extent callee = sim_.code.graphs[block.callee];
    if (block.callee != 0 && queues.sizeOf(callee.begin) >= kLeastCalling) sweep(callee);
    const bool loops = block.loopTop != 0 && queues.sizeOf(block.loopTop) >= kLeastLooping;
    id = loops ? block.loopTop : id + 1;
  }
}

std::size_t Simulator::run(std::span<const Step> steps, std::span<Game> games) {
  std::array<Game, kGamesAtATime> selection;
  for (auto step = steps.begin(); step != steps.end(); step += 1 + step->guarded) {
    sim_.selection = selection.data();
    const std::size_t count = step->routine(sim_, *step, games);
    if (step->guarded == 0) {
      games = games.first(count);
    } else if (count > 0 &&
               run({step + 1, step->guarded}, std::span(selection).first(count)) < count) {
      const auto hasStopped = [](Game game) { return game[Game::StepsLeft] < 0; };
      games = {games.begin(), std::ranges::remove_if(games, hasStopped).begin()};
    }
  }
  return games.size();
}

std::span<const Simulator::Result> Simulator::giveUpAll() {
  const auto end = static_cast<BlockId>(sim_.code.blocks.size());
  for (BlockId block = 0; (block = sim_.queues.firstInUse(block, end)) < end;) {
    sim_.queues.drain(block, [&](std::span<Game> games) {
      for (const Game game : games) sim_.stops.push_back({game});
    });
  }
  return collectStops();
}

std::span<const Simulator::Result> Simulator::collectStops() {
  results_.clear();
  for (const auto [game, reason, outcome] : sim_.stops) {
    results_.push_back(
        {runOf(game), reason, outcome, game[Game::Section],
         static_cast<Count>(game[Game::SectionsEntered]),
         static_cast<Count>(sim_.maxAnswers - std::max(game[Game::AnswersLeft], 0))});
    idle_.push_back(game);
    if (reason != StopReason::GaveUp) continue;
    for (std::size_t entered = 1; entered < sim_.gamesThatEntered.size(); ++entered)
      sim_.gamesThatEntered[entered] -= VisitFlag(entered).isSetIn(game) ? 1 : 0;
  }
  sim_.stops.clear();
  return results_;
}

void Simulator::moveCountsTo(Tally& tally) {
  for (std::size_t section = 1; section < tally.sections.size(); ++section)
    tally.sections[section].entered += std::exchange(sim_.gamesThatEntered[section], 0);
  for (std::size_t number = 0; const Offer& offer : sim_.code.offers) {
    if (std::exchange(sim_.offersTaken[number++], 0) == 0) continue;
    if (offer.isAction) {
      tally.noteAction(offer.origin);
    } else {
      tally.noteChoice(offer.origin);
    }
  }
}

}  // namespace ff::playtest
