#include "compiler/analysis/solve/Solve.h"

#include "compiler/analysis/slice/Jobs.h"
#include "compiler/analysis/solve/ChanceSearch.h"
#include "compiler/analysis/solve/Sampling.h"
#include "compiler/analysis/solve/review/ReviewGames.h"
#include "compiler/analysis/solve/strategy/Evaluation.h"
#include "compiler/analysis/solve/strategy/StrategyReader.h"
#include "compiler/analysis/solve/strategy/Training.h"

namespace ff::analysis {
namespace {

// Each is a share of the time that is left.
constexpr double kShareForSearch = 0.85;
constexpr double kShareForReview = 0.25;
constexpr double kShareBeforeListing = 0.25;
constexpr double kShareForAnyEnding = 0.3;

/// With so many, an interval reaches less than half a point to either side.
constexpr std::size_t kGamesForChance = 100'000;
/// For the endings alone, of a book whose chance is known.
constexpr std::size_t kGamesForEndings = 2'000;
/// In a book with more, the endings are sampled.
constexpr std::size_t kMaxStatesForExactEndings = 300'000;

class Solver {
 public:
  Solver(const AnalysisInput& input, const SolveOptions& options, bool trustsCounters)
      : input_{input.book, input.opening, input.storedSections, true, trustsCounters},
        options_(options),
        budget_(options.budget),
        whole_(Exploration::begin(input_, budget_.withShareOfTime(kShareForSearch), nullptr,
                                  &failure_)) {
    if (whole_) search_.emplace(input_, *whole_);
  }

  Solution solve(const Goal& goal) {
    if (!whole_) return sampleAtRandom(goal);
    const std::vector<Word> ends = whole_->endsThatMeet(goal);
    const bool comparesEnds = goal.isAnyEnd() && ends.size() > 1;
    Solution solution = solveFor(
        goal, comparesEnds ? budget_.withShareOfTime(kShareForAnyEnding) : budget_, !comparesEnds);
    if (comparesEnds && options_.policy == Policy::Best) compareEnds(goal, ends, solution);
    solution.hasSeveralEnds = comparesEnds;
    return solution;
  }

  void withBestReader(const Goal& goal, const std::function<void(playtest::Reader*)>& use) {
    constexpr std::size_t kGamesToShorten = 2'000;
    const ChanceSearch::Result found =
        whole_ ? search_->run(goal, optionsWith(budget_, kShareForSearch)) : ChanceSearch::Result();
    if (!found.best) return use(nullptr);
    GuidedStrategy& best = *found.best;
    // Where all moves win, an untrained strategy dawdles.
    if (best.strategy.isUntrained()) train(best, kGamesToShorten, budget_);
    StrategyReader reader(input_.book, best);
    use(&reader);
  }

 private:
  SolveOptions optionsWith(const SearchBudget& budget, double shareOfTime) const {
    return {options_.policy, budget.withShareOfTime(shareOfTime), options_.onProgress};
  }

  Solution sampleAtRandom(const Goal& goal) {
    Solution solution;
    if (failure_ == ReductionFailure::Stopped) solution.uncertainty = uncertaintyOf(budget_);
    if (failure_ == ReductionFailure::OutOfMemory)
      solution.uncertainty = Solution::Uncertainty::OutOfMemory;
    addEstimates(input_, goal, nullptr, kGamesForChance, budget_, solution);
    return solution;
  }

  Solution solveFor(const Goal& goal, const SearchBudget& budget, bool wantsReview) {
    ChanceSearch::Result found = search_->run(goal, optionsWith(budget, kShareForSearch));
    describe(goal, found, budget.withShareOfTime(found.mayBeListed ? kShareBeforeListing : 1),
             wantsReview);
    if (!found.mayBeListed || budget.isSpent()) return std::move(found.solution);
    found.best.reset();
    ChanceSearch::Result listed = search_->listAll(goal, optionsWith(budget, kShareForSearch));
    if (listed.solution.haveBoundsMet()) describe(goal, listed, budget, wantsReview);
    // A search that has given up has no reason of its own.
    if (listed.solution.uncertainty == Solution::Uncertainty::TooLarge && !listed.best)
      listed.solution.uncertainty = Solution::Uncertainty::OutOfMemory;
    return combined(std::move(found.solution), std::move(listed.solution));
  }

  /// Adds the estimates and the review.
  void describe(const Goal& goal, ChanceSearch::Result& found, const SearchBudget& budget,
                bool wantsReview) {
    Solution& solution = found.solution;
    GuidedStrategy* best = found.best.get();
    const bool isRandom = options_.policy == Policy::Random;
    const bool wantsEndings = isRandom || (wantsReview && best != nullptr);
    if (wantsEndings && solution.review.endings.empty() && solution.haveBoundsMet() &&
        solution.states <= kMaxStatesForExactEndings)
      solution.review.endings = exactEndings(goal, best, solution.chance.low, budget);
    const bool lacksEndings = wantsEndings && solution.review.endings.empty();
    if (solution.haveBoundsMet() && lacksEndings && best != nullptr &&
        !best->graph.guides().front()->bounds().isOfRelaxation())
      return reviewAndSample(goal, *best, budget, solution);
    if (!solution.haveBoundsMet() || (wantsReview && best != nullptr))
      reviewGames(input_, *whole_, goal, best, budget.withShareOfTime(kShareForReview), solution);
    if (solution.haveBoundsMet() && !lacksEndings) return;
    std::optional<StrategyReader> reader;
    if (best != nullptr) reader.emplace(input_.book, *best);
    addEstimates(input_, goal, reader ? &*reader : nullptr,
                 solution.haveBoundsMet() && !isRandom ? kGamesForEndings : kGamesForChance, budget,
                 solution);
  }

