#include "compiler/analysis/solve/Sampling.h"

#include <algorithm>

#include "compiler/analysis/playtest/Findings.h"
#include "compiler/analysis/playtest/RandomReader.h"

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
      : goal_(goal),
        reader_(reader),
        game_(input.book, {.stepLimit = kSampledStepLimit, .opening = input.opening}) {
    for (const format::Variable* variable : *input.book.data().variables()) {
      const format::Type& type = input.book.type(variable->type());
      if (hasTable(input.book, *variable) && type.kind() != format::TypeKind::Text)
        stats_.push_back({variable});
    }
  }

  void run(std::size_t maxGames, const SearchBudget& budget) try {
    const std::size_t games =
        std::min(std::max(budget.states / kStatesPerSampledGame, kLeastSampledGames), maxGames);
    BudgetWatch watch(budget, kGraceForSampling);
    while (all_.games < games && work_ < games * kWorkPerSampledGame) play(watch);
  } catch (const BudgetSpent&) {  // NOLINT(bugprone-empty-catch): the finished games stand.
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

  void play(BudgetWatch& watch) {
    playtest::RandomReader random(kSeedOfSample, all_.games);
    game_.restart(random.gameSeed());
    playtest::Reader& reader = reader_ != nullptr ? *reader_ : random;
    reader.beginGame(all_.games);
    std::vector<Word> starts;
    for (std::size_t answers = 0; answers < kMaxSampledAnswers;) {
      // Only a narrated game stops where a section begins.
      const Signal signal = game_.state().section == 0 ? game_.run() : game_.runTextFree();
      if (signal == Signal::Section) {
        for (const Stat& stat : stats_)
          starts.push_back(game_.state().slots[stat.variable->slot()]);
      }
      if (isNarration(signal)) continue;
      const auto work = kWorkPerSampledAnswer +
                        static_cast<std::size_t>(kSampledStepLimit - game_.state().stepsLeft);
      work_ += work;
      watch.spend(work);
      if (signal >= Signal::Finished) break;
      ++answers;
      reader.answer(game_, [](const MenuEntry& /*picked*/) {});
    }
    const State& end = game_.state();
    const WinCount count{
        end.signal == Signal::Finished && goal_.isMetBy(end.outcome, end.section) ? 1U : 0U, 1};
    all_.add(count);
    const Ending::Kind other =
        end.signal == Signal::Failed ? Ending::Kind::Error : Ending::Kind::Unfinished;
    ++endings_[end.signal == Signal::Finished ? Ending::of(end.outcome, end.section)
                                              : Ending{other, end.section}];
    for (std::size_t index = 0; index < starts.size(); ++index)
      stats_[index].byValue[starts[index]].add(count);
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

  const Goal& goal_;
  playtest::Reader* reader_;
  Machine game_;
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
