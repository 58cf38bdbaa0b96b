#include "compiler/analysis/deep/Passages.h"

#include "compiler/frontend/sema/Walk.h"

namespace ff::analysis::deep {
namespace {

class PassageReader {
 public:
  PassageReader(const model::Book& book, const std::set<std::uint32_t>& barred)
      : book_(book), barred_(barred) {}

  std::map<std::uint32_t, Passage> run() && {
    const model::Walk walk{[&](const model::Statement& statement) { read(statement); },
                           [&](const model::Expr& expr, auto /*parent*/) { read(expr); }};
    for (const model::Routine& routine : book_.routines) {
      ofRoutine_ = &passages_[routine.range.begin];
      walk(routine.body);
    }
    return std::move(passages_);
  }

 private:
  void read(const model::Statement& statement) {
    const auto owner = owners_.find(&statement);
    current_ = owner != owners_.end() ? owner->second : ofRoutine_;
    if (const auto* menu = std::get_if<model::Menu>(&statement.node)) {
      for (const model::Choice& choice : menu->choices) {
        if (barred_.contains(choice.range.begin)) split(choice);
      }
    } else if (const auto* assignment = std::get_if<model::Assign>(&statement.node)) {
      if (assignment->op != model::Op::Subtract) provide(assignment->target);
      if (assignment->value.isConstant()) provide(assignment->value);
    } else if (const auto* call = std::get_if<model::Evaluate>(&statement.node)) {
      const model::Op op = call->expression.op;
      if (op == model::Op::Give || op == model::Op::Append || op == model::Op::Call)
        provide(call->expression);
    }
  }

  void read(const model::Expr& expr) {
    if (expr.op == model::Op::Call)
      current_->next.push_back(book_.routines[expr.value].range.begin);
    if (expr.isConstant() && expr.type == model::kSection && expr.value != 0)
      current_->next.push_back(book_.routineOf(expr.value).range.begin);
  }

  void split(const model::Choice& choice) {
    current_->next.push_back(choice.range.begin);
    Passage* own = &passages_[choice.range.begin];
    const auto claim = [&](const model::Statement& statement) { owners_[&statement] = own; };
    model::Walk{claim, [](auto&&... /*expression*/) {}}(choice.body);
  }

  void provide(const model::Expr& whole) {
    const auto add = [&](const model::Expr& expr, auto /*parent*/) {
      if (const auto subject = subjectOf(book_, expr)) current_->provided.insert(*subject);
    };
    model::Walk{.onExpr = add}(whole);
  }

  const model::Book& book_;
  const std::set<std::uint32_t>& barred_;
  std::map<std::uint32_t, Passage> passages_;
  /// For the statements of barred choices.
  std::map<const model::Statement*, Passage*> owners_;
  Passage* ofRoutine_ = nullptr;
  /// That of the latest statement.
  Passage* current_ = nullptr;
};

}  // namespace

std::map<std::uint32_t, Passage> passagesOf(const model::Book& book,
                                            const std::set<std::uint32_t>& barred) {
  return PassageReader(book, barred).run();
}

}  // namespace ff::analysis::deep
