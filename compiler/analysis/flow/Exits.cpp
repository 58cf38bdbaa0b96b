#include "compiler/analysis/flow/Exits.h"

#include <algorithm>
#include <utility>

#include "compiler/analysis/flow/PostOrder.h"
#include "compiler/frontend/sema/Walk.h"
#include "compiler/frontend/source/Overloaded.h"

namespace ff::analysis {
namespace {

using namespace model;

using Choices = std::vector<std::string>;
/// The choices that have led to a line, or nothing if play cannot get there.
using ChoicesSoFar = std::optional<Choices>;

void addChoices(Choices& into, const Choices& more) {
  for (const std::string& choice : more) {
    if (into.size() < kMaxChoicesOfJump && std::ranges::count(into, choice) == 0)
      into.push_back(choice);
  }
}

void merge(ChoicesSoFar& into, const ChoicesSoFar& other) {
  if (!other) return;
  if (!into) into.emplace();
  addChoices(*into, *other);
}

/// Each comes after those that it calls.
std::vector<std::uint32_t> calleesFirst(const model::Book& book) {
  // Node 0 calls every routine, and routine n is node n + 1.
  std::vector<std::vector<RoutineId>> calls(book.routines.size() + 1);
  for (RoutineId node = 1; node < calls.size(); ++node) {
    calls.front().push_back(node);
    Walk{.onExpr = [&](const Expr& expr, const Expr* /*parent*/) {
      if (expr.op == Op::Call) calls[node].push_back(expr.value + 1);
    }}(book.routines[node - 1].body);
  }
  std::vector<std::uint32_t> order = postOrder(
      calls.size(), [&](std::uint32_t node) -> auto& { return calls[node]; },
      [](std::uint32_t /*node*/) {});
  order.pop_back();
  for (std::uint32_t& node : order) --node;
  return order;
}

class ExitFinder {
 public:
  ExitFinder(const model::Book& book, const SectionValues& values, const std::vector<Exits>& known,
             RoutineId routine)
      : book_(book), values_(values), known_(known), routine_(routine) {}

  Exits find() {
    const Routine& routine = book_.routines[routine_];
    if (follow(routine.body, {})) exits_.returns = true;
    // A book may stage a fight a round at a time, by handing its foe to a library.
    const auto isRef = [&](VariableId id) {
      return book_.variables[id].kind == Variable::Kind::Reference;
    };
    exits_.fights |=
        routine.isInLibrary && exits_.rolls && std::ranges::any_of(routine.parameters, isRef);
    return std::move(exits_);
  }

 private:
  ChoicesSoFar follow(const Block& block, Choices choices) {
    for (const Statement& statement : block) {
      const Statement* outer = std::exchange(statement_, &statement);
      ChoicesSoFar next =
          std::visit([&](const auto& node) { return step(node, choices); }, statement.node);
      statement_ = outer;
      if (!next) return next;
      choices = std::move(*next);
    }
    return choices;
  }

  ChoicesSoFar step(const Goto& jump, const Choices& choices) {
    evaluate(choices, jump.section);
    addJumps(jump.section, {.isComputed = !jump.section.isConstant(), .choices = choices});
    return std::nullopt;
  }

  ChoicesSoFar step(const GotoAmong& jump, const Choices& choices) {
    evaluate(choices, jump.number.value);
    for (const GotoAmong::Target& target : jump.targets)
      addJumps(target.section, {.isComputed = true, .isByNumber = true, .choices = choices});
    if (const auto* otherwise = std::get_if<Expr>(&jump.otherwise)) {
      evaluate(choices, *otherwise);
      addJumps(*otherwise, {.isComputed = true, .choices = choices});
    }
    return std::nullopt;
  }

  ChoicesSoFar step(const Finish& finish, const Choices& choices) {
    evaluate(choices, finish.summary);
    exits_.endings.insert(finish.outcome);
    return std::nullopt;
  }

  ChoicesSoFar step(const Return& leave, const Choices& choices) {
    evaluate(choices, leave.value);
    exits_.returns = true;
    return std::nullopt;
  }

  ChoicesSoFar step(const Menu& menu, const Choices& choices) {
    ChoicesSoFar after = menu.canBeSkipped() ? ChoicesSoFar(choices) : ChoicesSoFar();
    for (const Choice& choice : menu.choices) {
      if (choice.loop) evaluate(choices, *choice.loop);
      evaluate(choices, choice.condition, choice.need, choice.label);
      merge(after, follow(choice.body, {wordsOf(choice.label)}));
    }
    return after;
  }

  ChoicesSoFar step(const If& chain, const Choices& choices) {
    ChoicesSoFar after;
    for (const Branch& branch : chain.branches) {
      const std::optional<Expr>& condition = branch.condition;
      if (condition && condition->isConstant() && condition->value == 0) continue;
      evaluate(choices, condition);
      merge(after, follow(branch.body, choices));
      if (!condition || condition->isConstant()) return after;
    }
    merge(after, choices);
    return after;
  }

