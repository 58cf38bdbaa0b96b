#include "compiler/frontend/sema/LibraryNames.h"

#include <algorithm>

#include "runtime/support/Unicode.h"

namespace ff::sema {

using namespace model;

namespace {

bool isVariableOfKind(const Book& book, const Symbol& symbol, Variable::Kind kind) {
  return symbol.kind == Symbol::Kind::Variable && book.variables[symbol.id].kind == kind;
}

/// Whether the book's could take the place of the library's.
bool hasSameShape(const Book& book, const Symbol& own, const Symbol& shadowed) {
  if (own.kind != shadowed.kind) return false;
  const auto typeOf = [&](VariableId id) { return book.variables[id].type; };
  if (own.kind == Symbol::Kind::Variable)
    return areInterchangeable(book.types, typeOf(own.id), typeOf(shadowed.id));
  if (own.kind != Symbol::Kind::Procedure) return own.kind == Symbol::Kind::Item;
  const Routine& a = book.routines[own.id];
  const Routine& b = book.routines[shadowed.id];
  return a.result == b.result && std::ranges::equal(a.parameters, b.parameters, {}, typeOf, typeOf);
}

/// How to change what the library has.
std::string adviceForShadowing(const Book& book, const Symbol& own, const Symbol& shadowed) {
  const std::string& name = own.name.text;
  if (shadowed.kind == Symbol::Kind::Item) return "to use the library's, remove this one";
  if (shadowed.kind == Symbol::Kind::Procedure)
    return fmt::format("to change the library's, write `~ override def {}`", name);
  if (isVariableOfKind(book, shadowed, Variable::Kind::Constant))
    return fmt::format("to change the library's, write `~ override const {}`", name);
  if (isVariableOfKind(book, shadowed, Variable::Kind::Stat))
    return fmt::format("to change the library's, write `~ stat {}` with {}", name,
                       book.types.describe(book.variables[shadowed.id].type));
  return fmt::format("to change the library's, write `~ {} = …` under `~ setup`", name);
}

/// A list stays off the sheet for as long as the book leaves it empty.
bool isNumberOnSheet(const Book& book, const Symbol& symbol) {
  return isVariableOfKind(book, symbol, Variable::Kind::Stat) &&
         !book.types[book.variables[symbol.id].type].isList();
}

/// `~ stat Skill` would stand on the sheet beside the library's `SKILL`. A label tells them apart.
bool reportStatInOtherCase(Context& context, const Symbol& own) {
  const Book& book = context.book;
  if (own.module != context.authorsModule() || !isNumberOnSheet(book, own)) return false;
  const auto* global = std::get_if<ast::Global>(&own.declaration->node);
  if (global == nullptr || global->label) return false;

  const std::string folded = unicode::folded(own.name.text);
  for (const Symbol& stat : context.globals.symbols()) {
    if (stat.module == own.module) break;
    if (stat.replacement != nullptr || stat.isHidden || !isNumberOnSheet(book, stat) ||
        unicode::folded(stat.name.text) != folded)
      continue;
    context.diagnostics
        .report(Code::DuplicateName, own.name.range,
                "`{}` has its own `{}`, and would not use this one; to change the library's, write "
                "`~ stat {}`, or else rename this",
                context.source.modules[stat.module].library, stat.name.text, stat.name.text)
        .offer(Fix::replace(own.name.range, stat.name.text))
        .severity = Severity::Warning;
    return true;
  }
  return false;
}

}  // namespace

Symbol* findShadowed(Context& context, const Symbol& symbol) {
  const ModuleId module = symbol.module;
  if (module == 0 || module != context.authorsModule() || symbol.declaration->isOverride ||
      context.globals.find(symbol.name.text, module) != &symbol)
    return nullptr;
  Symbol* shadowed = context.globals.findPublic(symbol.name.text, module - 1);
  return shadowed != &symbol ? shadowed : nullptr;
}

bool areInterchangeable(const Types& types, TypeId a, TypeId b) {
  return a == b ||
         (types[a].isList() && types[b].isList() && types[a].element() == types[b].element());
}

/// A name that only happens to be a library's too is the book's to use, and earns a warning at
/// most. It is an error where the game is sure to go wrong: the sheet would show one of two values,
/// or nothing at all would read the new one.
bool reportShadowing(Context& context, const Symbol& symbol) {
  const Book& book = context.book;
  const Symbol* shadowed = findShadowed(context, symbol);
  if (shadowed == nullptr) return reportStatInOtherCase(context, symbol);
  if (symbol.kind == Symbol::Kind::Broken ||
      (symbol.kind == Symbol::Kind::Variable && book.variables[symbol.id].type == kUnknown))
    return false;

  // No library calls it, so the book's own takes its place everywhere.
  if (shadowed->kind == Symbol::Kind::Procedure && !shadowed->isUsed) return false;

  const bool isAlike = hasSameShape(book, symbol, *shadowed);
  const bool isUnused = !symbol.isUsed && !book.isDamaged;
  const bool isStat = isVariableOfKind(book, *shadowed, Variable::Kind::Stat);
  const bool isUnusedProcedure =
      isUnused && symbol.kind == Symbol::Kind::Procedure && shadowed->kind == symbol.kind;
  if (!isAlike && !isNumberOnSheet(book, *shadowed) && !isUnusedProcedure) return false;

  Diagnostic& diagnostic = context.diagnostics.report(
      Code::DuplicateName, symbol.name.range,
      "`{}` has its own `{}`, and would not use this one; {}, or else rename this",
      context.source.modules[shadowed->module].library, symbol.name.text,
      adviceForShadowing(book, symbol, *shadowed));
  if (isAlike && (shadowed->kind == Symbol::Kind::Procedure ||
                  isVariableOfKind(book, *shadowed, Variable::Kind::Constant))) {
    const char* start =
        symbol.kind == Symbol::Kind::Procedure ? "override def " : "override const ";
    diagnostic.offer(
        Fix::replace({symbol.declaration->range.begin, symbol.name.range.begin}, start));
  }
  if (!isAlike || (!isStat && !isUnused && symbol.kind != Symbol::Kind::Item))
    diagnostic.severity = Severity::Warning;
  return true;
}

}  // namespace ff::sema