  /// Where the book's states are listed, two readers can play at once without meeting.
  void reviewAndSample(const Goal& goal, GuidedStrategy& best, const SearchBudget& budget,
                       Solution& solution) {
    best.bytesForPlay /= 2;
    GuidedStrategy second(input_.book, *whole_, goal,
                          {std::make_shared<Guide>(*best.graph.guides().front())},
                          best.bytesForPlay);
    second.strategy = best.strategy;
    Solution sampled{solution.chance};
    runJobs(budget, 2, [&](const Job& job) {
      if (job.index == 0) {
        reviewGames(input_, *whole_, goal, &best, job.budget.withShareOfTime(kShareForReview),
                    solution);
        best.graph.clear();
      } else {
        StrategyReader reader(input_.book, second);
        addEstimates(input_, goal, &reader, kGamesForEndings, job.budget, sampled);
        second.graph.clear();
      }
    });
    solution.review.endings = std::move(sampled.review.endings);
  }

  /// None unless every game can be followed, and they win as often as they should. The games are
  /// random if `best` is null.
  std::vector<EndingOdds> exactEndings(const Goal& goal, GuidedStrategy* best, double chance,
                                       const SearchBudget& budget) {
    SearchBudget small = budget.withShareOfTime(kShareForReview);
    small.states = kMaxStatesForExactEndings;
    std::optional<PlayGraph> unguided;
    if (best == nullptr) unguided.emplace(input_.book, *whole_, goal, PlayGraph::Guides());
    const Evaluation games(best != nullptr ? best->graph : *unguided,
                           best != nullptr ? &best->strategy : nullptr, small);
    return games.lower() >= chance - kPrecision ? games.endings() : std::vector<EndingOdds>();
  }

  /// In a book with no `win`, the best play depends on the ending that the reader is after.
  void compareEnds(const Goal& anyEnd, std::span<const Word> ends, Solution& solution) {
    Solution atRandom;
    atRandom.review.endings = exactEndings(anyEnd, nullptr, 0, budget_);
    const bool isExact = !atRandom.review.endings.empty();
    if (!isExact) {
      addEstimates(input_, anyEnd, nullptr, kGamesForChance,
                   budget_.withShareOfTime(kShareForReview), atRandom);
    }
    const Odds never = isExact ? Odds{{0, 0}} : Odds{kUnknownChance, noneOf(atRandom)};

    solution.review.endings.clear();
    for (std::size_t index = 0; index < ends.size(); ++index) {
      EndingOdds& row = solution.review.endings.emplace_back(
          EndingOdds{{Ending::Kind::End, ends[index]}, {}, never});
      const auto random =
          std::ranges::find(atRandom.review.endings, row.ending, &EndingOdds::ending);
      if (random != atRandom.review.endings.end()) row.atRandom = random->odds;
      if (budget_.isSpent()) continue;
      const double share = 1 / static_cast<double>(ends.size() - index);
      const Solution best = solveFor(Goal({ends[index]}), budget_.withShareOfTime(share), false);
      row.odds = {best.chance, best.estimate};
    }
  }

  static std::optional<Estimate> noneOf(const Solution& sampled) {
    if (!sampled.estimate) return std::nullopt;
    return estimateOf(0, sampled.estimate->games);
  }

  const AnalysisInput input_;
  const SolveOptions& options_;
  const SearchBudget& budget_;
  /// Why `whole_` is null, if it is.
  ReductionFailure failure_ = ReductionFailure::TooLarge;
  std::unique_ptr<Exploration> whole_;
  std::optional<ChanceSearch> search_;
};

/// Counters are followed only if they have to be, since that can make the states endless.
auto withSolver(const AnalysisInput& input, const SolveOptions& options, auto use) {
  try {
    return use(Solver(input, options, true));
  } catch (const CountersInDoubt&) {
    return use(Solver(input, options, false));
  }
}

}  // namespace

Solution solve(const AnalysisInput& input, const Goal& goal, const SolveOptions& options) {
  return withSolver(input, options, [&](Solver solver) { return solver.solve(goal); });
}

void withBestReader(const AnalysisInput& input, const Goal& goal, const SearchBudget& budget,
                    const std::function<void(playtest::Reader*)>& use) {
  const SolveOptions options{.budget = budget};
  withSolver(input, options, [&](Solver solver) { solver.withBestReader(goal, use); });
}

}  // namespace ff::analysis
