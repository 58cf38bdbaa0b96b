#include "compiler/tools/operations/Solve.h"

#include "compiler/analysis/flow/StoryGraph.h"
#include "compiler/frontend/import/Importer.h"
#include "compiler/publish/paper/Playable.h"
#include "compiler/tools/operations/SourcePaths.h"
#include "runtime/input/OpeningNames.h"

namespace ff::operations {
namespace {

analysis::Goal goalOf(const Book& book, const std::vector<std::string>& names,
                      std::span<const paper::SectionId> owners) {
  if (names.empty()) return analysis::Goal(book);
  const OpeningNames known = sectionNamesOf(book);
  std::vector<Word> sections;
  sections.reserve(names.size());
  for (const std::string& name : names) sections.push_back(static_cast<Word>(known.find(name) + 1));
  for (Word piece = 1; piece <= std::ssize(owners); ++piece) {
    const auto owner = static_cast<Word>(owners[piece - 1] + 1);
    if (owner != piece && std::ranges::count(sections, owner) > 0) sections.push_back(piece);
  }
  return analysis::Goal(std::move(sections));
}

/// Takes back each "never" that logic which is not translated could make false.
void allowForMissingLogic(analysis::Solution& solution) {
  const auto isNever = [](double chance) { return chance <= analysis::kPrecision; };
  if (isNever(solution.chance.high)) {
    throw std::invalid_argument(
        "it is undecided whether the goal can be reached, since that may rest on logic which is "
        "not translated; write that logic by hand after `ffc convert`");
  }
  solution.lacksLogic = true;
  const auto reopen = [&](analysis::ChanceBounds& chance) {
    if (isNever(chance.high)) chance = analysis::kUnknownChance;
  };
  analysis::Review& review = solution.review;
  for (analysis::EndingOdds& row : review.endings) {
    reopen(row.odds.bounds);
    if (row.atRandom) reopen(row.atRandom->bounds);
  }
  for (analysis::OddsByStat& odds : solution.byStats) {
    for (analysis::OddsByStat::Row& row : odds.rows) reopen(row.chance);
  }
  std::erase_if(review.choices, [&](const analysis::CostlyChoice& choice) {
    return choice.isFatal || isNever(choice.after);
  });
  review.needs.reset();
}

/// `owners` is as in `paper::Playable`, or is empty.
SolveResult solveGame(SolveResult result, const model::Book& game, const Compilation& book,
                      std::span<const paper::SectionId> owners, const SolveRequest& request,
                      const Host& host) {
  const analysis::AnalysisInput input{result.bytecode, request.opening.resolve(result.bytecode),
                                      analysis::StoryGraph(game).storedSections()};
  const analysis::Goal goal = goalOf(result.bytecode, request.goals, owners);
  const auto onProgress = [&](double part) {
    host.onProgress({ProgressReport::Stage::Solving, part});
  };
  result.solution =
      analysis::solve(input, goal, {request.policy, budgetOf(request.limits, host), onProgress});
  if (book.lacksLogic()) allowForMissingLogic(result.solution);
  result.countsAnyEnd = goal.isAnyEnd();
  const auto locate = [&](analysis::BookLine& line) {
    line.file = pathOf(line.file, result.bytecode, book.sources());
  };
  for (analysis::CostlyChoice& choice : result.solution.review.choices) locate(choice.line);
  for (analysis::Obstacle& obstacle : result.solution.review.obstacles)
    std::ranges::for_each(obstacle.lines, locate);
  return result;
}

}  // namespace

SolveResult solve(const Compilation& book, const SolveRequest& request, const Host& host) {
  requirePlayable(book);
  if (book.importer() != nullptr && !book.importer()->hasRules) {
    throw std::invalid_argument(fmt::format(
        "`{}` has no rules to solve, since its fights and conditions are only prose; turn it into "
        "a .ff book with `ffc convert`, and write them as rules there",
        book.sources().files().front().path.string()));
  }
  return solveGame({book.playable()}, book.book(), book, {}, request, host);
}

SolveResult solveOnPaper(const PaperBook& paper, const SolveRequest& request, const Host& host) {
  paper::Playable game = paper::playableOf(paper.printing->edition, paper.book.sources());
  return solveGame({std::move(game.bytecode)}, game.book, paper.book, game.owners, request, host);
}

analysis::Policy policyNamed(std::string_view name) {
  return name == "best" ? analysis::Policy::Best : analysis::Policy::Random;
}

}  // namespace ff::operations
