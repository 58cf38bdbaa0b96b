#include "compiler/frontend/sema/Check.h"

#include <algorithm>

#include "compiler/frontend/sema/Declarations.h"
#include "compiler/frontend/sema/Effects.h"
#include "compiler/frontend/sema/Interface.h"
#include "compiler/frontend/sema/LeftOut.h"
#include "compiler/frontend/sema/LibraryNames.h"
#include "compiler/frontend/sema/Paper.h"
#include "compiler/frontend/sema/ProcedureArguments.h"
#include "compiler/frontend/sema/Statements.h"
#include "compiler/frontend/sema/TextScope.h"
#include "compiler/frontend/sema/Wording.h"
#include "compiler/frontend/source/Limits.h"
#include "compiler/frontend/source/Overloaded.h"

namespace ff {
namespace sema {

using namespace model;

namespace {

/// Checks what is left of one module's declarations once their symbols are resolved.
class ModuleChecker {
 public:
  /// `actions` are those of the modules after this one, which hide or override its own.
  ModuleChecker(Context& context, ModuleId module, std::map<std::string, SourceRange>& actions)
      : context_(context),
        book_(context.book),
        module_(module),
        expressions_(context, module),
        laterActions_(actions) {}

  void check() {
    for (const ast::Declaration& declaration : context_.source.modules[module_].declarations) {
      std::visit([&](const auto& node) { check(node, declaration); }, declaration.node);
    }
    book_.setups.insert(book_.setups.begin(), setups_.begin(), setups_.end());
    laterActions_.merge(ownActions_);
  }

 private:
  void check(const ast::About& about, const ast::Declaration& declaration) {
    refuseRepeat(about.field, declaration.range);
    if (about.field == "language") return;
    std::optional<TextScope> unseen;
    if (about.field == "id") unseen.emplace(expressions_);
    const std::optional<Word> text =
        expressions_.constantOf(*about.text, kText, fmt::format("the book's {}", about.field));
    book_.about[about.field] = book_.text(text.value_or(0));
  }

  void check(const ast::Start& start, const ast::Declaration& declaration) {
    refuseRepeat("start", declaration.range);
    const Expr section = context_.sections.resolve(start.section);
    if (section.isConstant()) book_.start = section.value;
    book_.isDamaged |= !section.isConstant();
  }

  void check(const ast::History& history, const ast::Declaration& /*declaration*/) {
    for (const ast::Name& name : history.variables) {
      const Expr variable = expressions_.place(ast::Expr{name.range, ast::NameRef{name.text}});
      if (variable.op == Op::Variable) book_.history.push_back(variable.value);
    }
  }

  void check(const ast::Items& items, const ast::Declaration& /*declaration*/) {
    for (const ast::Item& item : items.items) {
      const Symbol* symbol = context_.globals.find(item.name.text, module_);
      if (!item.label || symbol->kind != Symbol::Kind::Item) continue;
      book_.items[symbol->id - 1].hasLabel = true;
      book_.items[symbol->id - 1].label =
          book_.text(expressions_.constantOf(*item.label, kText, "a label").value_or(0));
    }
  }

  void check(const ast::Enum& type, const ast::Declaration& declaration) {
    const Symbol* symbol = context_.globals.find(type.name.text, module_);
    for (Word member = 0; member < std::ssize(type.members); ++member) {
      const ast::ExprPtr& source = type.members[member].label;
      if (!source || symbol->declaration != &declaration) continue;
      const Word label = expressions_.constantOf(*source, kText, "a label").value_or(0);
      book_.types.setLabel(symbol->id, member, book_.text(label));
    }
  }

  /// This waits until now, so that a stat's `[if]` can name the stat itself.
  void check(const ast::Global& global, const ast::Declaration& declaration) {
    const Symbol* symbol = context_.globals.find(global.binding.name.text, module_);
    if (!global.shownIf || symbol->declaration != &declaration) return;
    const Expr condition = expressions_.value(*global.shownIf, kBool);
    Variable& stat = book_.variables[symbol->id];
    if (condition.isConstant() && condition.type == kBool) {
      stat.isHiddenByStat |= condition.value == 0;
    } else if (condition.op == Op::Variable &&
               (condition.type == kBool || condition.type == kInt)) {
      stat.shownIf = condition.value;
    } else if (condition.type != kUnknown) {
      expressions_.refuse(Code::TypeMismatch, condition.range,
                          "a stat's `[if]` names one variable, and shows the stat while that is "
                          "true or is not 0; keep this in a `~ var`");
    }
  }

