#pragma once

#include <unordered_map>

#include "compiler/frontend/sema/Model.h"
#include "compiler/frontend/source/Speller.h"
#include "compiler/frontend/syntax/Ast.h"

namespace ff::sema {

/// An index into `ast::Book::modules`.
using ModuleId = std::size_t;

/// A declared name. All but the first four fields wait until something needs them, so that
/// declarations can come in any order.
struct Symbol {
  /// Uses of a `Broken` one earn no errors.
  enum class Kind : std::uint8_t { Variable, Procedure, Type, Item, Broken };
  enum class State : std::uint8_t { Declared, Resolving, Resolved };

  Kind kind = Kind::Broken;
  ast::Name name;
  const ast::Declaration* declaration = nullptr;
  ModuleId module = 0;

  State state = State::Resolved;
  /// A VariableId, a RoutineId, a TypeId or an item's value.
  std::uint32_t id = 0;
  /// For each parameter or field.
  std::vector<std::optional<model::Expr>> defaults;

  /// An override, and the library's symbol that it stands in for.
  Symbol* replacement = nullptr;
  Symbol* original = nullptr;
  bool isUsed = false;
  /// The book cannot name it: it is private, or else the book has left it out.
  bool isHidden = false;
  bool isLeftOut = false;
};

struct EnumMember {
  Symbol* type = nullptr;
  Word value = 0;
};

/// The names declared at the top of files. A module sees its own, and then those before it.
class GlobalScope {
 public:
  explicit GlobalScope(std::size_t moduleCount) : modules_(moduleCount) {}

  /// The earlier symbol, if its module has that name already. The new one is kept either way.
  const Symbol* declare(Symbol symbol);
  void declareMember(const std::string& name, EnumMember member);

  /// Gives an override in the place of what it replaces.
  Symbol* find(const std::string& name, ModuleId from);
  /// The same, as a book would see the modules up to that one.
  Symbol* findPublic(const std::string& name, ModuleId from);
  /// A library's that the book cannot name.
  const Symbol* findHidden(const std::string& name) const;
  /// Those of the nearest module that has any.
  std::vector<EnumMember> findMembers(const std::string& name, ModuleId from) const;
  void offerNames(Speller& speller) const;

  std::deque<Symbol>& symbols() { return symbols_; }

 private:
  struct Module {
    std::unordered_map<std::string, Symbol*> names;
    std::unordered_map<std::string, std::vector<EnumMember>> members;
  };

  Symbol* find(const std::string& name, ModuleId from, bool seesHidden);

  std::deque<Symbol> symbols_;
  std::vector<Module> modules_;
};

/// The parameters and `let`s in sight. An inner block's hide an outer one's.
class LocalScope {
 public:
  struct Local {
    ast::Name name;
    model::VariableId variable = 0;
    bool isUsed = false;
    std::size_t block = 0;
  };

  void enterBlock() { ++block_; }
  /// Gives the locals that go out of sight.
  std::vector<Local> leaveBlock();

  /// The earlier local, if this block has that name already.
  const Local* declare(Local local);
  Local* find(const std::string& name);
  /// Even in a block that has ended.
  bool wasEverDeclared(const std::string& name) const { return byName_.contains(name); }
  void offerNames(Speller& speller) const;
  std::size_t size() const { return locals_.size(); }

 private:
  std::deque<Local> locals_;
  std::unordered_map<std::string, std::vector<Local*>> byName_;
  std::size_t block_ = 0;
};

}  // namespace ff::sema
