#include "compiler/analysis/solve/review/ReviewGames.h"

#include "compiler/analysis/playtest/RandomReader.h"
#include "compiler/analysis/solve/review/ChoiceCosts.h"
#include "compiler/analysis/solve/review/NeedsFinder.h"
#include "compiler/analysis/solve/review/Obstacles.h"

namespace ff::analysis {
namespace {

// The review ends at the first of these limits that it meets.
constexpr std::size_t kMaxReviewedGames = 1'000;
constexpr std::size_t kMaxReviewedStops = 400'000;
constexpr std::size_t kMaxBytesForReview = 24 * kMebibyte;
constexpr std::size_t kMaxStopsOfReviewedGame = 20'000;
constexpr std::int64_t kReviewedStepLimit = 1'000'000;
constexpr std::chrono::milliseconds kGraceForReview{50};

class Reviewer {
 public:
  Reviewer(const AnalysisInput& input, Exploration& whole, const Goal& goal, GuidedStrategy* best)
      : goal_(goal),
        best_(best),
        game_(input.book, {.stepLimit = kReviewedStepLimit, .opening = input.opening}),
        needs_(input.book, whole, goal),
        variety_(input.book, whole.reduction()) {
    game_.skipRolls(true);
    if (best == nullptr) return;
    reader_.emplace(input.book, *best);
    costs_.emplace(input.book, best->graph);
  }

  void playGames(const SearchBudget& budget) try {
    BudgetWatch watch(budget, kGraceForReview);
    const std::size_t maxBytes = bytesOfGraph() + kMaxBytesForReview;
    const auto mayGoOn = [&] { return stops_ < kMaxReviewedStops && bytesOfGraph() < maxBytes; };
    for (std::size_t game = 0; game < kMaxReviewedGames && mayGoOn(); ++game) play(game, watch);
  } catch (const BudgetSpent&) {  // NOLINT(bugprone-empty-catch): what the games showed stands.
  }

  void addTo(Solution& solution, const SearchBudget& budget) {
    Review& review = solution.review;
    if (!solution.haveBoundsMet() && review.obstacles.empty())
      review.obstacles = variety_.result(best_ != nullptr ? best_->tooCostly : std::set<Slot>());
    // Without a known win, a bound above 0 says nothing of what a choice costs.
    if (!costs_ || (!hasWon_ && solution.chance.low == 0)) return;
    review.choices = costs_->result(budget);
    review.needs = needs_.result(solution, best_->gates, seen_, budget);
  }

 private:
  std::size_t bytesOfGraph() const { return best_ != nullptr ? best_->graph.bytes() : 0; }

  void play(std::size_t number, BudgetWatch& watch) {
    constexpr std::size_t kWorkPerStop = 100;
    playtest::RandomReader random(1, number);
    game_.restart(random.gameSeed());
    if (reader_) reader_->beginGame(number);
    const std::size_t lastStop = stops_ + kMaxStopsOfReviewedGame;
    for (bool goesOn = true; goesOn && ++stops_ < lastStop;) {
      watch.spend(kWorkPerStop);
      const Signal signal = game_.run();
      if (isNarration(signal) && signal != Signal::Section) continue;
      needs_.note(game_);
      if (signal == Signal::Section) variety_.note(game_);
      if (isNarration(signal)) continue;
      goesOn = signal < Signal::Finished;
      if (goesOn && (!reader_ || signal == Signal::AskText)) {
        random.answer(game_, [](const MenuEntry& /*picked*/) {});
      } else if (goesOn) {
        goesOn = answerWell();
      }
    }
    const State& end = game_.state();
    const bool isWon = end.signal == Signal::Finished && goal_.isMetBy(end.outcome, end.section);
    needs_.endGame(isWon);
    hasWon_ |= isWon;
  }

  /// False if the game can no longer be won.
  bool answerWell() {
    Word answer = reader_->answerTo(game_);
    if (const std::optional<Position> at = reader_->position()) {
      if (reader_->outlook().upper == 0) return false;
      if (!best_->graph.regionAt(*at).isDiceLoop) seen_.add(best_->graph, *at);
      if (game_.state().signal == Signal::Menu)
        answer = costs_->note(game_, *at, reader_->outlook()).value_or(answer);
    }
    return game_.choose(answer) || game_.answer(answer);
  }

  const Goal& goal_;
  GuidedStrategy* best_;
  Machine game_;
  std::optional<StrategyReader> reader_;
  std::optional<ChoiceCosts> costs_;
  NeedsFinder needs_;
  VarietyTally variety_;
  SeenValues seen_;
  std::size_t stops_ = 0;
  bool hasWon_ = false;
};

}  // namespace

void reviewGames(const AnalysisInput& input, Exploration& whole, const Goal& goal,
                 GuidedStrategy* best, const SearchBudget& budget, Solution& solution) {
  constexpr double kShareForGames = 0.5;
  Reviewer reviewer(input, whole, goal, best);
  reviewer.playGames(budget.withShareOfTime(kShareForGames));
  reviewer.addTo(solution, budget);
}

}  // namespace ff::analysis