  /// Play never skips a `match`, since a value that fits no arm is an error.
  ChoicesSoFar step(const Match& match, const Choices& choices) {
    evaluate(choices, match.subject.value);
    ChoicesSoFar after;
    for (const Arm& arm : match.arms) {
      for (const Expr& each : arm.cases) evaluate(choices, each);
      merge(after, follow(arm.body, choices));
      if (arm.cases.empty()) break;
    }
    return after;
  }

  ChoicesSoFar step(const While& loop, const Choices& choices) {
    const bool hadRolled = std::exchange(exits_.rolls, false);
    evaluate(choices, loop.condition);
    follow(loop.body, choices);
    exits_.fights |= exits_.rolls;
    exits_.rolls |= hadRolled;
    return choices;
  }

  ChoicesSoFar step(const For& loop, const Choices& choices) {
    evaluate(choices, loop.loop);
    follow(loop.body, choices);
    return choices;
  }

  ChoicesSoFar step(const Evaluate& statement, const Choices& choices) {
    const Expr& expr = statement.expression;
    evaluate(choices, expr);
    const bool stops = expr.op == Op::Fail || (expr.op == Op::Call && !known_[expr.value].returns);
    return stops ? ChoicesSoFar() : ChoicesSoFar(choices);
  }

  ChoicesSoFar step(const Say& say, const Choices& choices) { return evaluate(choices, say.text); }
  ChoicesSoFar step(const Let& let, const Choices& choices) { return evaluate(choices, let.value); }
  ChoicesSoFar step(const Assign& assign, const Choices& choices) {
    return evaluate(choices, assign.target, assign.value);
  }

  static ChoicesSoFar step(const OneOf<Break, Continue> auto& /*leave*/,
                           const Choices& /*choices*/) {
    return std::nullopt;
  }

  /// A line with an error may have been meant to go on.
  static ChoicesSoFar step(const Broken& /*broken*/, const Choices& choices) { return choices; }

  ChoicesSoFar evaluate(const Choices& choices, const auto&... parts) {
    const Walk walk{.onExpr = [&](const Expr& expr, const Expr* /*parent*/) {
      exits_.rolls |= expr.op == Op::Roll;
      exits_.fights |= expr.op == Op::Arena;
      if (expr.op == Op::Call) addCall(expr, choices);
    }};
    (walk(parts), ...);
    return choices;
  }

  void addCall(const Expr& call, const Choices& choices) {
    const Routine& callee = book_.routines[call.value];
    const Exits& exits = known_[call.value];
    exits_.rolls |= exits.rolls;
    exits_.fights |= exits.fights;
    // A death that a library's rules may deal out is no ending that the author wrote.
    if (!callee.isInLibrary || !exits.returns)
      exits_.endings.insert(exits.endings.begin(), exits.endings.end());

    for (const auto& [origin, inner] : exits.jumps) {
      JumpInfo info{inner.isComputed, inner.isByNumber,
                    inner.choices.empty() ? choices : inner.choices};
      const std::optional<Expr> passed = passedFor(origin, call);
      if (!passed) {
        // A call with an error may have left the parameter out.
        if (origin.kind == Origin::Kind::Section || book_.variables[origin.id].isGlobal())
          addJump(origin, info);
        continue;
      }
      if (callee.isInLibrary && origin.kind == Origin::Kind::Variable)
        info.choices = {book_.variables[origin.id].name};
      addJumps(*passed, info);
    }
  }

  /// What a call gives for its callee's parameter, or for its `here`.
  std::optional<Expr> passedFor(Origin origin, const Expr& call) const {
    if (origin.kind == Origin::Kind::Here) return Expr{.op = Op::HereSection, .type = kSection};
    for (const Expr& argument : call.operands) {
      const VariableId parameter = book_.routines[call.value].parameters[argument.value];
      if (origin == Origin{Origin::Kind::Variable, parameter}) return argument;
    }
    return std::nullopt;
  }

  void addJumps(const Expr& section, const JumpInfo& info) {
    for (const Origin origin : values_.trace(section, routine_)) addJump(origin, info);
  }

  void addJump(Origin origin, const JumpInfo& info) {
    JumpInfo& all = exits_.jumps.try_emplace(origin, info).first->second;
    all.isComputed &= info.isComputed;
    all.isByNumber |= info.isByNumber;
    addChoices(all.choices, info.choices);
    if (all.statements.empty() || all.statements.back() != statement_)
      all.statements.push_back(statement_);
  }

  std::string wordsOf(const Text& label) const {
    std::string words;
    for (const TextPart& part : label) {
      const auto* slice = std::get_if<StringSlice>(&part.content);
      words += slice != nullptr ? book_.string(*slice) : "…";
    }
    return words;
  }

  const model::Book& book_;
  const SectionValues& values_;
  const std::vector<Exits>& known_;
  RoutineId routine_;
  Exits exits_{.returns = false};
  /// The innermost one that is being followed.
  const Statement* statement_ = nullptr;
};

}  // namespace

std::vector<Exits> exitsOf(const model::Book& book, const SectionValues& values) {
  std::vector<Exits> all(book.routines.size());
  for (const RoutineId routine : calleesFirst(book))
    all[routine] = ExitFinder(book, values, all, routine).find();
  return all;
}

}  // namespace ff::analysis