  void check(const ast::When& when, const ast::Declaration& declaration) {
    const RoutineId body = addRoutine(Routine::Kind::When, "when", declaration.range);
    book_.whens.push_back({expressions_.check(*when.condition, kBool), body});
    StatementChecker(context_, module_, body).checkBody(when.body);
  }

  void check(const ast::Setup& setup, const ast::Declaration& declaration) {
    setups_.push_back(addRoutine(Routine::Kind::Setup, "setup", declaration.range));
    StatementChecker(context_, module_, setups_.back()).checkBody(setup.body);
  }

  void check(const ast::Action& action, const ast::Declaration& declaration) {
    const ast::Name& name = action.name;
    if (const auto [first, isNew] = ownActions_.emplace(name.text, name.range); !isNew)
      context_.reportDuplicate(name, first->second);
    if (declaration.isOverride && !isLibraryAction(name.text) && !context_.mayLackNames) {
      context_.diagnostics
          .report(Code::BadOverride, name.range,
                  "no library that the book uses has an `action` named `{}`; remove `override`",
                  name.text)
          .offer(Fix::removeWord("override"));
    }
    const bool isLibrarys = module_ != context_.authorsModule();
    if (laterActions_.contains(name.text) ||
        (isLibrarys && context_.leftOutActions.contains(name.text)))
      return;

    const RoutineId body = addRoutine(Routine::Kind::Action, name.text, name.range);
    StatementChecker checker(context_, module_, body);
    noteKey(context_, name);
    book_.actions.push_back(
        {book_.handleOf(name.text), checker.checkKey(action.options.key),
         checker.checkText(action.label, SourceText::Kind::Choice, declaration.range),
         checker.checkAll(action.options.conditions), body});
    checker.checkBody(action.body);
    // A rule that the book does not use costs it nothing.
    const std::optional<Expr>& condition = book_.actions.back().condition;
    if (isLibrarys && condition && isNeverTrue(*condition)) book_.actions.pop_back();
  }

  /// Loading the book or resolving its symbols has checked these.
  void check(const OneOf<ast::Use, ast::Fact, ast::Record, ast::Procedure, ast::Wording,
                         ast::Broken> auto& /*node*/,
             const ast::Declaration& /*declaration*/) {}

  bool isLibraryAction(const std::string& name) const {
    for (const ast::Book::Module& library : std::span(context_.source.modules).first(module_)) {
      for (const ast::Declaration& declaration : library.declarations) {
        const auto* action = std::get_if<ast::Action>(&declaration.node);
        if (action != nullptr && action->name.text == name) return true;
      }
    }
    return false;
  }

  RoutineId addRoutine(Routine::Kind kind, std::string name, SourceRange range) {
    return book_.add(Routine{kind, std::move(name), range, module_ != context_.authorsModule()});
  }

  void refuseRepeat(const std::string& what, SourceRange range) {
    if (const auto [first, isNew] = given_.emplace(what, range); !isNew) {
      context_.diagnostics
          .report(Code::DuplicateName, range, "the book's `{}` is given twice; remove one", what)
          .addNote(first->second, "the first one is here");
    }
  }

