#include "compiler/frontend/sema/Effects.h"

#include <algorithm>

#include "compiler/frontend/sema/Walk.h"
#include "compiler/frontend/source/Overloaded.h"

namespace ff::sema {

using namespace model;

namespace {

/// In the order in which they are worth mentioning.
enum class EffectKind : std::uint8_t { None, Talks, Leaves, Changes, Rolls };

std::string_view describe(EffectKind effect) {
  if (effect == EffectKind::Rolls) return "rolls dice";
  if (effect == EffectKind::Changes) return "can change a variable";
  return effect == EffectKind::Leaves ? "can jump or end the game"
                                      : "shows something to the reader";
}

struct EffectSummary {
  std::vector<const Expr*> calls;
  /// Globals only.
  std::vector<VariableId> reads;
  // These two take in what is called, once `EffectAnalysis::absorbCallees` has run.
  EffectKind effect = EffectKind::None;
  /// Of all that it reads, the one that gets its starting value last.
  VariableId latestRead = kInventory;
};

class EffectAnalysis {
 public:
  EffectAnalysis(Book& book, Diagnostics& diagnostics)
      : book_(book),
        diagnostics_(diagnostics),
        routines_(book.routines.size()),
        rank_(book.variables.size()) {
    std::size_t rank = 0;
    for (const VariableId global : book.globals) {
      rank_[global] = ++rank;
      if (book.variables[global].kind == Variable::Kind::Stat) rank_[global + 1] = rank;
    }
  }

  void run(std::span<const LookOnly> lookOnly) {
    for (RoutineId id = 0; id < routines_.size(); ++id) {
      // Nothing calls a section, so its effects matter to nothing.
      if (book_.routines[id].kind != Routine::Kind::Section)
        routines_[id] = ownEffects(book_.routines[id].body);
    }
    followCalls();
    for (RoutineId id = 0; id < routines_.size(); ++id) {
      Routine& routine = book_.routines[id];
      routine.onlyLooks = routines_[id].effect == EffectKind::None &&
                          std::ranges::none_of(routine.parameters, [&](VariableId parameter) {
                            return book_.variables[parameter].kind == Variable::Kind::Reference;
                          });
    }
    for (const VariableId global : book_.globals) checkStartingValue(global);

    constexpr std::string_view kAdvice = "do that in the body, or keep the result in a variable";
    std::vector<bool> isWatchedRoutine(routines_.size());
    for (const When& when : book_.whens) {
      checkOnlyLooks({when.condition, "the condition of a `when`", kAdvice});
      watch(ownEffects(when.condition), isWatchedRoutine);
    }
    for (const Action& action : book_.actions) {
      if (action.condition)
        checkOnlyLooks({*action.condition, "the condition of an action", kAdvice});
    }
    // A copy of a procedure asks again, for the same place.
    std::unordered_set<std::uint32_t> reported;
    for (const LookOnly& each : lookOnly) {
      const std::uint32_t place = each.expression.range.begin;
      if (!reported.contains(place) && !checkOnlyLooks(each)) reported.insert(place);
    }
  }

  std::vector<bool> haveEffects() const {
    std::vector<bool> have;
    have.reserve(routines_.size());
    for (const EffectSummary& routine : routines_)
      have.push_back(routine.effect != EffectKind::None);
    return have;
  }

 private:
  template <typename Code>
  EffectSummary ownEffects(const Code& code) {
    EffectSummary effects;
    Walk{[&](const Statement& statement) { note(statement, effects); },
         [&](const Expr& expr, const Expr* /*parent*/) { note(expr, effects); }}(code);
    return effects;
  }

  void note(const Statement& statement, EffectSummary& effects) {
    const Overloaded noteNode{
        [&](const OneOf<Say, Menu> auto& /*shown*/) { raise(effects, EffectKind::Talks); },
        [&](const OneOf<Goto, GotoAmong, Finish> auto& /*exit*/) {
          raise(effects, EffectKind::Leaves);
        },
        [&](const Assign& assign) { noteChange(assign.target, effects); },
        [&](const For& loop) { noteSharing(loop.loop.variable, loop.loop.first, effects); },
        [](const OneOf<Let, Evaluate, If, Match, While, Return, Break, Continue,
                       Broken> auto& /*other*/) {}};
    std::visit(noteNode, statement.node);
  }

  void note(const Expr& expr, EffectSummary& effects) {
    switch (effectOf(expr.op)) {
      case OpEffect::None: break;
      case OpEffect::ReadsVariable: noteRead(expr.value, effects); break;
      case OpEffect::ReadsInventory: noteRead(kInventory, effects); break;
      case OpEffect::ReadsVisits: noteRead(kVisits, effects); break;
      case OpEffect::Rolls:
      case OpEffect::Draws: raise(effects, EffectKind::Rolls); break;
      case OpEffect::ChangesList: noteChange(expr.operands.front(), effects); break;
      case OpEffect::ChangesInventory: raise(effects, EffectKind::Changes); break;
      case OpEffect::Asks: raise(effects, EffectKind::Talks); break;
      case OpEffect::Calls:
        effects.calls.push_back(&expr);
        for (const Expr& part : expr.operands) {
          noteSharing(book_.routines[expr.value].parameters[part.value], part.operands.front(),
                      effects);
        }
        break;
    }
  }

