// What a name means where it is written: as a value, after a dot, or as a type.

#include <algorithm>

#include "compiler/frontend/sema/Expressions.h"
#include "compiler/frontend/syntax/BuiltinNames.h"
#include "runtime/support/Numbers.h"

namespace ff::sema {

using namespace model;

namespace {

struct Remedy {
  std::string advice;
  std::vector<Fix> fixes;
};

Remedy remedyForUndeclared(const ast::Name& undeclared, TypeId hint) {
  const auto& [name, range] = undeclared;
  if (hint == kItem) {
    const std::string line = fmt::format("~ item {}", name);
    return {fmt::format("declare it with `{}`", line), {Fix::declare(line)}};
  }
  if (name.starts_with('D') && isDigits(name.substr(1))) {
    const std::string die = fmt::format("d{}", name.substr(1));
    return {fmt::format("for a die, write `{}`", die), {Fix::replace(range, die)}};
  }
  if (hint == kText) {
    const std::string line = fmt::format(R"(~ var {} = "")", name);
    return {fmt::format(R"(write `"{}"` for a text, or declare it like `{}`)", name, line),
            {Fix::enclose(range, "\"", "\""), Fix::declare(line)}};
  }
  const std::string line = fmt::format("~ var {} = {}", name, hint == kBool ? "false" : "0");
  return {fmt::format("declare it before the first section, like `{}`", line),
          {Fix::declare(line)}};
}

}  // namespace

Symbol* ExpressionChecker::findSymbol(const std::string& name) {
  context_.noteLookUp(name);
  return context_.globals.find(name, module_);
}

/// A book's section may well have the name of a library's procedure, such as `shop`.
bool ExpressionChecker::yieldsToSection(const Symbol& symbol) {
  return symbol.kind == Symbol::Kind::Procedure && symbol.module < module_ &&
         module_ == context_.authorsModule() && context_.sections.contains(symbol.name.text);
}

bool ExpressionChecker::namesBuiltin(const std::string& name) {
  const Symbol* symbol = findSymbol(name);
  return locals_.find(name) == nullptr &&
         (symbol == nullptr || symbol->kind == Symbol::Kind::Variable ||
          symbol->kind == Symbol::Kind::Item);
}

bool ExpressionChecker::namesCondition(const std::string& name) {
  if (const LocalScope::Local* local = locals_.find(name))
    return book_.variables[local->variable].type == kBool;
  Symbol* symbol = findSymbol(name);
  return symbol != nullptr && symbol->kind == Symbol::Kind::Variable &&
         symbol->state != Symbol::State::Resolving &&
         resolve(context_, *symbol, symbol->name.range) &&
         book_.variables[symbol->id].type == kBool;
}

VariableId ExpressionChecker::declareConstant(const ast::Name& name, Expr value) {
  Variable constant{Variable::Kind::Constant, name.text, value.type, name.range};
  constant.startingValue = std::move(value);
  const VariableId id = book_.add(std::move(constant));
  locals_.declare({name, id});
  return id;
}

bool ExpressionChecker::namesValue(const std::string& name) {
  const Symbol* symbol = findSymbol(name);
  return locals_.find(name) != nullptr || (symbol != nullptr && !yieldsToSection(*symbol)) ||
         !context_.globals.findMembers(name, module_).empty() ||
         std::ranges::find(kBuiltinValues, name) != kBuiltinValues.end();
}

bool ExpressionChecker::namesVariable(const std::string& name) {
  const Symbol* symbol = findSymbol(name);
  return locals_.find(name) != nullptr ||
         (symbol != nullptr && symbol->kind == Symbol::Kind::Variable);
}

/// 2 if the expression has one type wherever it stands, 1 if it has a usual one, and 0 if it needs
/// to be told.
int ExpressionChecker::typeCertainty(const ast::Expr& source) {
  if (std::holds_alternative<ast::Number>(source.node)) return 1;
  if (const auto* literal = std::get_if<ast::ListLiteral>(&source.node))
    return literal->elements.empty() ? 0 : 1;
  const auto* ref = std::get_if<ast::NameRef>(&source.node);
  if (ref == nullptr || locals_.find(ref->name) != nullptr) return 2;

  const std::size_t members = context_.globals.findMembers(ref->name, module_).size();
  if (const Symbol* symbol = findSymbol(ref->name); symbol != nullptr && !yieldsToSection(*symbol))
    return symbol->kind == Symbol::Kind::Variable && members == 0 ? 2 : 1;
  return members <= 1 && ref->name != "none" && namesValue(ref->name) ? 1 : 0;
}

Expr ExpressionChecker::inferNode(const ast::NameRef& ref, SourceRange range, TypeId hint) {
  const ast::Name name{ref.name, range};
  if (context_.log != nullptr) context_.log->hints.push_back({range, hint});
  const std::optional<Word> member = book_.types[hint].kind == TypeKind::Enum
                                         ? book_.types[hint].findMember(name.text)
                                         : std::nullopt;
  const bool namesSection = hint == kSection && context_.sections.contains(name.text);

  // The expected type's own names come first, unless a variable of that very type has the name.
  if (member || namesSection) {
    const LocalScope::Local* local = locals_.find(name.text);
    Symbol* symbol = findSymbol(name.text);
    const bool isGlobal =
        local == nullptr && symbol != nullptr && symbol->kind == Symbol::Kind::Variable &&
        symbol->state != Symbol::State::Resolving && resolve(context_, *symbol, range);
    const bool isVariable = (local != nullptr && book_.variables[local->variable].type == hint) ||
                            (isGlobal && book_.variables[symbol->id].type == hint);
    if (!isVariable && member) context_.logMember(range, hint);
    if (!isVariable)
      return member ? constant(hint, *member, range) : context_.sections.resolve(name);
  }
  if (book_.types[hint].isList()) {
    if (std::optional<Expr> members = membersOfEnum({range, ref})) return std::move(*members);
  }
  if (std::optional<Expr> declared = declaredValue(name, hint)) return std::move(*declared);
  if (std::optional<Expr> builtin = builtinValue(name, hint)) return std::move(*builtin);
  return undeclaredValue(name, hint);
}

Expr ExpressionChecker::undeclaredValue(const ast::Name& name, TypeId hint) {
  if (hint == kSection) return context_.sections.resolve(name);
  if (book_.types[hint].kind == TypeKind::Enum) return unknownMember(name, hint);
  if (name.text == "cost" && locals_.wasEverDeclared(name.text)) {
    return refuse(Code::UnknownName, name.range,
                  "`cost` belongs to a choice that has one; start this choice with `[costs …]`, or "
                  "move a `~ let cost` out of its block");
  }
  if (locals_.wasEverDeclared(name.text)) {
    return refuse(Code::UnknownName, name.range,
                  "`{}` ended with the block that made it; move its `~ let` before that block",
                  name.text);
  }
  const auto [advice, fixes] = remedyForUndeclared(name, hint);
  return unknownName(name, hint == kItem ? "item" : "variable", advice, fixes);
}

Expr ExpressionChecker::refuseUncalled(const std::string& procedure, SourceRange range) {
  context_.diagnostics
      .report(Code::TypeMismatch, range, "`{0}` is a procedure; call it with `{0}()`", procedure)
      .offer(Fix::enclose(range, "", "()"));
  return unknown(range);
}

std::optional<Expr> ExpressionChecker::declaredValue(const ast::Name& name, TypeId hint) {
  if (LocalScope::Local* local = locals_.find(name.text)) {
    local->isUsed = true;
    context_.logUse(name.range, local->name.range);
    const Variable& variable = book_.variables[local->variable];
    if (variable.procedure) return valueOfParameter(variable, name.range, hint);
    if (const std::optional<Word> fixed = variable.fixedValue())
      return constant(variable.type, *fixed, name.range);
    return read(book_, local->variable, name.range);
  }
  Symbol* symbol = findSymbol(name.text);
  const std::vector<EnumMember> members = context_.globals.findMembers(name.text, module_);
  const bool isHiddenByMember = symbol != nullptr && !members.empty() && hint == kUnknown &&
                                members.front().type->module > symbol->module;
  if (symbol != nullptr && !isHiddenByMember) return valueOf(*symbol, name.range);

  if (members.empty() || (name.text == "none" && (hint == kSection || hint == kItem)))
    return std::nullopt;
  for (const EnumMember& member : members) context_.markUsed(*member.type);
  if (members.size() == 1) {
    context_.logMember(name.range, members.front().type->id);
    return constant(members.front().type->id, members.front().value, name.range);
  }
  const std::string& first = members[0].type->name.text;
  const std::string& second = members[1].type->name.text;
  context_.diagnostics
      .report(Code::AmbiguousName, name.range,
              "both `{0}` and `{1}` have a member `{2}`; write `{0}.{2}` or `{1}.{2}`", first,
              second, name.text)
      .offer(Fix::enclose(name.range, first + ".", ""))
      .offer(Fix::enclose(name.range, second + ".", ""));
  return unknown(name.range);
}

Expr ExpressionChecker::valueOf(Symbol& symbol, SourceRange range) {
  context_.markUsed(symbol);
  context_.logUse(range, symbol.name.range);
  switch (symbol.kind) {
    case Symbol::Kind::Item: return constant(kItem, static_cast<Word>(symbol.id), range);
    case Symbol::Kind::Procedure: return refuseUncalled(symbol.name.text, range);
    case Symbol::Kind::Type:
      return refuse(
          Code::TypeMismatch, range,
          "`{0}` is a type, not a value; write `{0}(…)` for a record, or `{0}.member` for an enum",
          symbol.name.text);
    case Symbol::Kind::Broken: return unknown(range);
    case Symbol::Kind::Variable: break;
  }
  if (!resolve(context_, symbol, range)) return unknown(range);
  const Variable& variable = book_.variables[symbol.id];
  if (const std::optional<Word> fixed = variable.fixedValue())
    return constant(variable.type, *fixed, range);
  return read(book_, symbol.id, range);
}

std::optional<Expr> ExpressionChecker::builtinValue(const ast::Name& name, TypeId hint) {
  if (name.text == "true" || name.text == "false")
    return constant(kBool, Word{name.text == "true"}, name.range);
  if (name.text == "none") return constant(hint == kItem ? kItem : kSection, 0, name.range);
  if (name.text == "on_paper") return constant(kBool, Word{context_.source.isForPaper}, name.range);
  if (name.text != "here") return std::nullopt;
  if (hint == kSection)
    return section_ != 0 ? constant(kSection, section_, name.range)
                         : make(Op::HereSection, kSection, name.range);
  if (section_ != 0) context_.logNumbering(name.range, section_);
  return section_ != 0 ? constant(kInt, book_.sections[section_ - 1].number, name.range)
                       : make(Op::HereNumber, kInt, name.range);
}

Expr ExpressionChecker::inferNode(const ast::Member& member, SourceRange range, TypeId /*hint*/) {
  const auto* ref = std::get_if<ast::NameRef>(&member.owner->node);
  Symbol* symbol =
      ref != nullptr && locals_.find(ref->name) == nullptr ? findSymbol(ref->name) : nullptr;
  if (symbol != nullptr && symbol->kind == Symbol::Kind::Type &&
      book_.types[symbol->id].kind == TypeKind::Enum) {
    context_.markUsed(*symbol);
    context_.logUse(member.owner->range, symbol->name.range);
    context_.logMember(member.name.range, symbol->id);
    const std::optional<Word> value = book_.types[symbol->id].findMember(member.name.text);
    return value ? constant(symbol->id, *value, range) : unknownMember(member.name, symbol->id);
  }

  Expr owner = infer(*member.owner);
  const Type& type = book_.types[owner.type];
  if (owner.type == kUnknown) return owner;
  if (owner.type == kItem || type.kind == TypeKind::Enum)
    return factOf(std::move(owner), member.name, range);
  if (type.kind != TypeKind::Record) {
    context_.diagnostics
        .report(Code::TypeMismatch, member.name.range,
                "only a record has fields, and this gives {}; remove the `.` and this name",
                book_.types.describe(owner.type))
        .offer(Fix::remove({member.name.range.begin - 1, member.name.range.end}));
    return unknown(member.name.range);
  }
  context_.logMember(member.name.range, owner.type);
  const std::optional<Word> field = type.findMember(member.name.text);
  if (!field) return unknownMember(member.name, owner.type);
  return model::make(book_, Op::Field, type.parts[*field], range, operandsOf(std::move(owner)),
                     type.fieldOffsets[*field]);
}

TypeId ExpressionChecker::listType(const ast::Type& source) {
  const TypeId element = type(*source.element);
  const std::optional<Word> capacity = constantOf(*source.capacity, kInt, "a list's room");
  if (capacity && *capacity < 0)
    return refuse(Code::TypeMismatch, source.capacity->range,
                  "a list's room cannot be negative; write 0 or more")
        .type;
  if (element == kUnknown || !capacity) return kUnknown;
  return withinLimits(book_.types.listOf(element, *capacity), source.capacity->range);
}

TypeId ExpressionChecker::type(const ast::Type& source) {
  const ast::Name& name = source.name;
  if (name.text == "set" && source.element) return setType(source);
  if ((name.text == "list") != (source.element != nullptr)) {
    return refuse(Code::TypeMismatch, name.range,
                  "a list's type has its elements' type and its room, and only a set's also has "
                  "brackets; write it like `list(int, 10)`")
        .type;
  }
  if (source.element) return listType(source);

  Symbol* symbol = findSymbol(name.text);
  if (symbol != nullptr &&
      (symbol->kind == Symbol::Kind::Type || symbol->kind == Symbol::Kind::Broken)) {
    context_.markUsed(*symbol);
    context_.logUse(name.range, symbol->name.range);
    return resolve(context_, *symbol, name.range) ? symbol->id : kUnknown;
  }
  Speller speller(name.text);
  for (TypeId builtin = kInt; builtin <= kSection; ++builtin) {
    if (book_.types[builtin].name == name.text) return builtin;
    speller.consider(book_.types[builtin].name);
  }
  if (context_.mayLackNames) return kUnknown;
  if (context_.guesses.spend(context_.globals.symbols().size())) {
    for (const Symbol& each : context_.globals.symbols()) {
      if (each.kind == Symbol::Kind::Type && !each.isHidden) speller.consider(each.name.text);
    }
  }
  context_.diagnostics.report(Code::UnknownName, name.range, "no type named `{}`", name.text)
      .suggest(
          speller.guess(),
          "the types are `int`, `bool`, `text`, `item`, `section`, lists, sets, and the book's "
          "enums and records");
  return kUnknown;
}

Expr ExpressionChecker::unknownName(const ast::Name& name, std::string_view what,
                                    std::string_view advice, const std::vector<Fix>& fixes) {
  if (context_.mayLackNames) return unknown(name.range);
  if (const Symbol* hidden = context_.globals.findHidden(name.text);
      hidden != nullptr && hidden->isLeftOut) {
    return refuse(Code::UnknownName, name.range,
                  "the book leaves `{}` out; remove this, or take it off the `without` list",
                  name.text);
  }
  Speller speller(name.text);
  if (context_.guesses.spend(context_.globals.symbols().size() + locals_.size())) {
    if (what == "procedure") {
      offerBuiltins(speller);
    } else {
      locals_.offerNames(speller);
      speller.considerAll(kBuiltinValues);
    }
    context_.globals.offerNames(speller);
  }
  // What was meant is not to be called unused as well.
  if (const std::optional<std::string>& guess = speller.guess()) {
    if (LocalScope::Local* local = locals_.find(*guess)) local->isUsed = true;
    if (Symbol* symbol = findSymbol(*guess)) context_.markUsed(*symbol);
  }
  if (!speller.guess() && !context_.undeclared.insert(name.text).second) return unknown(name.range);
  const std::string library = context_.libraryThatDeclares(name.text);
  Diagnostic& error =
      context_.diagnostics
          .report(Code::UnknownName, name.range, "no {} named `{}`", what, name.text)
          .suggest(library.empty() ? speller.guess() : std::nullopt,
                   library.empty() ? std::string(advice)
                                   : fmt::format("add `~ use {}`, which has it", library));
  for (const Fix& fix : fixes) {
    if (library.empty()) error.offer(fix);
  }
  return unknown(name.range);
}

Expr ExpressionChecker::unknownMember(const ast::Name& name, TypeId owner) {
  const Type& type = book_.types[owner];
  const bool isAffordable = context_.guesses.spend(type.members.size());
  context_.diagnostics
      .report(Code::UnknownName, name.range, "`{}` has no {} named `{}`", type.name,
              type.kind == TypeKind::Enum ? "member" : "field", name.text)
      .suggest(isAffordable ? Speller(name.text).considerAll(type.members).guess() : std::nullopt,
               fmt::format("its first is `{}`", type.members.front()));
  return unknown(name.range);
}

}  // namespace ff::sema
