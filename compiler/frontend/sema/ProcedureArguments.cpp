#include "compiler/frontend/sema/ProcedureArguments.h"

#include <algorithm>

#include "compiler/frontend/sema/Statements.h"

namespace ff::sema {

using namespace model;

namespace {

/// Procedures that pass procedures on could otherwise be copied without any practical end.
constexpr std::size_t kMaxCopies = 10'000;

/// Whether `given` can be called wherever `standard` is. It may do without the last parameters,
/// and without a `ref`.
bool canStandIn(const Book& book, const Routine& given, const Routine& standard) {
  const auto fits = [&](VariableId ownId, VariableId wantedId) {
    const Variable& own = book.variables[ownId];
    const Variable& wanted = book.variables[wantedId];
    return !own.procedure && !wanted.procedure &&
           (own.type == wanted.type || own.type == kUnknown) &&
           (own.kind == wanted.kind || own.kind == Variable::Kind::Local);
  };
  return given.result == standard.result &&
         std::ranges::mismatch(given.parameters, standard.parameters, fits).in1 ==
             given.parameters.end();
}

}  // namespace

std::string signatureOf(const Book& book, const Routine& routine) {
  std::string signature = routine.name + "(";
  for (const VariableId id : routine.parameters) {
    const Variable& parameter = book.variables[id];
    signature += signature.ends_with('(') ? "" : ", ";
    signature += (parameter.kind == Variable::Kind::Reference ? "ref " : "") + parameter.name;
    signature += parameter.procedure ? " = " + book.routines[parameter.standardProcedure].name
                                     : ": " + book.types[parameter.type].name;
  }
  return signature + (routine.result == kNothing ? ")" : ") -> " + book.types[routine.result].name);
}

void checkCopies(Context& context) {
  // The original has had all the messages and log entries that a copy would earn.
  std::deque<Diagnostic>& diagnostics = context.diagnostics.all();
  const std::ptrdiff_t reported = std::ssize(diagnostics);
  NameLog* log = std::exchange(context.log, nullptr);
  while (!context.uncheckedCopies.empty() && context.copies.size() <= kMaxCopies) {
    const RoutineId copy = context.uncheckedCopies.back();
    context.uncheckedCopies.pop_back();
    const Symbol& symbol = *context.procedures.at(*context.book.routines[copy].original);
    StatementChecker(context, symbol.module, copy)
        .checkBody(std::get<ast::Procedure>(symbol.declaration->node).body);
  }
  context.log = log;
  diagnostics.erase(diagnostics.begin() + reported, diagnostics.end());

  for (const RoutineId copy : context.uncheckedCopies)
    context.book.routines[copy].body.push_back({{}, Broken{}});
  if (context.uncheckedCopies.empty()) return;
  const Routine& last = context.book.routines[context.copies.rbegin()->first.back()];
  context.diagnostics.report(
      Code::Limit, last.range,
      "procedures can be given to others in at most 10,000 combinations; let some share one");
}

std::optional<RoutineId> ExpressionChecker::procedureNamedBy(const ast::Expr& source) {
  const auto* ref = std::get_if<ast::NameRef>(&source.node);
  if (ref == nullptr) return std::nullopt;
  if (LocalScope::Local* local = locals_.find(ref->name)) {
    context_.logUse(source.range, local->name.range);
    return book_.variables[local->variable].procedure;
  }
  Symbol* symbol = findSymbol(ref->name);
  if (symbol == nullptr || symbol->kind != Symbol::Kind::Procedure || yieldsToSection(*symbol))
    return std::nullopt;
  context_.markUsed(*symbol);
  context_.logUse(source.range, symbol->name.range);
  return resolve(context_, *symbol, source.range) ? std::optional(symbol->id) : std::nullopt;
}

Expr ExpressionChecker::procedureArgument(const Parameter& parameter, const ast::Expr& source) {
  const Routine& standard = book_.routines[*parameter.standardProcedure];
  const std::optional<RoutineId> given = procedureNamedBy(source);
  const auto* ref = std::get_if<ast::NameRef>(&source.node);
  if (!given && ref != nullptr && !namesValue(ref->name)) {
    Routine example{
        .name = ref->name, .parameters = standard.parameters, .result = standard.result};
    return unknownName({ref->name, source.range}, "procedure",
                       fmt::format("declare it like `~ def {}`", signatureOf(book_, example)));
  }
  if (!given) {
    if (infer(source).type == kUnknown) return unknown(source.range);
    return refuse(Code::TypeMismatch, source.range,
                  "`{}` takes the name of a procedure, without brackets; write one like `~ def {}`",
                  parameter.name, signatureOf(book_, standard));
  }
  // One that is passed on must fit whatever it stands for.
  const LocalScope::Local* passedOn = locals_.find(ref->name);
  const Routine& routine =
      book_.routines[passedOn != nullptr ? book_.variables[passedOn->variable].standardProcedure
                                         : *given];
  if (&routine == &standard || canStandIn(book_, routine, standard))
    return constant(kInt, static_cast<Word>(*given), source.range);
  Routine example{.name = ref->name, .parameters = standard.parameters, .result = standard.result};
  return refuse(
      Code::TypeMismatch, source.range,
      "`{}` does not take and give what `{}` needs; write it like `~ def {}`, or with only "
      "the first of those parameters",
      ref->name, parameter.name, signatureOf(book_, example));
}

/// The routine that a call with these arguments runs.
RoutineId ExpressionChecker::copyFor(RoutineId original, const std::vector<Expr>& parts) {
  std::map<Word, RoutineId> given;
  const std::vector<VariableId>& parameters = book_.routines[original].parameters;
  for (const Expr& part : parts) {
    const std::optional<RoutineId> standard = book_.variables[parameters[part.value]].procedure;
    const Expr& argument = part.operands.front();
    if (standard && argument.isConstant() && std::cmp_not_equal(argument.value, *standard))
      given.emplace(part.value, argument.value);
  }
  if (given.empty()) return original;

  context_.note(&DependencySet::needsCopy);
  std::vector<RoutineId> key = {original};
  for (const auto& [index, procedure] : given)
    key.insert(key.end(), {static_cast<RoutineId>(index), procedure});
  const auto [entry, isNew] = context_.copies.try_emplace(std::move(key));
  if (!isNew) return entry->second;

  const Routine& routine = book_.routines[original];
  Routine copy{routine.kind,        routine.name, routine.range,
               routine.isInLibrary, parameters,   routine.result};
  copy.original = original;
  for (VariableId& id : copy.parameters) id = book_.add(book_.variables[id]);
  for (const auto& [index, procedure] : given)
    book_.variables[copy.parameters[index]].procedure = procedure;
  return context_.uncheckedCopies.emplace_back(entry->second = book_.add(std::move(copy)));
}

/// The call is written for the default, and the procedure gets the arguments that it takes.
Expr ExpressionChecker::callParameter(const Variable& parameter, const ast::Call& call,
                                      SourceRange range) {
  Symbol& standard = *context_.procedures.at(parameter.standardProcedure);
  if (*parameter.procedure == standard.id) return callProcedure(standard, call, range);
  const Routine& given = book_.routines[*parameter.procedure];
  std::vector<Expr> parts = bindProcedure(standard, call);
  std::erase_if(parts,
                [&](const Expr& part) { return part.value >= std::ssize(given.parameters); });
  return model::make(book_, Op::Call, given.result, range, std::move(parts),
                     static_cast<Word>(*parameter.procedure));
}

/// As a condition, such a parameter says whether its procedure has any lines.
Expr ExpressionChecker::valueOfParameter(const Variable& parameter, SourceRange range,
                                         TypeId hint) {
  if (hint != kBool) return refuseUncalled(parameter.name, range);
  const ast::Declaration& declaration = *context_.procedures.at(*parameter.procedure)->declaration;
  return constant(kBool, Word{!std::get<ast::Procedure>(declaration.node).body.empty()}, range);
}

}  // namespace ff::sema
