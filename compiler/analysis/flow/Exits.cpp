#include "compiler/analysis/flow/Exits.h"

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/analysis/flow/PostOrder.h"
#include "compiler/frontend/sema/Walk.h"
#include "compiler/frontend/source/Overloaded.h"

namespace ff::analysis {
namespace {

using namespace model;

std::vector<RoutineId> orderCalleesFirst(const model::Book& book) {
  // Node 0 calls every procedure, and routine n is node n + 1.
  std::vector<std::vector<RoutineId>> calls(book.routines.size() + 1);
  std::vector<RoutineId> neverCalled;
  for (RoutineId id = 0; id < book.routines.size(); ++id) {
    if (book.routines[id].kind != Routine::Kind::Procedure) {
      neverCalled.push_back(id);
      continue;
    }
    calls.front().push_back(id + 1);
    Walk{.onExpr = [&](const Expr& expr, const Expr* /*parent*/) {
      if (expr.op == Op::Call) calls[id + 1].push_back(expr.value + 1);
    }}(book.routines[id].body);
  }
  std::vector<RoutineId> order = postOrder(
      calls.size(), [&](std::uint32_t node) -> auto& { return calls[node]; },
      [](std::uint32_t /*node*/) {});
  order.pop_back();
  for (RoutineId& node : order) --node;
  order.insert(order.end(), neverCalled.begin(), neverCalled.end());
  return order;
}

bool onlyLooksAtOperands(Op op) {
  return op == Op::Equal || op == Op::NotEqual || op == Op::Case || op == Op::Contains ||
         op == Op::Show || op == Op::Capital || op == Op::Visits;
}

/// Follows the paths through one routine. Each `step`, `follow` and `evaluate` says whether play
/// can go on past what it is given.
class ExitFinder {
 public:
  explicit ExitFinder(const BookExits& known) : book_(known.book()), known_(known) {}

  Exits find(const Routine& routine) && {
    isSection_ = routine.kind == Routine::Kind::Section;
    exits_.firesWhens = isSection_ && book_.variables[kVisits].isWatched;
    const bool mustLeaveItself = isSection_ || routine.result > kNothing;
    if (follow(routine.body, mustLeaveItself)) {
      exits_.returns = true;
      exits_.runsOut = mustLeaveItself;
    }
    return std::move(exits_);
  }

  Exits find(const OneOf<Expr, Text> auto& part) && {
    exits_.returns = evaluate(part);
    return std::move(exits_);
  }

  bool canHold(const Expr& condition) { return test(condition)[1]; }

 private:
  using Choices = Exit::Choices;
  /// The choices that have led to a line, or nothing if play cannot get there.
  using Paths = std::optional<Choices>;
  /// Whether a condition can be false, and whether it can be true.
  using Truths = std::array<bool, 2>;

  // ---- Statements

  /// `isLast` says that play runs out if it gets past the block.
  bool follow(const Block& block, bool isLast) {
    const Statement* outer = statement_;
    const bool goesOn = std::ranges::all_of(block, [&](const Statement& statement) {
      statement_ = &statement;
      return std::visit(Overloaded{[&](const OneOf<Menu, If, Match> auto& node) {
                                     return step(node, isLast && &statement == &block.back());
                                   },
                                   [&](const auto& node) { return step(node); }},
                        statement.node);
    });
    statement_ = outer;
    return goesOn;
  }

  /// Follows one of several blocks that meet again at `after`.
  void followBranch(const Block& block, bool isLast, Choices choices, Paths& after) {
    Choices before = std::exchange(choices_, std::move(choices));
    if (follow(block, isLast)) joinInto(after);
    choices_ = std::move(before);
  }

  void joinInto(Paths& after) const {
    if (!after) {
      after = choices_;
      return;
    }
    for (const Choice* choice : choices_) {
      const auto isAlike = [&](const Choice* other) {
        return other == choice || wordsOf(book_, *other) == wordsOf(book_, *choice);
      };
      if (after->size() < kMaxChoicesOfJump && std::ranges::none_of(*after, isAlike))
        after->push_back(choice);
    }
  }

  bool goOnFrom(const Paths& after) {
    if (after) choices_ = *after;
    return after.has_value();
  }

  /// Skipping a menu that nothing follows is a run-time error.
  bool step(const Menu& menu, bool isLast) {
    exits_.offersActions |= isSection_;
    Paths after;
    if (menu.canBeSkipped() && !isLast) joinInto(after);
    for (const Choice& choice : menu.choices) {
      const bool isOffered = (!choice.loop || evaluate(*choice.loop)) &&
                             (!choice.condition || canHold(*choice.condition)) &&
                             evaluate(choice.needs) && evaluate(choice.label);
      Paths again;
      if (isOffered)
        followBranch(choice.body, isLast && !choice.stays, {&choice}, choice.stays ? again : after);
    }
    return goOnFrom(after);
  }

