// Calls of procedures and of records' names, and how arguments meet parameters.

#include <fmt/format.h>

#include <algorithm>

#include "compiler/frontend/sema/Expressions.h"

namespace ff::sema {

using namespace model;

namespace {

const Expr* defaultAt(const Symbol& symbol, std::size_t index) {
  const std::optional<Expr>& value = symbol.defaults[index];
  return value ? &*value : nullptr;
}

}  // namespace

Expr ExpressionChecker::inferNode(const ast::Call& call, SourceRange range, TypeId hint) {
  const ast::Name& name = call.callee;
  if (const LocalScope::Local* local = locals_.find(name.text);
      local != nullptr && book_.variables[local->variable].procedure) {
    context_.logUse(name.range, local->name.range);
    return callParameter(book_.variables[local->variable], call, range);
  }
  Symbol* symbol = findSymbol(name.text);
  const bool isCallable = symbol != nullptr && symbol->kind != Symbol::Kind::Variable &&
                          symbol->kind != Symbol::Kind::Item;
  if (isCallable) {
    context_.markUsed(*symbol);
    context_.logUse(name.range, symbol->name.range);
    if (!resolve(context_, *symbol, name.range)) return abandon(call, range);
    if (symbol->kind == Symbol::Kind::Procedure) return callProcedure(*symbol, call, range);
    if (book_.types[symbol->id].kind == TypeKind::Record) return buildRecord(*symbol, call, range);
  } else if (std::optional<Expr> builtin = callBuiltin(call, range, hint)) {
    return std::move(*builtin);
  }

  if (symbol != nullptr || locals_.find(name.text) != nullptr) {
    refuse(Code::BadCall, name.range,
           "`{}` is not a procedure; remove the brackets, or rename one of the two", name.text);
  } else {
    unknownName(name, "procedure", fmt::format("declare it with `~ def {}()`", name.text));
  }
  return abandon(call, range);
}

/// Looks at the arguments only so that their names count as used.
Expr ExpressionChecker::abandon(const ast::Call& call, SourceRange range) {
  for (const ast::Argument& argument : call.arguments) checkAfter(*argument.value, kUnknown);
  book_.isDamaged = true;
  return unknown(range);
}

Expr ExpressionChecker::callProcedure(Symbol& procedure, const ast::Call& call, SourceRange range) {
  std::vector<Expr> parts = bindProcedure(procedure, call);
  const RoutineId routine = copyFor(procedure.id, parts);
  return model::make(book_, Op::Call, book_.routines[routine].result, range, std::move(parts),
                     static_cast<Word>(routine));
}

std::vector<Expr> ExpressionChecker::bindProcedure(const Symbol& procedure, const ast::Call& call) {
  const Routine& routine = book_.routines[procedure.id];
  std::vector<Parameter> parameters;
  for (const VariableId id : routine.parameters) {
    const Variable& variable = book_.variables[id];
    parameters.push_back({variable.name, variable.type, variable.kind == Variable::Kind::Reference,
                          defaultAt(procedure, parameters.size())});
    if (variable.procedure) parameters.back().standardProcedure = variable.standardProcedure;
    parameters.back().isIgnored = variable.isIgnored && module_ == context_.authorsModule();
    for (const ast::Argument& argument : call.arguments) {
      if (context_.log == nullptr) break;
      if (argument.name && argument.name->text == variable.name)
        context_.logUse(argument.name->range, variable.range);
    }
  }
  return bind(parameters, call);
}

Expr ExpressionChecker::buildRecord(Symbol& record, const ast::Call& call, SourceRange range) {
  const Type& type = book_.types[record.id];
  std::vector<Parameter> fields;
  fields.reserve(type.parts.size());
  for (std::size_t field = 0; field < type.parts.size(); ++field) {
    fields.push_back({type.members[field], type.parts[field], false, defaultAt(record, field)});
  }
  for (const ast::Argument& argument : call.arguments) {
    if (argument.name) context_.logMember(argument.name->range, record.id);
  }
  std::vector<Expr> parts = bind(fields, call);
  for (Expr& each : parts) each.value = type.fieldOffsets[each.value];
  return model::make(book_, Op::Build, record.id, range, std::move(parts));
}

/// `Part`s that give each parameter's index: the arguments as they are written, then the defaults.
std::vector<Expr> ExpressionChecker::bind(std::span<const Parameter> parameters,
                                          const ast::Call& call) {
  std::vector<Expr> parts;
  std::vector<bool> isGiven(parameters.size());
  for (std::size_t argument = 0; argument < call.arguments.size(); ++argument) {
    const ast::Expr& source = *call.arguments[argument].value;
    const std::optional<std::size_t> index = parameterFor(parameters, call, argument);
    if (index && isGiven[*index]) {
      refuse(Code::BadCall, source.range, "`{}` is given twice; remove one",
             parameters[*index].name);
    } else if (index) {
      isGiven[*index] = true;
      parts.push_back(part(argumentFor(parameters[*index], source), static_cast<Word>(*index)));
    }
  }

  // A misplaced argument was probably meant for what now seems to be missing.
  const bool isSound = parts.size() == call.arguments.size();
  book_.isDamaged |= !isSound;
  std::vector<std::string_view> missing;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    if (isGiven[index]) continue;
    if (parameters[index].defaultValue == nullptr) {
      missing.push_back(parameters[index].name);
    } else {
      Expr value = *parameters[index].defaultValue;
      value.range = call.callee.range;
      parts.push_back(part(std::move(value), static_cast<Word>(index)));
      parts.back().op = Op::Default;
    }
  }
  if (isSound && !missing.empty()) {
    refuse(Code::BadCall, call.callee.range, "`{}` needs a value for `{}`; add it, like `{}: …`",
           call.callee.text, fmt::join(missing, "` and `"), missing.front());
  }
  return parts;
}

