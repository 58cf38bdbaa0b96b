#include "compiler/analysis/solve/Sampling.h"

#include <algorithm>

#include "compiler/analysis/playtest/Findings.h"
#include "compiler/analysis/playtest/RandomReader.h"
#include "compiler/analysis/slice/Jobs.h"

namespace ff::analysis {
namespace {

/// No game that shaped a strategy has these dice.
constexpr std::uint64_t kSeedOfSample = 2;
/// A small budget of states stands for a wish to be quick.
constexpr std::size_t kStatesPerSampledGame = 100;
constexpr std::size_t kLeastSampledGames = 1'000;
/// A game that goes past either of these counts as lost.
constexpr std::size_t kMaxSampledAnswers = 10'000;
constexpr std::int64_t kSampledStepLimit = 5'000'000;
/// The work for each game that is planned, so that endless games cut the sample short.
constexpr std::size_t kWorkPerSampledGame = 50'000;
constexpr std::size_t kWorkPerSampledAnswer = 100;
constexpr std::size_t kMaxSampledRows = 200;
constexpr std::size_t kSampledGamesPerJob = 500;
constexpr std::chrono::milliseconds kGraceForSampling{150};

struct WinCount {
  std::uint64_t won = 0;
  std::uint64_t games = 0;

  void add(WinCount more) { *this = {won + more.won, games + more.games}; }
  Estimate estimate() const { return estimateOf(won, games); }
};

class Sampler {
 public:
  Sampler(const AnalysisInput& input, const Goal& goal, playtest::Reader* reader)
      : input_(input), goal_(goal), reader_(reader) {
    for (const format::Variable* variable : *input.book.data().variables()) {
      const format::Type& type = input.book.type(variable->type());
      if (hasTable(input.book, *variable) && type.kind() != format::TypeKind::Text)
        stats_.push_back({variable});
    }
  }

  /// Threads play batches of games ahead, and those are counted in order.
  void run(std::size_t maxGames, const SearchBudget& budget) {
    const std::size_t games =
        std::min(std::max(budget.states / kStatesPerSampledGame, kLeastSampledGames), maxGames);
    const std::uint64_t maxWork = std::uint64_t{games} * kWorkPerSampledGame;
    SearchBudget patient = budget.withGrace(kGraceForSampling);
    // The one reader cannot play two games at once.
    if (reader_ != nullptr) patient.threads = {};
    const std::size_t mostAhead = (2 * workersFor(patient, games)) - 1;
    std::deque<std::vector<Game>> batches;
    JobQueue queue(patient);
    for (std::size_t first = 0; all_.games < games; batches.pop_front()) {
      for (; first < games && queue.size() < mostAhead; first += kSampledGamesPerJob) {
        const std::size_t end = std::min(first + kSampledGamesPerJob, games);
        queue.push([=, this, work = maxWork - work_, &batch = batches.emplace_back()](
                       const Job& job) { playBatch(first, end, work, job.budget, batch); });
      }
      queue.pop();
      for (const Game& game : batches.front()) {
        count(game);
        if (work_ >= maxWork) return;
      }
      if (batches.front().size() < kSampledGamesPerJob) return;
    }
  }

  void addTo(Solution& solution) const {
    if (all_.games == 0) return;
    if (solution.review.endings.empty()) {
      for (const auto& [ending, count] : endings_)
        solution.review.endings.push_back({ending, {.estimate = estimateOf(count, all_.games)}});
    }
    if (solution.haveBoundsMet()) return;
    solution.estimate = all_.estimate();
    const bool hasTables = !solution.byStats.empty();
    for (const Stat& stat : stats_) {
      if (!hasTables && stat.byValue.size() > 1 && stat.byValue.size() <= kMaxSampledRows)
        solution.byStats.push_back(tableOf(stat));
      const auto table = std::ranges::find(solution.byStats, stat.variable, &OddsByStat::stat);
      if (table == solution.byStats.end()) continue;
      for (OddsByStat::Row& row : table->rows) row.estimate = estimateFor(stat, row);
    }
    if (!hasTables) solution.routeStats.clear();
  }

 private:
  struct Stat {
    const format::Variable* variable = nullptr;
    std::map<Word, WinCount> byValue;
  };