  static void raise(EffectSummary& effects, EffectKind effect) {
    effects.effect = std::max(effects.effect, effect);
  }

  void noteRead(VariableId variable, EffectSummary& effects) const {
    if (!book_.variables[variable].isGlobal()) return;
    effects.reads.push_back(variable);
    if (rank_[variable] > rank_[effects.latestRead]) effects.latestRead = variable;
  }

  void noteChange(const Expr& place, EffectSummary& effects) const {
    const std::optional<VariableId> root = place.root();
    if (root && book_.variables[*root].isGlobal()) raise(effects, EffectKind::Changes);
  }

  /// What is done through a `ref` is put down to whoever shared the variable.
  void noteSharing(VariableId bound, const Expr& place, EffectSummary& effects) const {
    if (book_.variables[bound].kind == Variable::Kind::Reference) noteChange(place, effects);
  }

  void absorbCallees(EffectSummary& effects) const {
    for (const Expr* call : effects.calls) {
      raise(effects, routines_[call->value].effect);
      const VariableId latest = routines_[call->value].latestRead;
      if (rank_[latest] > rank_[effects.latestRead]) effects.latestRead = latest;
    }
  }

  /// Depth first, on a stack of its own, since a chain of calls can be as long as the book.
  void followCalls() {
    enum class Visit : std::uint8_t { New, Open, Done };
    struct Frame {
      RoutineId routine;
      std::size_t nextCall = 0;
    };
    std::vector<Visit> visits(routines_.size());
    std::vector<Frame> stack;
    for (RoutineId root = 0; root < routines_.size(); ++root) {
      if (visits[root] == Visit::New) stack.push_back({root});
      while (!stack.empty()) {
        const RoutineId routine = stack.back().routine;
        visits[routine] = Visit::Open;
        if (stack.back().nextCall == routines_[routine].calls.size()) {
          absorbCallees(routines_[routine]);
          visits[routine] = Visit::Done;
          stack.pop_back();
          continue;
        }
        const Expr& call = *routines_[routine].calls[stack.back().nextCall++];
        if (visits[call.value] == Visit::New) stack.push_back({static_cast<RoutineId>(call.value)});
        if (visits[call.value] == Visit::Open) reportRecursion(routine, call);
      }
    }
  }

  void reportRecursion(RoutineId callerId, const Expr& call) {
    const Routine& caller = book_.routines[callerId];
    const Routine& callee = book_.routines[call.value];
    // The author can mend only their own side of a cycle through a library.
    diagnostics_.report(
        Code::Recursion, caller.isInLibrary ? callee.range : call.range,
        "`{}` calls itself{}, and no procedure can; use a `while` loop, or a section", callee.name,
        &caller == &callee ? "" : fmt::format(" by way of `{}`", caller.name));
    book_.isDamaged = true;
  }

  void checkStartingValue(VariableId global) {
    const Variable& variable = book_.variables[global];
    EffectSummary effects = ownEffects(variable.startingValue);
    absorbCallees(effects);
    if (rank_[effects.latestRead] < rank_[global]) return;
    const Variable& needed = book_.variables[effects.latestRead];
    diagnostics_
        .report(Code::UsedBeforeSet, variable.range,
                "the starting value of `{0}` needs `{1}`, which has none yet; declare `{1}` first, "
                "or set `{0}` under `~ setup`",
                variable.name, needed.name)
        .addNote(needed.range, "it gets its value here");
  }

  bool checkOnlyLooks(const LookOnly& demand) {
    EffectSummary effects = ownEffects(demand.expression);
    absorbCallees(effects);
    if (effects.effect == EffectKind::None) return true;
    diagnostics_.report(Code::BadCondition, demand.expression.range,
                        "{} may only look at values, and this one {}; {}", demand.role,
                        describe(effects.effect), demand.advice);
    return false;
  }

  void watch(const EffectSummary& condition, std::vector<bool>& isWatchedRoutine) {
    for (std::vector<const EffectSummary*> pending = {&condition}; !pending.empty();) {
      const EffectSummary& effects = *pending.back();
      pending.pop_back();
      for (const VariableId variable : effects.reads) book_.variables[variable].isWatched = true;
      for (const Expr* call : effects.calls) {
        if (!isWatchedRoutine[call->value]) pending.push_back(&routines_[call->value]);
        isWatchedRoutine[call->value] = true;
      }
    }
  }

  Book& book_;
  Diagnostics& diagnostics_;
  std::vector<EffectSummary> routines_;
  /// By variable: its place, from 1, in the order in which starting values are set; or else 0.
  std::vector<std::size_t> rank_;
};

}  // namespace

std::vector<bool> checkEffects(Book& book, std::span<const LookOnly> lookOnly,
                               Diagnostics& diagnostics) {
  EffectAnalysis analysis(book, diagnostics);
  analysis.run(lookOnly);
  return analysis.haveEffects();
}

}  // namespace ff::sema