  bool step(const If& chain, bool isLast) {
    Paths after;
    for (const Branch& branch : chain.branches) {
      const auto [canBeFalse, canBeTrue] =
          branch.condition ? test(*branch.condition) : Truths{false, true};
      if (canBeTrue) followBranch(branch.body, isLast, choices_, after);
      if (!canBeFalse) return goOnFrom(after);
    }
    joinInto(after);
    return goOnFrom(after);
  }

  /// Play never skips a `match`, since a value that fits no arm is an error.
  bool step(const Match& match, bool isLast) {
    if (!step(match.subject)) return false;
    Paths after;
    for (const Arm& arm : match.arms) {
      for (const Expr& each : arm.cases) evaluate(each);
      followBranch(arm.body, isLast, choices_, after);
      if (arm.cases.empty()) break;
    }
    return goOnFrom(after);
  }

  bool step(const While& loop) {
    const bool wasInWhile = std::exchange(isInWhile_, true);
    const auto [canBeFalse, canBeTrue] = test(loop.condition);
    const bool breaks = canBeTrue && followLoop(loop.body);
    isInWhile_ = wasInWhile;
    return canBeFalse || breaks;
  }

  bool step(const For& loop) {
    if (!evaluate(loop.loop)) return false;
    followLoop(loop.body);
    return true;
  }

  /// Whether a `break` can leave it.
  bool followLoop(const Block& body) {
    const bool outerBreaks = std::exchange(breaks_, false);
    Paths nextTurn;
    followBranch(body, false, choices_, nextTurn);
    return std::exchange(breaks_, outerBreaks);
  }

  bool step(const Break& /*leave*/) {
    breaks_ = true;
    return false;
  }

  bool step(const Goto& jump) {
    return evaluate(jump.then) && leave(Exit::Kind::Jump, jump.section);
  }
  bool step(const Finish& finish) { return leave(Exit::Kind::Finish, finish.summary); }

  bool step(const GotoAmong& jump) {
    if (!step(jump.number)) return false;
    for (const GotoAmong::Target& target : jump.targets)
      leave(Exit::Kind::JumpByNumber, target.section);
    const auto* otherwise = std::get_if<Expr>(&jump.otherwise);
    return otherwise != nullptr && leave(Exit::Kind::JumpByElse, *otherwise);
  }

  bool step(const Return& leave) {
    exits_.returns |= evaluate(leave.value);
    return false;
  }

  bool step(const Assign& assign) {
    if (!evaluate(assign.target) || !evaluate(assign.value)) return false;
    noteChange(assign.target);
    return true;
  }

  bool step(const Evaluate& statement) { return evaluate(statement.expression); }
  bool step(const Say& say) { return evaluate(say.text); }
  bool step(const Let& let) { return evaluate(let.value); }
  static bool step(const Continue& /*leave*/) { return false; }
  /// A line with an error may have been meant to go on.
  static bool step(const Broken& /*broken*/) { return true; }

  bool leave(Exit::Kind kind, const Expr& expr) {
    if (evaluate(expr, false)) addExit(kind, expr);
    return false;
  }

  void addExit(Exit::Kind kind, const Expr& expr) {
    exits_.list.push_back({kind, isInWhile_, statement_, &expr, choices_});
  }

  // ---- Expressions

  Truths test(const Expr& condition) {
    if (condition.isConstant()) return {condition.value == 0, condition.value != 0};
    if (condition.op == Op::Not) {
      const auto [canBeFalse, canBeTrue] = test(condition.operands.front());
      return {canBeTrue, canBeFalse};
    }
    if (condition.op != Op::And && condition.op != Op::Or) {
      const bool goesOn = evaluate(condition);
      return {goesOn, goesOn};
    }
    // One true operand settles an `or`, and one false operand an `and`.
    const std::size_t settling = condition.op == Op::Or ? 1 : 0;
    Truths whole{};
    whole[1 - settling] = std::ranges::all_of(condition.operands, [&](const Expr& operand) {
      const Truths part = test(operand);
      whole[settling] |= part[settling];
      return part[1 - settling];
    });
    return whole;
  }