  Context& context_;
  Book& book_;
  ModuleId module_;
  ExpressionChecker expressions_;
  std::map<std::string, SourceRange>& laterActions_;
  std::map<std::string, SourceRange> ownActions_;
  std::map<std::string, SourceRange> given_;
  std::vector<RoutineId> setups_;
};

/// An override takes the place of what it replaces. What replaces a library's stat keeps its own,
/// so that its value can depend on the book's other declarations.
void listGlobals(Context& context) {
  for (Symbol& symbol : context.globals.symbols()) {
    if (symbol.kind != Symbol::Kind::Variable) continue;
    const bool isReplacedStat =
        symbol.replacement != nullptr && symbol.replacement->original == nullptr;
    if (isReplacedStat || symbol.original != nullptr) continue;
    const VariableId id = symbol.replacement != nullptr ? symbol.replacement->id : symbol.id;
    Variable& variable = context.book.variables[id];
    variable.isPrivate = symbol.isHidden;
    if (symbol.isHidden && variable.startingValue && isBlank(*variable.startingValue)) continue;
    if (!variable.fixedValue()) context.book.globals.push_back(id);

    const Symbol* seen = context.globals.find(symbol.name.text, context.authorsModule());
    variable.isHiddenByStat |= seen != nullptr && seen != &symbol &&
                               seen->kind == Symbol::Kind::Variable &&
                               context.book.variables[seen->id].kind == Variable::Kind::Stat;
  }
}

void checkProcedures(Context& context, bool ofLibraries) {
  for (const Symbol& symbol : context.globals.symbols()) {
    if (symbol.kind == Symbol::Kind::Procedure && symbol.replacement == nullptr &&
        (symbol.module != context.authorsModule()) == ofLibraries) {
      StatementChecker(context, symbol.module, symbol.id)
          .checkBody(std::get<ast::Procedure>(symbol.declaration->node).body);
    }
  }
}

std::optional<RoutineId> findHook(const Context& context, const std::string& name) {
  const Symbol* hook = context.globals.findHidden(name);
  const bool isNeeded = hook != nullptr && hook->kind == Symbol::Kind::Procedure &&
                        !context.book.doesNothing(hook->id);
  return isNeeded ? std::optional(hook->id) : std::nullopt;
}

void checkBodies(Context& context) {
  checkProcedures(context, true);
  context.book.hooks = {findHook(context, "after_give"), findHook(context, "after_take"),
                        findHook(context, "after_jump")};
  checkProcedures(context, false);
  // The book's `when`s and actions come before a library's.
  std::map<std::string, SourceRange> actions;
  for (ModuleId module = context.source.modules.size(); module-- > 0;)
    ModuleChecker(context, module, actions).check();
}

void checkSections(Context& context, const CheckOptions& options) {
  const std::vector<ast::Section>& sections = context.source.sections;
  // Growing would copy all the prose, and what is never filled costs nothing.
  std::size_t bytes = context.book.strings.size();
  for (const ast::Section& section : sections) bytes += section.extent.end - section.extent.begin;
  context.book.strings.reserve(std::min(bytes, kMaxSourceBytes));

  for (std::size_t index = 0; index < sections.size(); ++index) {
    if (context.partialBook != nullptr) context.partialBook->dependencySets.emplace_back();
    StatementChecker(context, context.authorsModule(), context.book.sections[index].routine,
                     static_cast<Word>(index + 1))
        .checkBody(options.bodyOf ? options.bodyOf(index) : sections[index].body);
  }
}

void allowForLeftOutSections(Context& context, const PartialBook& partialBook) {
  const auto isUsed = [&](const std::string& name) {
    return std::ranges::binary_search(partialBook.used, partialBook.directory.idOf(name));
  };
  for (Symbol& symbol : context.globals.symbols())
    symbol.isUsed |= symbol.module == context.authorsModule() && isUsed(symbol.name.text);
  for (auto& [owner, facts] : context.facts) {
    for (auto& [name, fact] : facts) fact.isUsed |= isUsed(context.nameOfFact(owner, name));
  }
  context.callsScene |= partialBook.callsScene;
}

}  // namespace
}  // namespace sema

model::Book checkBook(const ast::Book& source, const CheckOptions& options,
                      Diagnostics& diagnostics) {
  model::Book book;
  book.script = source.script;
  book.isDamaged = source.isDamaged || source.lacksFile;
  for (const char* counts : {"inventory", "visits"})
    book.add(model::Variable{model::Variable::Kind::Counts, counts});

  sema::Context context{source,
                        book,
                        diagnostics,
                        {source, book, diagnostics, options},
                        sema::GlobalScope(source.modules.size()),
                        options.libraryThatDeclares,
                        options.findPicture,
                        options.log,
                        options.partialBook,
                        options.translator};
  sema::settleLanguage(context);
  sema::declareNames(context);
  sema::leaveOut(context);
  sema::declareFacts(context);
  for (sema::Symbol& symbol : context.globals.symbols())
    sema::resolve(context, symbol, symbol.name.range);
  sema::resolveFacts(context);
  sema::listGlobals(context);
  sema::checkBodies(context);
  sema::checkWording(context);
  sema::checkSections(context, options);
  sema::PartialBook* partialBook = options.partialBook;
  // What the copies ask is no section's concern.
  if (partialBook != nullptr) partialBook->dependencySets.emplace_back();
  sema::checkCopies(context);
  sema::translateNames(context);
  sema::addEnglishArticles(book);
  const std::vector<bool> hasEffects = sema::checkEffects(book, context.lookOnly, diagnostics);
  if (partialBook != nullptr) {
    sema::allowForLeftOutSections(context, *partialBook);
    partialBook->interface = sema::interfaceOf(context, hasEffects);
  }
  sema::reportReturnsWithoutScene(context);
  sema::reportNeedsOfLeftOut(context);
  sema::reportUnusedFacts(context);

  for (const sema::Symbol& symbol : context.globals.symbols()) {
    if (!sema::reportShadowing(context, symbol) && !symbol.isUsed &&
        symbol.module == context.authorsModule() && !book.isDamaged)
      context.reportUnused(symbol.name);
    if (options.log != nullptr && symbol.kind == sema::Symbol::Kind::Type)
      options.log->types.emplace(symbol.name.range.begin, symbol.id);
  }
  return book;
}

}  // namespace ff
