#pragma once

#include <functional>

#include "compiler/publish/paper/plan/Simplifier.h"
#include "compiler/publish/paper/plan/Wordings.h"

namespace ff::paper {

/// What is known at one point of a book's code.
struct Scope {
  std::map<VariableId, Expr> values;
  /// The place that each `ref` shares.
  std::map<VariableId, Expr> aliases;
  Facts facts;
  /// None in a `when`, an action or the set-up.
  std::optional<SectionId> section;
};

/// What a procedure's wording says.
struct Script {
  /// A step that has no arms, for those readers of whom the condition holds.
  struct Line {
    /// The steps between the last two are one entry of a list.
    enum class Kind : std::uint8_t { Step, BeginsEntry, EndsEntry };

    Expr condition;
    Step step;
    Kind kind = Kind::Step;
  };

  std::vector<Line> lines;
  /// The rules that it calls.
  std::vector<RoutineId> rules;
  std::optional<Expr> result;
};

/// Works out as much of an expression as is the same in every game. Throws NotOnPaper and
/// RunTimeFault.
class Evaluator {
 public:
  /// Gives the value of a call that the compiler answers itself, or nothing for any other.
  using Intrinsics =
      std::function<std::optional<Expr>(const model::Routine&, std::span<const Expr>)>;

  Evaluator(model::Book& book, EffectTable& effects, Wordings& wordings)
      : book_(book), simplifier_(book), effects_(effects), wordings_(wordings) {}

  /// The expression only looks.
  Expr evaluate(const Expr& expr, const Scope& scope);
  /// The statement changes only variables that have values in the scope. Gives them all.
  std::map<VariableId, Expr> valuesAfter(const model::Statement& statement, const Scope& scope);
  /// Runs wording, or a procedure that only talks.
  Script perform(RoutineId routine, std::vector<Expr> arguments, const Facts& facts = {},
                 const Intrinsics& intrinsics = {});

  /// The rest keep their starting values, and so are never printed.
  Cells& changingCells() { return changing_; }
  /// Nothing unless it is the same in every game.
  const std::optional<Expr>& startOf(VariableId global);
  /// The variable, as `start` in those of its parts that never change.
  Expr withFixedParts(VariableId variable, const Expr& start, VariableId declared) const;

  /// The whole with a new value at `place`, which is a part of it that does not vary.
  Expr updated(const Expr& whole, const Expr& place, Expr value) const;
  Expr testOf(const Expr& subject, const model::Arm& arm,
              const std::function<Expr(const Expr&)>& valueOf) const;
  /// The values of a loop over a range or a list. Nothing if their number varies.
  std::optional<std::vector<Entry>> turnsOf(const Expr& first,
                                            const std::optional<Expr>& last) const;
  /// The pieces of a paragraph as one text.
  Expr joined(const model::Text& text, const std::function<Expr(const Expr&)>& valueOf) const;
  /// The step for `place = value`, or for `place += value` and the like.
  Change changeOf(Expr place, std::optional<model::Op> op, Expr value) const;

 private:
  class Interpreter;

  model::Book& book_;
  Simplifier simplifier_;
  EffectTable& effects_;
  Wordings& wordings_;
  Cells changing_;
  std::unordered_map<VariableId, std::optional<Expr>> starts_;
};

}  // namespace ff::paper
