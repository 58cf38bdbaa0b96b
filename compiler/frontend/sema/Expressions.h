#pragma once

#include <span>

#include "compiler/frontend/sema/Context.h"
#include "compiler/frontend/sema/Fold.h"

namespace ff::sema {

/// Checks the expressions and types written in one routine, or one declaration. Its parts are in
/// the files named below.
class ExpressionChecker {
 public:
  using Expr = model::Expr;
  using TypeId = model::TypeId;

  /// `section` is the value of the section that is being checked, or 0.
  ExpressionChecker(Context& context, ModuleId module, Word section = 0,
                    const model::Routine* routine = nullptr)
      : context_(context),
        book_(context.book),
        module_(module),
        section_(section),
        routine_(routine) {}

  LocalScope& locals() { return locals_; }
  bool namesValue(const std::string& name);
  bool namesVariable(const std::string& name);
  /// Whether a call of this name is of the built-in.
  bool namesBuiltin(const std::string& name);
  std::optional<model::RoutineId> procedureNamedBy(const ast::Expr& source);
  /// A local name for a constant.
  model::VariableId declareConstant(const ast::Name& name, Expr value);
  /// The flag or the count that belongs to this place in the routine, under a name for saves.
  model::VariableId markAt(SourceRange range, std::string identity, TypeId type);

  /// Gives any type. `hint` only settles what could be read in several ways, such as `[]` or `40`.
  Expr infer(const ast::Expr& source, TypeId hint = model::kUnknown);
  /// Like `infer`, but a call must give a value.
  Expr value(const ast::Expr& source, TypeId hint = model::kUnknown);
  Expr check(const ast::Expr& source, TypeId wanted) {
    return coerce(infer(source, wanted), wanted);
  }
  /// Like `check`, where an earlier error may have left `wanted` unknown: what can be read only
  /// with its help is then passed over.
  Expr checkAfter(const ast::Expr& source, TypeId wanted);
  Expr coerce(Expr expr, TypeId wanted);
  /// Something that can be assigned to.
  Expr place(const ast::Expr& source);
  Expr asPlace(Expr target);
  /// Notes that a `ref` is bound to the place.
  Expr share(Expr target);
  /// A set, or the name of an enum, gives a list of its members.
  Expr list(const ast::Expr& source);
  Expr asList(Expr result);
  /// What `{source}` inserts.
  Expr shown(const ast::Expr& source);
  std::optional<Word> constantOf(const ast::Expr& source, TypeId wanted, std::string_view role);

  Expr refuseUnknowable(SourceRange range, std::string_view role);
  /// Whether the set has the member, as a place.
  Expr inSet(Expr set, Expr member, SourceRange range);
  Expr factOf(Expr subject, Word index, SourceRange range);
  Expr visited(Expr section, SourceRange range);
  Expr phraseOf(std::vector<Expr> pieces, SourceRange range);

  TypeId type(const ast::Type& source);
  /// Unknown, after an error, if no game's state could hold one.
  TypeId withinLimits(TypeId type, SourceRange range);
  /// What a variable starts as, which has the variable's type. `hint` is for one with no type.
  Expr startingValue(const ast::Binding& binding, TypeId hint = model::kUnknown);
  /// A value that gives its type to what holds it, and so may name a section.
  Expr firstValue(const ast::Expr& source, TypeId hint);
  Expr defaultOf(TypeId type, SourceRange range);

  template <typename... Operands>
  Expr make(model::Op op, TypeId type, SourceRange range, Operands... operands) {
    return model::make(book_, op, type, range, model::operandsOf(std::move(operands)...));
  }

  Expr text(std::string_view words, SourceRange range) {
    return model::constant(model::kText, book_.handleOf(words), range);
  }

  /// The translation of a title or a name. Only if there is a translator.
  std::string translatedWords(const std::string& words, SourceText::Kind kind, SourceRange range);

  /// Reports an error, and gives what stands for the faulty expression.
  template <typename... Args>
  Expr refuse(Code code, SourceRange range, fmt::format_string<Args...> format, Args&&... args) {
    context_.diagnostics.report(code, range, format, std::forward<Args>(args)...);
    return model::unknown(range);
  }

 private:
  // Expressions.cpp
  Expr inferNode(const ast::Number& number, SourceRange range, TypeId hint);
  Expr inferNode(const ast::TextLiteral& literal, SourceRange range, TypeId hint);
  Expr quoted(const ast::Text& words, SourceRange range);
  Expr inferNode(const ast::ListLiteral& literal, SourceRange range, TypeId hint);
  Expr inferNode(const ast::Unary& unary, SourceRange range, TypeId hint);
  Expr inferNode(const ast::Binary& binary, SourceRange range, TypeId hint);
  Expr inferNode(const ast::Conditional& conditional, SourceRange range, TypeId hint);
  Expr inferNode(const ast::Index& index, SourceRange range, TypeId hint);
  Expr inferNode(const ast::Dice& dice, SourceRange range, TypeId hint);
  std::vector<Expr> alike(const ast::Expr& left, const ast::Expr& right, TypeId hint);
  Expr part(Expr value, Word position);
  // Sets.cpp
  TypeId setType(const ast::Type& source);
  Expr setLiteral(const ast::ListLiteral& literal, SourceRange range, TypeId type);
  Expr membership(const ast::Expr& element, const ast::Expr& collection, SourceRange range);
  std::optional<Expr> membersOfEnum(const ast::Expr& source);