std::optional<std::size_t> ExpressionChecker::parameterFor(std::span<const Parameter> parameters,
                                                           const ast::Call& call,
                                                           std::size_t argument) {
  const auto& [name, value] = call.arguments[argument];
  if (!name) {
    if (argument < parameters.size()) return argument;
    if (argument == parameters.size()) {
      context_.diagnostics
          .report(Code::BadCall, value->range,
                  "`{}` takes {} {}, and this is one too many; remove it", call.callee.text,
                  parameters.size(), parameters.size() == 1 ? "value" : "values")
          .offer(Fix::remove(value->range));
    }
    return std::nullopt;
  }
  const auto found = std::ranges::find(parameters, name->text, &Parameter::name);
  if (found != parameters.end()) return found - parameters.begin();

  std::vector<std::string_view> names(parameters.size());
  std::ranges::transform(parameters, names.begin(), &Parameter::name);
  context_.diagnostics
      .report(Code::UnknownName, name->range, "`{}` takes nothing named `{}`", call.callee.text,
              name->text)
      .suggest(
          Speller(name->text).considerAll(names).guess(),
          names.empty() ? "remove it" : fmt::format("it takes `{}`", fmt::join(names, "`, `")));
  return std::nullopt;
}

Expr ExpressionChecker::argumentFor(const Parameter& parameter, const ast::Expr& source) {
  if (parameter.isIgnored) {
    return refuse(
        Code::BadCall, source.range,
        "the book's `override` of this procedure has no `{}`; add it there, or remove this",
        parameter.name);
  }
  if (parameter.standardProcedure) return procedureArgument(parameter, source);
  if (!parameter.isRef) return checkAfter(source, parameter.type);
  Expr target = place(source);
  if (target.type == parameter.type || target.type == kUnknown || parameter.type == kUnknown)
    return share(std::move(target));
  return refuse(
      Code::TypeMismatch, source.range,
      "`ref {}` shares a variable of type `{}`, and this one is `{}`; make the two the same",
      parameter.name, book_.types[parameter.type].name, book_.types[target.type].name);
}

}  // namespace ff::sema