  struct Game {
    Ending ending;
    bool isWon = false;
    /// The values of the stats as its first section began, if it got so far.
    std::vector<Word> starts;
    std::uint64_t work = 0;
  };

  void playBatch(std::size_t first, std::size_t end, std::uint64_t maxWork,
                 const SearchBudget& budget, std::vector<Game>& batch) const try {
    Machine machine(input_.book, {.stepLimit = kSampledStepLimit, .opening = input_.opening});
    BudgetWatch watch(budget);
    std::uint64_t work = 0;
    for (std::size_t number = first; number < end && work < maxWork; ++number)
      work += batch.emplace_back(play(number, machine, watch)).work;
  } catch (const BudgetSpent&) {  // NOLINT(bugprone-empty-catch): the finished games stand.
  }

  Game play(std::size_t number, Machine& machine, BudgetWatch& watch) const {
    playtest::RandomReader random(kSeedOfSample, number);
    machine.restart(random.gameSeed());
    playtest::Reader& reader = reader_ != nullptr ? *reader_ : random;
    reader.beginGame(number);
    Game game;
    for (std::size_t answers = 0; answers < kMaxSampledAnswers;) {
      // Only a narrated game stops where a section begins.
      const Signal signal = machine.state().section == 0 ? machine.run() : machine.runTextFree();
      if (signal == Signal::Section) {
        for (const Stat& stat : stats_)
          game.starts.push_back(machine.state().slots[stat.variable->slot()]);
      }
      if (isNarration(signal)) continue;
      const auto work = kWorkPerSampledAnswer +
                        static_cast<std::size_t>(kSampledStepLimit - machine.state().stepsLeft);
      game.work += work;
      watch.spend(work);
      if (signal >= Signal::Finished) break;
      ++answers;
      reader.answer(machine, [](const MenuEntry& /*picked*/) {});
    }
    const State& end = machine.state();
    const Ending::Kind other =
        end.signal == Signal::Failed ? Ending::Kind::Error : Ending::Kind::Unfinished;
    const bool isFinished = end.signal == Signal::Finished;
    game.ending = isFinished ? Ending::of(end.outcome, end.section) : Ending{other, end.section};
    game.isWon = isFinished && goal_.isMetBy(end.outcome, end.section);
    return game;
  }

  void count(const Game& game) {
    const WinCount one{game.isWon ? 1U : 0U, 1};
    all_.add(one);
    work_ += game.work;
    ++endings_[game.ending];
    for (std::size_t index = 0; index < game.starts.size(); ++index)
      stats_[index].byValue[game.starts[index]].add(one);
  }

  OddsByStat tableOf(const Stat& stat) const {
    OddsByStat table{stat.variable};
    for (const auto& [value, count] : stat.byValue) {
      const double share = static_cast<double>(count.games) / static_cast<double>(all_.games);
      table.rows.push_back({.value = value, .share = share, .chance = kUnknownChance});
    }
    return table;
  }

  static std::optional<Estimate> estimateFor(const Stat& stat, const OddsByStat::Row& row) {
    WinCount count;
    const auto end = row.orMore ? stat.byValue.end() : stat.byValue.upper_bound(row.value);
    for (auto each = stat.byValue.lower_bound(row.value); each != end; ++each)
      count.add(each->second);
    return count.games > 0 ? std::optional(count.estimate()) : std::nullopt;
  }

  const AnalysisInput& input_;
  const Goal& goal_;
  playtest::Reader* reader_;
  std::vector<Stat> stats_;
  WinCount all_;
  std::map<Ending, std::uint64_t> endings_;
  std::uint64_t work_ = 0;
};

}  // namespace

Estimate estimateOf(std::uint64_t count, std::uint64_t games) {
  constexpr double kStandardErrorsFor99 = 2.5758293035489004;
  const auto [low, high] = playtest::intervalOf(count, games, kStandardErrorsFor99);
  return {static_cast<double>(count) / static_cast<double>(games), low, high, games};
}

void addEstimates(const AnalysisInput& input, const Goal& goal, playtest::Reader* reader,
                  std::size_t games, const SearchBudget& budget, Solution& solution) {
  Sampler sampler(input, goal, reader);
  sampler.run(games, budget);
  sampler.addTo(solution);
}

}  // namespace ff::analysis
