#pragma once

#include <functional>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "compiler/frontend/sema/Facts.h"
#include "compiler/frontend/sema/Scopes.h"
#include "compiler/frontend/sema/SectionNames.h"
#include "compiler/frontend/sema/Translator.h"

namespace ff::sema {

/// An expression that may be worked out twice or not at all, and so must only look.
struct LookOnly {
  model::Expr expression;
  /// These two complete a message: what it is, and what to do instead.
  std::string_view role;
  std::string_view advice;
};

/// What all parts of the checker share.
struct Context {
  const ast::Book& source;
  model::Book& book;
  Diagnostics& diagnostics;
  SectionNames sections;
  GlobalScope globals;
  /// Names a standard module that the book does not use and that declares the name, or gives "".
  std::function<std::string(const std::string&)> libraryThatDeclares;
  std::function<std::string(const ast::Name&)> findPicture;
  NameLog* log = nullptr;
  PartialBook* partialBook = nullptr;
  Translator* translator = nullptr;
  /// The language that the book's own texts are written in.
  std::string authorsLanguage;
  bool mayLackNames = source.mayLackNames();
  GuessBudget guesses;
  FactTable facts;
  std::vector<LookOnly> lookOnly;
  /// Each procedure's symbol, under the id that it was declared with.
  std::unordered_map<model::RoutineId, Symbol*> procedures;
  /// The copies of procedures, by the original and then the procedures that it is given.
  std::map<std::vector<model::RoutineId>, model::RoutineId> copies;
  /// Those whose bodies are still to check.
  std::vector<model::RoutineId> uncheckedCopies;
  /// The flags and counts in procedures, by where they start. A copy shares the original's.
  std::unordered_map<std::uint32_t, model::VariableId> marksOfProcedures;
  /// The library's actions that the book leaves out.
  std::unordered_set<std::string> leftOutActions;
  bool leavesOutStats = false;
  bool callsScene = false;
  /// Each `~ return` in a section.
  std::vector<SourceRange> sceneReturns;
  /// Undeclared names that have had their error. One declaration will mend all their uses.
  std::unordered_set<std::string> undeclared;
  /// Declarations that wait for one another, and the expressions open in all of them. Both are
  /// limited, since both are recursion.
  std::size_t resolvingDepth = 0;
  std::size_t expressionDepth = 0;

  ModuleId authorsModule() const { return source.modules.size() - 1; }

  void logUse(SourceRange use, SourceRange declaration) const {
    if (log != nullptr) log->uses.push_back({use, declaration});
  }

  void logMember(SourceRange use, model::TypeId owner) const {
    if (log != nullptr) log->members.push_back({use, owner});
  }

  void logFact(SourceRange use, model::TypeId owner) const {
    if (log != nullptr) log->facts.push_back({use, owner});
  }

  void logNumbering(SourceRange use, Word section) const {
    if (log != nullptr) log->numberings.push_back({use, book.routineOf(section).range});
  }

  /// Of the section that is being checked, if the book is partial.
  DependencySet* dependencies() const {
    const bool isInSection = partialBook != nullptr && partialBook->dependencySets.size() > 1;
    return isInSection ? &partialBook->dependencySets.back() : nullptr;
  }

  std::string nameOfFact(model::TypeId owner, const std::string& name) const {
    return book.types[owner].name + "." + name;
  }

  void markUsed(Symbol& symbol) {
    symbol.isUsed = true;
    if (dependencies() != nullptr && symbol.module == authorsModule() &&
        globals.find(symbol.name.text, symbol.module) == &symbol)
      dependencies()->used.push_back(partialBook->directory.idOf(symbol.name.text));
  }

  void markUsed(model::TypeId owner, FactSymbol& fact) const {
    fact.isUsed = true;
    if (DependencySet* set = dependencies())
      set->used.push_back(partialBook->directory.idOf(nameOfFact(owner, fact.name.text)));
  }

  /// Whatever it finds, since an edit of the declarations can change that for a section.
  void noteLookUp(const std::string& name) const {
    if (DependencySet* set = dependencies())
      set->names.push_back(partialBook->directory.idOf(name));
  }

  void note(bool DependencySet::* flag) const {
    if (DependencySet* set = dependencies()) set->*flag = true;
  }

  /// For a fault that is reported or not, depending on the rest of the book.
  void noteFault() const { note(&DependencySet::mayHideFault); }

  void reportDuplicate(const ast::Name& name, SourceRange first) {
    diagnostics
        .report(Code::DuplicateName, name.range, "`{}` is declared twice; rename one of them",
                name.text)
        .addNote(first, "the first one is here");
  }

  void reportUnused(const ast::Name& name) {
    if (name.text.starts_with('_')) return;
    diagnostics.report(Code::UnusedName, name.range, "`{}` is never used; use it, or remove it",
                       name.text);
  }
};

/// Whether a declaration that is not yet resolved can be, now. If not, that is reported.
bool canResolve(Context& context, const std::string& name, Symbol::State state, SourceRange use);

/// Works out a symbol's type, value or signature, if that is still to do. False if it cannot be
/// known, which has then been reported, at `use` or before. Defined in Symbols.cpp.
bool resolve(Context& context, Symbol& symbol, SourceRange use);

}  // namespace ff::sema