  // Phrases.cpp
  Expr inferNode(const ast::Phrases& varying, SourceRange range, TypeId hint);
  Expr checkPhrase(const ast::Text& source, SourceRange range);

  // Facts.cpp
  Expr factOf(Expr subject, const ast::Name& name, SourceRange range);
  std::optional<Word> useFact(TypeId owner, const ast::Name& name);
  /// Gives a fact that is true of them. With no kind, it is of every item.
  std::optional<Word> itemsOfKind(const ast::Expr* kind);
  void markItemsUsed(const std::vector<Word>& items);
  bool chooseByMember(const Expr& member, std::vector<Word>& isChosen);

  // Names.cpp
  Expr inferNode(const ast::NameRef& ref, SourceRange range, TypeId hint);
  Expr inferNode(const ast::Member& member, SourceRange range, TypeId hint);
  std::optional<Expr> declaredValue(const ast::Name& name, TypeId hint);
  Expr undeclaredValue(const ast::Name& name, TypeId hint);
  TypeId listType(const ast::Type& source);
  Expr valueOf(Symbol& symbol, SourceRange range);
  std::optional<Expr> builtinValue(const ast::Name& name, TypeId hint);
  Symbol* findSymbol(const std::string& name);
  bool namesCondition(const std::string& name);
  bool yieldsToSection(const Symbol& symbol);
  int typeCertainty(const ast::Expr& source);
  Expr unknownName(const ast::Name& name, std::string_view what, std::string_view advice,
                   const std::vector<Fix>& fixes = {});
  Expr refuseUncalled(const std::string& procedure, SourceRange range);
  Expr unknownMember(const ast::Name& name, TypeId owner);

  // Calls.cpp
  struct Parameter {
    std::string_view name;
    TypeId type = model::kUnknown;
    bool isRef = false;
    const Expr* defaultValue = nullptr;
    std::optional<model::RoutineId> standardProcedure;
    bool isIgnored = false;
  };
  Expr inferNode(const ast::Call& call, SourceRange range, TypeId hint);
  Expr callProcedure(Symbol& procedure, const ast::Call& call, SourceRange range);
  std::vector<Expr> bindProcedure(const Symbol& procedure, const ast::Call& call);
  Expr buildRecord(Symbol& record, const ast::Call& call, SourceRange range);
  std::vector<Expr> bind(std::span<const Parameter> parameters, const ast::Call& call);
  std::optional<std::size_t> parameterFor(std::span<const Parameter> parameters,
                                          const ast::Call& call, std::size_t argument);
  Expr argumentFor(const Parameter& parameter, const ast::Expr& source);
  Expr abandon(const ast::Call& call, SourceRange range);

  // ProcedureArguments.cpp
  Expr procedureArgument(const Parameter& parameter, const ast::Expr& source);
  model::RoutineId copyFor(model::RoutineId original, const std::vector<Expr>& parts);
  Expr callParameter(const model::Variable& parameter, const ast::Call& call, SourceRange range);
  Expr valueOfParameter(const model::Variable& parameter, SourceRange range, TypeId hint);

  // Builtins.cpp
  friend class Builtins;
  std::optional<Expr> callBuiltin(const ast::Call& call, SourceRange range, TypeId hint);
  static void offerBuiltins(Speller& speller);

  // ArenaBuiltins.cpp
  std::optional<Expr> callArenaBuiltin(const ast::Call& call, SourceRange range);

  // TextScope.cpp and Wording.cpp
  friend class TextScope;
  friend class Wording;
  std::optional<Expr> inferTranslated(const ast::Expr& source, TypeId hint);
  bool isWordingCall(const ast::Call& call);
  /// That of the text at hand.
  std::string language() const;

  Context& context_;
  model::Book& book_;
  ModuleId module_;
  Word section_;
  /// Null in a declaration.
  const model::Routine* routine_;
  LocalScope locals_;
  bool isInText_ = false;
  /// Empty outside a translation.
  std::string translationLanguage_;
  std::unordered_map<const ast::Expr*, model::VariableId> earlyValues_;
  std::unordered_map<const ast::Phrases*, const ast::Phrases*> originalPhrases_;
};

}  // namespace ff::sema
