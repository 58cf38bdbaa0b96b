#include "compiler/analysis/playtest/simulator/Simulator.h"

#include "compiler/analysis/playtest/RandomReader.h"

namespace ff::playtest {
namespace {

constexpr std::size_t kCacheLineBytes = 64;
constexpr std::size_t kLineWords = kCacheLineBytes / sizeof(Word);
constexpr std::size_t kMaxBytesOfRows = 3 * kMebibyte;
/// More save hardly any time, unless there are more blocks than this for them to scatter over.
constexpr std::size_t kEnoughLanes = 1024;
/// So many games run through a block together, which keeps their rows in the nearest cache.
constexpr std::size_t kGamesAtATime = 128;
/// Fewer games than this do not go round a loop by themselves, but wait for the next sweep's,
/// unless they are all that are left.
constexpr std::size_t kLeastLooping = 12;
/// Fewer than this wait at a shared procedure for those that call it from elsewhere.
constexpr std::size_t kLeastCalling = 32;

/// An odd number of cache lines, so that the rows do not compete for the same few.
std::size_t rowLengthFor(const TranslatedCode& code) {
  return ((code.rowLength + kLineWords - 1) / kLineWords | 1) * kLineWords;
}

SimulatorState stateFor(const Book& book, const TranslatedCode& code, const Options& options,
                        std::size_t wantedLanes) {
  const std::size_t room = kMaxBytesOfRows / sizeof(Word) / rowLengthFor(code);
  const auto enough = std::clamp(code.blocks.size(), kEnoughLanes, SimulatorState::kMaxLanes);
  const auto lanes = std::max<std::size_t>(std::min({wantedLanes, room, enough}), 1);
  return {.book = book,
          .code = code,
          .lanes = lanes,
          // Each answer takes a step.
          .maxAnswers = static_cast<Word>(std::min<Count>(options.maxAnswers, kMaxChargedSteps)),
          .state = {.slots = code.image, .dice = Dice(0), .texts = code.texts},
          .queues = Queues(code.blocks.size(), lanes),
          // NOLINTNEXTLINE(modernize-avoid-c-arrays)
          .entries = std::make_unique_for_overwrite<SimulatorState::Entry[]>(
              lanes * SimulatorState::kMaxEntries),
          .stops = std::vector<SimulatorState::Stop>(lanes),
          .gamesThatEntered = std::vector<Count>(code.entries.size()),
          .offersTaken = std::vector<std::uint8_t>(code.offers.size())};
}

}  // namespace

Simulator::Simulator(const Book& book, const TranslatedCode& code, const Options& options,
                     std::size_t lanes)
    : seed_(options.seed), sim_(stateFor(book, code, options, lanes)), runs_(sim_.lanes) {
  const std::size_t rowLength = rowLengthFor(code);
  std::vector<Word>& memory = sim_.state.slots;
  memory.resize(code.image.size() + kLineWords + sim_.lanes * rowLength);
  Word* rows = memory.data() + code.image.size();
  while (reinterpret_cast<std::uintptr_t>(rows) % kCacheLineBytes != 0) ++rows;
  for (std::size_t lane = 0; lane < sim_.lanes; ++lane)
    idle_.emplace_back(rows + lane * rowLength)[Game::Lane] = static_cast<Word>(lane);
}

void Simulator::start(Count run, std::int64_t stepLimit) {
  const Game game = idle_.back();
  idle_.pop_back();
  const Word lane = game[Game::Lane];
  std::fill(&game[Game::StepsLeft], game.row() + sim_.code.zeroedLength, 0);
  game[Game::Lane] = lane;
  runOf(game) = run;

  const RandomReader reader(seed_, run);
  game.keep(Game::Dice, Generator(reader.gameSeed()));
  game.keep(Game::Picks, reader.picks());
  game[Game::StepsLeft] = static_cast<Word>(std::min<std::int64_t>(stepLimit, kMaxChargedSteps));
  game[Game::AnswersLeft] = sim_.maxAnswers;
  sim_.queues.push(0, game);
}

std::span<const Simulator::Result> Simulator::sweep() {
  const TranslatedCode& code = sim_.code;
  const BlockId end = code.levels.back().end;
  for (BlockId id = 0; (id = sim_.queues.firstInUse(id, end)) < end;) {
    const TranslatedCode::Extent level = code.levels[code.blocks[id].level];
    sweep(level);
    while (sweepProcedures(kLeastCalling)) sweep(level);
    id = level.end;
  }
  for (const TranslatedCode::Extent procedure : code.procedures) sweep(procedure);
  return collectStops();
}

bool Simulator::sweepProcedures(std::size_t leastGames) {
  bool hasSwept = false;
  for (const TranslatedCode::Extent procedure : sim_.code.procedures) {
    if (sim_.queues.sizeOf(procedure.begin) < leastGames) continue;
    sweep(procedure);
    hasSwept = true;
  }
  return hasSwept;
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

    // A loop is played out before the sweep goes on, so that games stay together.
    id = block.loopTop != 0 && areEnoughAt(block.loopTop) ? block.loopTop : id + 1;
  }
}

bool Simulator::areEnoughAt(BlockId loopTop) const {
  const std::size_t playing = sim_.lanes - idle_.size() - sim_.stopped;
  return playing > 0 && sim_.queues.sizeOf(loopTop) >= std::min(playing, kLeastLooping);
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
      for (const Game game : games) sim_.stops[sim_.stopped++] = {game};
    });
  }
  return collectStops();
}

std::span<const Simulator::Result> Simulator::collectStops() {
  results_.clear();
  for (const auto [game, reason, outcome] : std::span(sim_.stops).first(sim_.stopped)) {
    results_.push_back(
        {runOf(game), reason, outcome, game[Game::Section],
         static_cast<Count>(game[Game::SectionsEntered]),
         static_cast<Count>(sim_.maxAnswers - std::max(game[Game::AnswersLeft], 0))});
    idle_.push_back(game);
    if (reason != StopReason::GaveUp) continue;
    for (std::size_t section = 0; const VisitMark mark : sim_.code.visitMarks)
      sim_.gamesThatEntered[section++] -= mark.isSetIn(game) ? 1 : 0;
  }
  sim_.stopped = 0;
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
