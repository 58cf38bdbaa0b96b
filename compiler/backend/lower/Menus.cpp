// A menu is its offers, one question, and then the bodies of its choices.

#include <algorithm>

#include "compiler/backend/lower/Statements.h"

namespace ff::backend {

using namespace model;

namespace {

bool canBeTestedTwice(const Choice& choice) {
  const auto isPure = [](const std::optional<Expr>& expr) { return !expr || !expr->hasEffects; };
  const std::optional<Loop>& loop = choice.loop;
  return choice.canBeHidden() && isPure(choice.condition) &&
         (!loop || (!loop->first.hasEffects && isPure(loop->last)));
}

}  // namespace

void StatementLowerer::lower(const Menu& menu, bool isLast) {
  const Label top = code_.label();
  const Label skipped = code_.label();
  const Label done = code_.label();

  code_.at(menu.choices.front().range);
  expressions_.runDeferredWhens([&](Label past) { jumpIfAllHidden(menu, past); });
  code_.place(top);
  std::vector<Offered> offers;
  offers.reserve(menu.choices.size());
  for (const Choice& choice : menu.choices) offers.push_back(offer(choice));
  code_.at(menu.choices.front().range);
  expressions_.firePendingWhens();
  const bool canBeSkipped = menu.canBeSkipped();
  if (canBeSkipped) code_.emit(Opcode::SkipIfNoChoice, skipped);
  askReader(top);

  for (std::size_t index = 0; index < offers.size(); ++index) {
    const Choice& choice = menu.choices[index];
    const auto& [body, iteration] = offers[index];
    code_.place(body);
    code_.at(choice.range);
    if (iteration) setLoopVariable(*iteration, program_.support().carried);
    if (choice.once) code_.copy(program_.storageOf(*choice.once), ir::constant(1));
    lower(choice.body, isLast);
    code_.jump(done);
  }

  code_.place(skipped);
  if (canBeSkipped && isLast && mustLeaveItself()) {
    code_.at(menu.choices.front().range);
    expressions_.fail("every choice in this menu is hidden, and nothing follows it");
  }
  code_.place(done);
}

/// A choice counts as shown if finding out would have an effect.
void StatementLowerer::jumpIfAllHidden(const Menu& menu, Label target) {
  if (!std::ranges::all_of(menu.choices, canBeTestedTwice)) return;
  const FunctionBuilder::Scope scope(code_);
  const Label isShown = code_.label();
  for (const Choice& choice : menu.choices) {
    const Label past = code_.label();
    if (choice.once)
      code_.emit(Opcode::JumpIfNotEqual, program_.storageOf(*choice.once), ir::constant(0), past);
    const auto iteration = choice.loop ? std::optional(beginIteration(*choice.loop)) : std::nullopt;
    if (choice.condition) {
      expressions_.jumpIf(*choice.condition, true, isShown);
    } else {
      code_.jump(isShown);
    }
    if (iteration) endIteration(*iteration);
    code_.place(past);
  }
  code_.jump(target);
  code_.place(isShown);
}

StatementLowerer::Offered StatementLowerer::offer(const Choice& choice) {
  Offered offered{code_.label()};
  const Label past = code_.label();
  code_.at(choice.range);
  if (choice.once)
    code_.emit(Opcode::JumpIfNotEqual, program_.storageOf(*choice.once), ir::constant(0), past);
  if (choice.loop) offered.iteration = beginIteration(*choice.loop);
  const std::optional<Iteration>& iteration = offered.iteration;
  {
    const FunctionBuilder::Scope scope(code_);
    if (choice.condition)
      expressions_.jumpIf(*choice.condition, false, iteration ? iteration->next : past);
    const Operand isEnabled = choice.need ? expressions_.snapshot(*choice.need) : ir::constant(1);
    expressions_.write(choice.label);
    code_.emit(Opcode::Offer, offered.body, ir::constant(choice.key), isEnabled,
               iteration ? iteration->cursor : ir::constant(0));
  }
  expressions_.leavePendingUnsettled();
  if (iteration) endIteration(*iteration);
  if (choice.canBeHidden()) code_.place(past);
  return offered;
}

void StatementLowerer::askReader(Label showAgain) {
  const RuntimeSupport& support = program_.support();
  const bool hasActions = isSection() && !book_.actions.empty();
  if (hasActions) code_.call(support.offerActions);
  code_.emit(Opcode::Choose, support.carried);
  if (hasActions) code_.call(support.runAction);
  code_.jump(showAgain);
}

}  // namespace ff::backend
