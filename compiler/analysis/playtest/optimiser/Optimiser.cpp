#include "compiler/analysis/playtest/optimiser/Optimiser.h"

#include "compiler/analysis/playtest/optimiser/Branches.h"
#include "compiler/analysis/playtest/optimiser/DeadCode.h"
#include "compiler/analysis/playtest/optimiser/Fusion.h"
#include "compiler/analysis/playtest/optimiser/LoopUnrolling.h"
#include "compiler/analysis/playtest/optimiser/Lowering.h"
#include "compiler/analysis/playtest/optimiser/Propagation.h"
#include "compiler/analysis/playtest/optimiser/Tables.h"

namespace ff::playtest {
namespace {

/// Each pass makes work for the others. Stopping early costs only speed.
constexpr int kRounds = 4;
/// By then a loop holds only what it needs.
constexpr int kRoundOfUnrolling = 1;
/// What one instruction costs to optimise, once calls are inlined.
constexpr double kStepsPerInstruction = 1'500;

void simplifyGraph(Program& program, Graph& graph) {
  tidyBranches(graph);
  propagateCopies(program, graph);
  orderBlocks(graph);
}

void simplify(Program& program, analysis::ReductionBudget& budget) {
  const auto forEachGraph = [&](auto pass) {
    for (const std::uint32_t id : program.order) {
      budget.spend(program.graphs[id].size());
      pass(program.graphs[id]);
    }
  };
  forEachGraph(tidyBranches);
  for (int round = 0; round < kRounds; ++round) {
    shareFixedSlots(program, removeDeadCode(program));
    forEachGraph([&](Graph& graph) {
      simplifyGraph(program, graph);
      if (round == kRoundOfUnrolling && unrollLoops(program, graph)) simplifyGraph(program, graph);
    });
  }
  forEachGraph([&](Graph& graph) { fuseOffers(program, graph); });
  program.zeroedSlots = removeDeadCode(program).hull();
  forEachGraph([&](Graph& graph) {
    tidyBranches(graph);
    writeGuards(graph);
    orderBlocks(graph);
  });
}

}  // namespace

double costOfOptimising(const InliningPlan& plan) { return kStepsPerInstruction * plan.size; }

std::optional<Program> optimise(const Book& book, const Opening& opening, const InliningPlan& plan,
                                const analysis::SearchBudget& budget) try {
  if (book.data().slot_count() > kMaxOptimisedSlots) return std::nullopt;
  analysis::ReductionBudget reductionBudget(budget);
  Program program = lower(analysis::Bytecode(book), opening, plan.shared, reductionBudget);
  simplify(program, reductionBudget);
  return program;
} catch (const analysis::BudgetSpent&) {
  return std::nullopt;
} catch (const analysis::ReductionFailed&) {
  return std::nullopt;
}

}  // namespace ff::playtest
