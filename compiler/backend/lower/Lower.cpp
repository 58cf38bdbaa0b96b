#include "compiler/backend/lower/Lower.h"

#include <algorithm>

#include "compiler/backend/ir/Prune.h"
#include "compiler/backend/lower/RuntimeSupport.h"
#include "compiler/backend/lower/Statements.h"

namespace ff {

using namespace backend;

namespace {

/// Each `when` has its own copy of all that it calls, which could otherwise grow as a square.
constexpr std::size_t kMaxWhenInstructions = 4'000'000;

std::size_t sizeOf(const ir::Function& function) {
  std::size_t size = 0;
  for (const ir::Block& block : function.blocks) size += block.instructions.size();
  return size;
}

/// False if the `when`s have used up their `budget`.
bool lowerPending(ProgramBuilder& builder, std::size_t& budget) {
  while (const Instance* instance = builder.takePending()) {
    StatementLowerer(builder, *instance).lowerRoutine();
    if (instance->context < kInFirstWhen) continue;
    const std::size_t size = sizeOf(builder.program().functions[instance->function]);
    if (size > budget) return false;
    budget -= size;
  }
  return true;
}

/// A procedure that nothing calls is lowered too, so that its paths can be linted.
bool lowerRoutines(ProgramBuilder& builder, std::span<const model::RoutineId> calledElsewhere) {
  const model::Book& book = builder.book();
  ir::FunctionId function = ir::kStart;
  for (const model::Section& section : book.sections) {
    const Instance instance{section.routine, kInStory, ++function};
    StatementLowerer(builder, instance).lowerRoutine();
  }
  for (const model::RoutineId id : calledElsewhere) builder.instanceOf(id, kInStory);
  std::size_t budget = kMaxWhenInstructions;
  if (!lowerPending(builder, budget)) return false;
  for (model::RoutineId id = 0; id < book.routines.size(); ++id) {
    const model::Routine& routine = book.routines[id];
    if (routine.kind == model::Routine::Kind::Procedure && !routine.isInLibrary &&
        !builder.hasInstance(id)) {
      builder.instanceOf(id, kInStory);
    }
  }
  return lowerPending(builder, budget);
}

void reportLargeState(const model::Book& book, Diagnostics& diagnostics) {
  const auto slotsOf = [&](const model::Variable& variable) {
    return book.types[variable.type].slots;
  };
  const model::Variable& largest = *std::ranges::max_element(book.variables, {}, slotsOf);
  diagnostics.report(Code::Limit, largest.range,
                     "a game's variables, with the copies that are made of them, can take at most "
                     "16 MiB; make this one, the largest, smaller");
}

}  // namespace

ir::Program lower(const model::Book& book, Diagnostics& diagnostics,
                  std::span<const model::RoutineId> calledElsewhere) {
  ir::Program program;
  ProgramBuilder builder(book, program);
  buildRuntimeSupport(builder);
  if (!lowerRoutines(builder, calledElsewhere)) {
    diagnostics.report(Code::Limit, book.whens.front().condition.range,
                       "the `when` blocks call too much code between them; merge some, or let "
                       "them jump to sections");
    return {.isDamaged = true};
  }
  buildWhenRunners(builder);
  prune(program);
  if (stateSlotsOf(program) > kMaxStateSlots) reportLargeState(book, diagnostics);
  return program;
}

}  // namespace ff
