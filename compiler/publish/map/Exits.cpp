#include "compiler/publish/map/Exits.h"

#include <algorithm>
#include <utility>

#include "compiler/analysis/flow/PostOrder.h"
#include "compiler/frontend/sema/Walk.h"

namespace ff::map {
namespace {

using namespace model;

using Choices = std::vector<std::string>;
/// The choices that have led to a line, or nothing if play cannot get there.
using ChoicesSoFar = std::optional<Choices>;

void addChoices(Choices& into, const Choices& more) {
  for (const std::string& choice : more) {
    if (into.size() < kMaxChoicesOfLink && std::ranges::count(into, choice) == 0)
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
  std::vector<std::uint32_t> order = analysis::postOrder(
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
      range_ = statement.range;
      ChoicesSoFar next =
          std::visit([&](const auto& node) { return step(node, choices); }, statement.node);
      if (!next) return next;
      choices = std::move(*next);
    }
    return choices;
  }

  ChoicesSoFar step(const Goto& jump, const Choices& choices) {
    evaluate(choices, jump.section);
    const JumpInfo info{!jump.section.isConstant() || range_ == among_, choices};
    for (const Origin origin : values_.trace(jump.section, routine_)) addJump(origin, info);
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
    const auto canBeHidden = [](const Choice& choice) {
      return choice.condition || choice.once || choice.loop;
    };
    ChoicesSoFar after =
        std::ranges::all_of(menu.choices, canBeHidden) ? ChoicesSoFar(choices) : ChoicesSoFar();
    for (const Choice& choice : menu.choices) {
      if (choice.loop) evaluate(choices, *choice.loop);
      evaluate(choices, choice.condition, choice.need, choice.label);
      merge(after, follow(choice.body, {wordsOf(choice.label)}));
    }
    return after;
  }

  ChoicesSoFar step(const If& chain, const Choices& choices) {
    if (isAmong(chain)) among_ = range_;
    ChoicesSoFar after;
    for (const Branch& branch : chain.branches) {
      const Expr& condition = branch.condition;
      if (condition.isConstant() && condition.value == 0) continue;
      evaluate(choices, condition);
      merge(after, follow(branch.body, choices));
      if (condition.isConstant()) return after;
    }
    merge(after, choices);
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

  /// `break`, `continue`, and a line with an error, which may have been meant to go on.
  template <typename Node>
  ChoicesSoFar step(const Node& /*node*/, const Choices& choices) {
    static_assert(std::is_empty_v<Node>);
    return std::is_same_v<Node, Broken> ? ChoicesSoFar(choices) : ChoicesSoFar();
  }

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
      JumpInfo info{inner.isComputed, inner.choices.empty() ? choices : inner.choices};
      const std::optional<Expr> passed = passedFor(origin, call);
      if (!passed) {
        // A call with an error may have left the parameter out.
        if (origin.kind == Origin::Kind::Section || book_.variables[origin.id].isGlobal())
          addJump(origin, info);
        continue;
      }
      if (callee.isInLibrary && origin.kind == Origin::Kind::Variable)
        info.choices = {book_.variables[origin.id].name};
      for (const Origin actual : values_.trace(*passed, routine_)) addJump(actual, info);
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

  void addJump(Origin origin, const JumpInfo& info) {
    JumpInfo& all = exits_.jumps.try_emplace(origin, info).first->second;
    all.isComputed &= info.isComputed;
    addChoices(all.choices, info.choices);
  }

  /// The checker spells `among` out as tests of one number, each of which stands on a section's
  /// name.
  bool isAmong(const If& chain) const {
    return std::ranges::all_of(chain.branches, [&](const Branch& branch) {
      const auto* jump =
          branch.body.size() == 1 ? std::get_if<Goto>(&branch.body[0].node) : nullptr;
      if (jump == nullptr || !jump->section.isConstant() || branch.condition.op != Op::Equal)
        return false;
      const Expr& listed = branch.condition.operands.back();
      return listed.range == jump->section.range && listed.type == kInt &&
             jump->section.value > 0 &&
             listed.value == book_.sections[jump->section.value - 1].number;
    });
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
  /// Of the statement that is being followed, and of the last jump with `among`.
  SourceRange range_;
  std::optional<SourceRange> among_;
};

}  // namespace

std::vector<Exits> exitsOf(const model::Book& book, const SectionValues& values) {
  std::vector<Exits> all(book.routines.size());
  for (const RoutineId routine : calleesFirst(book))
    all[routine] = ExitFinder(book, values, all, routine).find();
  return all;
}

}  // namespace ff::map
