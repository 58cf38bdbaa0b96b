#pragma once

#include "compiler/publish/paper/plan/Evaluator.h"

namespace ff::paper {

/// Runs code that changes only its own variables. Where a condition depends on the game it runs
/// both ways, and each variable becomes a choice between the values that they leave.
class Evaluator::Interpreter {
 public:
  /// Without a script, the code may not talk.
  Interpreter(Evaluator& owner, const Scope& scope, Script* script, Intrinsics intrinsics)
      : owner_(owner),
        book_(owner.book_),
        simple_(owner.simplifier_),
        scope_(scope),
        script_(script),
        intrinsics_(std::move(intrinsics)),
        frame_{.facts = scope.facts} {}

  Expr evaluate(const Expr& expr);
  std::map<VariableId, Expr> valuesAfter(const model::Statement& statement);
  std::optional<Expr> run(RoutineId routine, std::vector<Expr> arguments);

 private:
  struct Frame {
    std::map<VariableId, Expr> values;
    Facts facts;
    /// Under which the frame's code is run at all.
    Expr guard = truthOf(true);
    // The conditions under which it has left the procedure, the loop, and this turn of the loop.
    Expr hasReturned = truthOf(false);
    Expr hasBroken = truthOf(false);
    Expr hasContinued = truthOf(false);
    std::optional<Expr> result;
    /// In a book's override, whose prose is story even if wording has called it.
    bool isStory = false;
  };

  Expr read(VariableId variable);
  Expr readGlobal(VariableId variable);
  Expr junction(const Expr& expr);
  Expr choice(const Expr& expr);
  Expr variation(const Expr& expr);
  Expr roll(const Expr& expr);
  Expr visits(const Expr& expr);
  Expr here(const Expr& expr);
  Expr call(const Expr& expr);
  Expr call(RoutineId callee, std::vector<Expr> arguments);
  Expr callSharing(const Expr& expr, std::vector<Expr> arguments);
  Expr follow(std::vector<Expr> arguments);
  Frame frameAfter(RoutineId routine, std::vector<Expr> arguments);
  Expr changeList(const Expr& expr);
  Expr placeOf(const Expr& source);
  void assign(const Expr& place, std::optional<model::Op> op, Expr value);

  Expr isRunning() const;
  void runBlock(std::span<const model::Statement> block);
  void runCases(std::size_t count, const std::function<Expr(std::size_t)>& testOf,
                const std::function<void(std::size_t)>& runArm, std::size_t first = 0);
  Frame merged(const Expr& condition, Frame yes, const Frame& no) const;
  void say(Step step, Script::Line::Kind kind = Script::Line::Kind::Step);
  void tell(Change change);

  void run(const model::Say& say);
  void run(const model::Goto& jump);
  void run(const model::Finish& finish);
  void run(const model::Let& let) { frame_.values[let.variable] = evaluate(let.value); }
  void run(const model::Assign& assignment);
  void run(const model::Evaluate& call) { evaluate(call.expression); }
  void run(const model::If& chain);
  void run(const model::Match& match);
  void run(const model::While& loop);
  void run(const model::For& loop);
  void run(const model::Return& leave);
  void run(const model::Break& leave);
  void run(const model::Continue& leave);

  Evaluator& owner_;
  model::Book& book_;
  const Simplifier& simple_;
  const Scope& scope_;
  Script* script_;
  Intrinsics intrinsics_;
  Frame frame_;
  std::size_t depth_ = 0;
  std::size_t stepsLeft_ = 200'000;
};

}  // namespace ff::paper
