#include "compiler/analysis/playtest/optimiser/Optimiser.h"

#include "compiler/analysis/playtest/optimiser/Branches.h"
#include "compiler/analysis/playtest/optimiser/DeadCode.h"
#include "compiler/analysis/playtest/optimiser/Guards.h"
#include "compiler/analysis/playtest/optimiser/LoopUnrolling.h"
#include "compiler/analysis/playtest/optimiser/Lowering.h"
#include "compiler/analysis/playtest/optimiser/Menus.h"
#include "compiler/analysis/playtest/optimiser/Propagation.h"
#include "compiler/analysis/playtest/optimiser/Tables.h"

namespace ff::playtest {
namespace {

/// Each pass makes work for the others. Stopping early costs only speed.
constexpr int kRounds = 5;
/// By then a loop holds only what it needs.
constexpr int kRoundOfUnrolling = 1;
/// What one instruction costs to optimise, once calls are inlined.
constexpr double kStepsPerInstruction = 400;

void simplifyGraph(Program& program, Graph& graph) {
  tidyBranches(graph);
  propagateCopies(program, graph);
  orderBlocks(graph);
}

/// Most graphs of a large book are as simple as can be after the first round, and are left alone.
void simplify(Program& program, analysis::ReductionBudget& budget) {
  SlotSet readBeforeWritten(0);
  for (int round = 0; round < kRounds; ++round) {
    for (const std::uint32_t id : program.order) {
      Graph& graph = program.graphs[id];
      budget.spend(graph.size());
      if (program.hasChanged[id]) simplifyGraph(program, graph);
      if (round != kRoundOfUnrolling || !unrollLoops(program, graph)) continue;
      simplifyGraph(program, graph);
      program.hasChanged[id] = true;
    }
    readBeforeWritten = removeDeadCode(program);
    shareFixedSlots(program, readBeforeWritten);
    if (round >= kRoundOfUnrolling && std::ranges::count(program.hasChanged, true) == 0) break;
  }
  program.lastingSlots.add(readBeforeWritten);
}

void fuse(Program& program, analysis::ReductionBudget& budget) {
  for (const std::uint32_t id : program.order) {
    Graph& graph = program.graphs[id];
    budget.spend(graph.size());
    fuseMenus(program, graph);
    tidyBranches(graph);
    dropClampsBeforeEndings(graph);
    if (writeGuards(program, graph)) orderBlocks(graph);
  }
}

}  // namespace

double costOfOptimising(const InliningPlan& plan) { return kStepsPerInstruction * plan.size; }

std::optional<Program> optimise(const Book& book, const Opening& opening, const InliningPlan& plan,
                                const analysis::SearchBudget& budget) try {
  if (book.data().slot_count() > kMaxOptimisedSlots) return std::nullopt;
  analysis::ReductionBudget reductionBudget(budget);
  Program program = lower(analysis::Bytecode(book), opening, plan.shared, reductionBudget);
  simplify(program, reductionBudget);
  fuse(program, reductionBudget);
  return program;
} catch (const analysis::BudgetSpent&) {
  return std::nullopt;
} catch (const analysis::ReductionFailed&) {
  return std::nullopt;
}

}  // namespace ff::playtest
