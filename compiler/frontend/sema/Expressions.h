#pragma once

#include <span>

#include "compiler/frontend/sema/Context.h"
#include "compiler/frontend/sema/Fold.h"

namespace ff::sema {

/// Checks the expressions and types written in one routine, or one declaration. Its parts are in
/// Expressions.cpp, Names.cpp, Calls.cpp and Builtins.cpp.
class ExpressionChecker {
 public:
  using Expr = model::Expr;
  using TypeId = model::TypeId;

  /// `section` is the value of the section that is being checked, or 0.
  ExpressionChecker(Context& context, ModuleId module, Word section = 0)
      : context_(context), book_(context.book), module_(module), section_(section) {}

  LocalScope& locals() { return locals_; }
  bool namesValue(const std::string& name);
  bool namesVariable(const std::string& name);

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
  Expr list(const ast::Expr& source) { return asList(infer(source)); }
  Expr asList(Expr result);
  /// What `{source}` inserts.
  Expr shown(const ast::Expr& source);
  std::optional<Word> constantOf(const ast::Expr& source, TypeId wanted, std::string_view role);

  TypeId type(const ast::Type& source);
  /// Unknown, after an error, if no game's state could hold one.
  TypeId withinLimits(TypeId type, SourceRange range);
  /// What a variable starts as, which has the variable's type. `hint` is for one with no type.
  Expr startingValue(const ast::Binding& binding, TypeId hint = model::kUnknown);

  template <typename... Operands>
  Expr make(model::Op op, TypeId type, SourceRange range, Operands... operands) {
    return model::make(book_, op, type, range, model::operandsOf(std::move(operands)...));
  }

  Expr text(std::string_view words, SourceRange range) {
    return model::constant(model::kText, book_.handleOf(words), range);
  }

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
  Expr inferNode(const ast::ListLiteral& literal, SourceRange range, TypeId hint);
  Expr inferNode(const ast::Unary& unary, SourceRange range, TypeId hint);
  Expr inferNode(const ast::Binary& binary, SourceRange range, TypeId hint);
  Expr inferNode(const ast::Conditional& conditional, SourceRange range, TypeId hint);
  Expr inferNode(const ast::Index& index, SourceRange range, TypeId hint);
  Expr inferNode(const ast::Dice& dice, SourceRange range, TypeId hint);
  std::vector<Expr> alike(const ast::Expr& left, const ast::Expr& right, TypeId hint);
  Expr part(Expr value, Word position);
  Expr defaultOf(TypeId type, SourceRange range);

  // Names.cpp
  Expr inferNode(const ast::NameRef& ref, SourceRange range, TypeId hint);
  Expr inferNode(const ast::Member& member, SourceRange range, TypeId hint);
  std::optional<Expr> declaredValue(const ast::Name& name, TypeId hint);
  Expr valueOf(Symbol& symbol, SourceRange range);
  std::optional<Expr> builtinValue(const ast::Name& name, TypeId hint);
  Symbol* findSymbol(const std::string& name);
  int typeCertainty(const ast::Expr& source);
  Expr unknownName(const ast::Name& name, std::string_view what, std::string_view advice);
  Expr unknownMember(const ast::Name& name, TypeId owner);

  // Calls.cpp
  struct Parameter {
    std::string_view name;
    TypeId type = model::kUnknown;
    bool isRef = false;
    const Expr* defaultValue = nullptr;
  };
  Expr inferNode(const ast::Call& call, SourceRange range, TypeId hint);
  Expr callProcedure(Symbol& procedure, const ast::Call& call, SourceRange range);
  Expr buildRecord(Symbol& record, const ast::Call& call, SourceRange range);
  std::vector<Expr> bind(std::span<const Parameter> parameters, const ast::Call& call);
  std::optional<std::size_t> parameterFor(std::span<const Parameter> parameters,
                                          const ast::Call& call, std::size_t argument);
  Expr argumentFor(const Parameter& parameter, const ast::Expr& source);
  Expr abandon(const ast::Call& call, SourceRange range);

  // Builtins.cpp
  friend class Builtins;
  std::optional<Expr> callBuiltin(const ast::Call& call, SourceRange range, TypeId hint);
  static void offerBuiltins(Speller& speller);

  // ArenaBuiltins.cpp
  std::optional<Expr> callArenaBuiltin(const ast::Call& call, SourceRange range);

  Context& context_;
  model::Book& book_;
  ModuleId module_;
  Word section_;
  LocalScope locals_;
};

}  // namespace ff::sema
