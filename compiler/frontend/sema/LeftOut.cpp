#include "compiler/frontend/sema/LeftOut.h"

#include <span>

#include "compiler/frontend/sema/Walk.h"

namespace ff::sema {

using namespace model;

namespace {

void leaveOut(Context& context, const ast::Name& name) {
  Speller speller(name.text);
  bool isFound = false;
  for (Symbol& symbol : context.globals.symbols()) {
    if (symbol.module == context.authorsModule() || symbol.kind != Symbol::Kind::Variable ||
        context.book.variables[symbol.id].kind != Variable::Kind::Stat ||
        symbol.declaration->isPrivate)
      continue;
    speller.consider(symbol.name.text);
    if (symbol.name.text != name.text) continue;
    context.logUse(name.range, symbol.name.range);
    context.book.variables[symbol.id].isHiddenByStat = true;
    isFound = symbol.isHidden = symbol.isLeftOut = context.leavesOutStats = true;
  }
  for (const ast::Book::Module& library :
       std::span(context.source.modules).first(context.authorsModule())) {
    for (const ast::Declaration& declaration : library.declarations) {
      const auto* action = std::get_if<ast::Action>(&declaration.node);
      if (action == nullptr) continue;
      speller.consider(action->name.text);
      if (action->name.text != name.text) continue;
      context.leftOutActions.insert(name.text);
      isFound = true;
    }
  }
  if (isFound || context.mayLackNames) return;
  context.diagnostics
      .report(Code::UnknownName, name.range,
              "no library that the book uses has a stat or an action named `{}`", name.text)
      .suggest(speller.guess(), "remove it");
}

/// A procedure needs a stat that it uses outside any `if`, itself or through a call there.
class NeededStats {
 public:
  explicit NeededStats(Context& context) : book_(context.book) {
    for (const Symbol& symbol : context.globals.symbols()) {
      if (symbol.isLeftOut) leftOut_.insert({symbol.id, symbol.id + 1});
    }
  }

  /// One that is left out, if the procedure needs any.
  std::optional<VariableId> of(RoutineId routine) {
    if (!book_.routines[routine].isInLibrary) return std::nullopt;
    const auto [entry, isNew] = needs_.try_emplace(routine);
    if (isNew) entry->second = of(book_.routines[routine].body);
    return entry->second;
  }

 private:
  std::optional<VariableId> of(const Block& block) {
    std::optional<VariableId> needed;
    const Walk walk{.onExpr = [&](const Expr& expr, const Expr* /*parent*/) {
      if (!needed && expr.op == Op::Variable && leftOut_.contains(expr.value)) needed = expr.value;
      if (!needed && expr.op == Op::Call) needed = of(expr.value);
    }};
    for (const Statement& statement : block) {
      if (const auto* loop = std::get_if<While>(&statement.node)) {
        if (!needed) needed = of(loop->body);
      } else if (const auto* each = std::get_if<For>(&statement.node)) {
        if (!needed) needed = of(each->body);
      } else if (!std::holds_alternative<If>(statement.node)) {
        walk(Block{statement});
      }
    }
    return needed;
  }

  const Book& book_;
  std::unordered_set<VariableId> leftOut_;
  std::map<RoutineId, std::optional<VariableId>> needs_;
};

}  // namespace

void leaveOut(Context& context) {
  for (const ast::Declaration& declaration : context.source.modules.back().declarations) {
    if (const auto* use = std::get_if<ast::Use>(&declaration.node)) {
      for (const ast::Name& name : use->without) leaveOut(context, name);
    }
  }
}

void reportNeedsOfLeftOut(Context& context) {
  if (!context.leavesOutStats) return;
  const Book& book = context.book;
  NeededStats needs(context);
  const Walk walk{.onExpr = [&](const Expr& call, const Expr* /*parent*/) {
    if (const auto stat = call.op == Op::Call ? needs.of(call.value) : std::nullopt) {
      context.diagnostics.report(Code::BadCall, call.range,
                                 "`{0}` needs `{1}`, which the book leaves out; remove this, or "
                                 "take `{1}` off the `without` list",
                                 book.routines[call.value].name, book.variables[*stat].name);
    }
  }};
  for (const Routine& routine : book.routines) {
    if (!routine.isInLibrary && !routine.original) walk(routine.body);
  }
}

std::set<RoutineId> proceduresThatNeedLeftOut(Context& context) {
  std::set<RoutineId> procedures;
  if (!context.leavesOutStats) return procedures;
  NeededStats needs(context);
  for (RoutineId id = 0; id < context.book.routines.size(); ++id) {
    if (needs.of(id)) procedures.insert(id);
  }
  return procedures;
}

}  // namespace ff::sema