  bool evaluate(const Expr& expr, bool isKept = true) {
    if (expr.op == Op::And || expr.op == Op::Or) return test(expr) != Truths{};
    if (expr.op == Op::Choose) {
      const auto [canBeFalse, canBeTrue] = test(expr.operands[0]);
      const bool goesOnIfTrue = canBeTrue && evaluate(expr.operands[1]);
      return (canBeFalse && evaluate(expr.operands[2])) || goesOnIfTrue;
    }
    if (expr.op == Op::Vary) {
      if (!evaluate(expr.operands.front())) return false;
      const auto goesOn = [&](const Expr& phrase) { return evaluate(phrase); };
      return std::ranges::count_if(std::span(expr.operands).subspan(1), goesOn) > 0;
    }
    for (const Expr& operand : expr.operands) {
      if (!evaluate(operand, !onlyLooksAtOperands(expr.op))) return false;
    }
    if (isKept && expr.isConstant() && expr.type == kSection && expr.value != 0)
      exits_.storedSections.push_back(expr.value);
    noteEffects(expr);
    return expr.op == Op::Call ? known_.of(expr.value).returns : expr.op != Op::Fail;
  }

  bool evaluate(const std::optional<Expr>& expr) { return !expr || evaluate(*expr); }
  /// Only the first is sure to be tested.
  bool evaluate(const std::vector<Need>& needs) {
    bool goesOn = true;
    for (const Need& need : needs) {
      const auto [canBeFalse, canBeTrue] = test(need.condition);
      if (&need == &needs.front()) goesOn = canBeFalse || canBeTrue;
      if (canBeFalse) evaluate(need.reason);
      if (!canBeTrue) break;
    }
    return goesOn;
  }

  bool evaluate(const Loop& loop) { return evaluate(loop.first) && evaluate(loop.last); }

  bool evaluate(const Text& text) {
    return std::ranges::all_of(text, [&](const TextPart& part) {
      const auto* insert = std::get_if<Expr>(&part.content);
      return insert == nullptr || evaluate(*insert, false);
    });
  }

  void noteEffects(const Expr& expr) {
    exits_.storesHere |= expr.op == Op::HereSection;
    exits_.stagesBout |= expr.op == Op::Arena;
    exits_.rolls |= expr.op == Op::Roll;
    exits_.rollsInWhile |= expr.op == Op::Roll && isInWhile_;
    switch (effectOf(expr.op)) {
      case OpEffect::ReadsVariable: {
        const Variable& variable = book_.variables[expr.value];
        exits_.readsStoredSection |= variable.isGlobal() && book_.types[variable.type].holdsSection;
        break;
      }
      case OpEffect::Draws:
      case OpEffect::ChangesList: noteChange(expr.operands.front()); break;
      case OpEffect::ChangesInventory: noteChange(kInventory); break;
      case OpEffect::Calls: addExit(Exit::Kind::Call, expr); break;
      case OpEffect::None:
      case OpEffect::ReadsInventory:
      case OpEffect::ReadsVisits:
      case OpEffect::Rolls:
      case OpEffect::Asks: break;
    }
  }

  void noteChange(const Expr& target) {
    if (const std::optional<VariableId> root = target.root()) noteChange(*root);
  }

  void noteChange(VariableId id) {
    const Variable& variable = book_.variables[id];
    if (variable.kind != Variable::Kind::Local) exits_.changes.push_back(id);
    exits_.firesWhens |=
        variable.kind == Variable::Kind::Reference ? known_.areRefsWatched() : variable.isWatched;
  }

  const model::Book& book_;
  const BookExits& known_;
  Exits exits_{.returns = false};
  bool isSection_ = false;
  bool isInWhile_ = false;
  /// A `break` of the innermost loop has been reached.
  bool breaks_ = false;
  const Statement* statement_ = nullptr;
  Choices choices_;
};

}  // namespace

BookExits::BookExits(const model::Book& book)
    : book_(book),
      areRefsWatched_(std::ranges::any_of(
          book.variables, [](const Variable& each) { return each.isShared && each.isWatched; })),
      order_(orderCalleesFirst(book)),
      exits_(book.routines.size()) {
  for (const RoutineId id : order_) exits_[id] = ExitFinder(*this).find(book.routines[id]);
}

Exits BookExits::of(const Expr& expr) const { return ExitFinder(*this).find(expr); }

Exits BookExits::of(const Text& text) const { return ExitFinder(*this).find(text); }

bool BookExits::canHold(const Expr& condition) const {
  return ExitFinder(*this).canHold(condition);
}

std::string wordsOf(const model::Book& book, const Choice& choice) {
  std::string words;
  for (const TextPart& part : choice.label) {
    const auto* slice = std::get_if<StringSlice>(&part.content);
    words += slice != nullptr ? book.string(*slice) : "…";
  }
  return words;
}

}  // namespace ff::analysis
