#include "compiler/publish/paper/plan/Effects.h"

#include <algorithm>

#include "compiler/frontend/sema/Walk.h"
#include "compiler/frontend/source/Limits.h"
#include "compiler/frontend/source/Overloaded.h"
#include "compiler/publish/paper/plan/NotOnPaper.h"

namespace ff::paper {

using model::Op;

namespace {

Cell cellOfItem(const Expr& item) {
  return {model::kInventory, item.isConstant() ? item.value : Cell::kWhole};
}

void noteWrite(const Expr& place, Effects& effects) {
  if (const std::optional<Cell> cell = cellOf(place)) effects.writes.add(*cell);
}

}  // namespace

std::optional<Cell> cellOf(const Expr& place) {
  if (place.op == Op::Count || place.op == Op::Has) return cellOfItem(place.operands.front());
  if (place.op == Op::Variable) return Cell{static_cast<VariableId>(place.value)};
  if (!place.root()) return std::nullopt;
  const Expr& owner = place.operands.front();
  const bool isField = place.op == Op::Field && owner.op == Op::Variable;
  return isField ? Cell{static_cast<VariableId>(owner.value), place.value} : cellOf(owner);
}

bool Cells::touches(Cell cell) const {
  const auto first = all_.lower_bound({cell.variable, Cell::kWhole});
  if (first == all_.end() || first->variable != cell.variable) return false;
  return cell.part == Cell::kWhole || first->part == Cell::kWhole || all_.contains(cell);
}

bool Cells::touches(const Cells& others) const {
  return std::ranges::any_of(others.all_, [&](Cell cell) { return touches(cell); });
}

const Effects& EffectTable::ofCalling(RoutineId routine) {
  if (const auto found = known_.find(routine); found != known_.end()) return found->second;
  if (depth_ > kMaxNesting) {
    depth_ = 0;
    throw NotOnPaper{"procedures call one another too deeply here to be spelled out"};
  }
  ++depth_;
  Effects effects = of(book_.routines[routine].body);
  --depth_;

  const auto visiblePartOf = [&](const Cells& cells) {
    const std::vector<VariableId>& parameters = book_.routines[routine].parameters;
    Cells visible;
    for (const Cell cell : cells.all()) {
      const model::Variable& variable = book_.variables[cell.variable];
      if (variable.isGlobal() || (variable.kind == model::Variable::Kind::Reference &&
                                  std::ranges::count(parameters, cell.variable) > 0))
        visible.add(cell);
    }
    return visible;
  };
  effects.reads = visiblePartOf(effects.reads);
  effects.writes = visiblePartOf(effects.writes);
  return known_[routine] = std::move(effects);
}

Effects EffectTable::of(std::span<const model::Statement> statements) {
  Effects effects;
  const model::Walk walk{[&](const model::Statement& statement) { note(statement, effects); },
                         [&](const Expr& expr, const Expr* parent) {
                           if (parent == nullptr) note(expr, effects);
                         }};
  walk(statements);
  return effects;
}

Effects EffectTable::of(const Expr& expr) {
  Effects effects;
  note(expr, effects);
  return effects;
}

void EffectTable::note(const model::Statement& statement, Effects& effects) {
  using namespace model;
  const auto noteMenu = [&](const Menu& menu) {
    effects.asks = effects.hasMenu = true;
    for (const Choice& choice : menu.choices) {
      if (choice.once) effects.writes.add({*choice.once});
    }
  };
  const auto noteJump = [&](const Goto& jump) {
    effects.leaves = true;
    if (!jump.then && !jump.isReturn) return;
    for (const VariableId way : book_.waysBack) effects.writes.add({way});
  };
  const auto noteLoop = [&](const For& loop) {
    if (book_.variables[loop.loop.variable].kind == Variable::Kind::Reference)
      noteWrite(loop.loop.first, effects);
  };
  std::visit(
      Overloaded{[&](const Say& /*say*/) { effects.talks = true; }, noteMenu, noteLoop, noteJump,
                 [&](const OneOf<GotoAmong, Finish> auto&) { effects.leaves = true; },
                 [&](const Assign& assign) { noteWrite(assign.target, effects); },
                 [&](const While& /*loop*/) { effects.repeats = true; },
                 [&](const OneOf<Return, Break, Continue> auto&) { effects.skips = true; },
                 [](const OneOf<Let, Evaluate, If, Match, Broken> auto& /*other*/) {}},
      statement.node);
}

void EffectTable::note(const Expr& expr, Effects& effects) {
  using enum model::OpEffect;
  if (expr.op == Op::Field && expr.operands.front().op == Op::Variable)
    return effects.reads.add(*cellOf(expr));
  if (expr.isConstant() && expr.type == model::kSection && expr.value > 0)
    effects.sections.insert(expr.value - 1);

  switch (model::effectOf(expr.op)) {
    case None: effects.rolls |= expr.op == Op::Arena; break;
    case ReadsVariable: effects.reads.add(*cellOf(expr)); break;
    case ReadsInventory: effects.reads.add(cellOf(expr).value_or(Cell{model::kInventory})); break;
    case ReadsVisits: return effects.reads.add({model::kVisits});
    case Draws: noteWrite(expr.operands.front(), effects); [[fallthrough]];
    case Rolls: effects.rolls = true; break;
    case ChangesList: noteWrite(expr.operands.front(), effects); break;
    case ChangesInventory:
      effects.writes.add(cellOfItem(expr.operands.front()));
      effects.gives |= expr.op == Op::Give || expr.operands.front().op != Op::Variable;
      break;
    case Asks: effects.asks = true; break;
    case Calls: noteCall(expr, effects); break;
  }
  for (const Expr& operand : expr.operands) note(operand, effects);
}

/// What the callee does through a `ref` is done to its argument.
void EffectTable::noteCall(const Expr& call, Effects& effects) {
  const Effects& callee = ofCalling(call.value);
  const std::vector<VariableId>& parameters = book_.routines[call.value].parameters;
  for (const Cell cell : callee.reads.all()) {
    if (book_.variables[cell.variable].isGlobal()) effects.reads.add(cell);
  }
  for (const Cell cell : callee.writes.all()) {
    if (book_.variables[cell.variable].isGlobal()) effects.writes.add(cell);
    for (const Expr& part : call.operands) {
      if (parameters[part.value] != cell.variable) continue;
      const Expr& place = part.operands.back();
      if (place.op == Op::Variable) {
        effects.writes.add({static_cast<VariableId>(place.value), cell.part});
      } else {
        noteWrite(place, effects);
      }
    }
  }
  effects.calls.insert(call.value);
  effects.calls.insert(callee.calls.begin(), callee.calls.end());
  effects.sections.insert(callee.sections.begin(), callee.sections.end());
  effects.rolls |= callee.rolls;
  effects.talks |= callee.talks;
  effects.asks |= callee.asks;
  effects.leaves |= callee.leaves;
  effects.gives |= callee.gives;
}

}  // namespace ff::paper
