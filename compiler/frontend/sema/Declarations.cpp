#include "compiler/frontend/sema/Declarations.h"

#include "compiler/frontend/source/Overloaded.h"

namespace ff::sema {

using namespace model;

namespace {

Variable::Kind variableKindOf(ast::Global::Kind kind) {
  if (kind == ast::Global::Kind::Const) return Variable::Kind::Constant;
  return kind == ast::Global::Kind::Stat ? Variable::Kind::Stat : Variable::Kind::Hidden;
}

class Declarer {
 public:
  Declarer(Context& context, ModuleId module, const ast::Declaration& declaration)
      : context_(context), book_(context.book), module_(module), declaration_(declaration) {}

  void operator()(const ast::Global& global) {
    const ast::Name& name = global.binding.name;
    const std::string& library = context_.source.modules[module_].library;
    const VariableId id =
        book_.add(Variable{variableKindOf(global.kind), name.text, kUnknown, name.range, library});
    if (global.kind == ast::Global::Kind::Stat)
      book_.add(Variable{Variable::Kind::Initial, name.text, kUnknown, name.range, library});

    Symbol& symbol = declare(Symbol::Kind::Variable, name, id, Symbol::State::Declared);
    // A stat is on the sheet, whether or not the book mentions it.
    symbol.isUsed |= global.kind == ast::Global::Kind::Stat;
  }

  void operator()(const ast::Items& items) {
    for (const ast::Item& item : items.items) {
      book_.items.push_back({item.name.text, item.name.text, item.name.range});
      declare(Symbol::Kind::Item, item.name, book_.items.size());
    }
  }

  void operator()(const ast::Enum& source) {
    Type type{TypeKind::Enum, source.name.text};
    for (const ast::Item& member : source.members) type.members.push_back(member.name.text);
    Symbol& symbol = declare(Symbol::Kind::Type, source.name, book_.types.add(std::move(type)));

    for (Word value = 0; value < std::ssize(source.members); ++value) {
      const ast::Name& member = source.members[value].name;
      if (const Word first = book_.types[symbol.id].findMember(member.text).value_or(0);
          first != value) {
        context_.reportDuplicate(member, source.members[first].name.range);
      } else {
        context_.globals.declareMember(member.text, {&symbol, value});
      }
    }
  }

  void operator()(const ast::Record& record) {
    declare(Symbol::Kind::Type, record.name, kUnknown, Symbol::State::Declared);
  }

  void operator()(const ast::Procedure& procedure) {
    const ast::Name& name = procedure.name;
    const RoutineId id = book_.add(Routine{Routine::Kind::Procedure, name.text, name.range,
                                           module_ != context_.authorsModule()});
    context_.procedures[id] = &declare(Symbol::Kind::Procedure, name, id, Symbol::State::Declared);
  }

  void operator()(const ast::Broken& broken) {
    for (const ast::Name& name : broken.names)
      context_.globals.declare({Symbol::Kind::Broken, name, &declaration_, module_});
  }

  /// The other declarations name nothing that an expression can use.
  void operator()(
      const OneOf<ast::About, ast::Start, ast::History, ast::Use, ast::Fact, ast::Action, ast::When,
                  ast::Setup, ast::Wording> auto& /*declaration*/) {}

 private:
  Symbol& declare(Symbol::Kind kind, const ast::Name& name, std::size_t id,
                  Symbol::State state = Symbol::State::Resolved) {
    const Symbol* first = context_.globals.declare(
        {kind, name, &declaration_, module_, state, static_cast<std::uint32_t>(id)});
    Symbol& symbol = context_.globals.symbols().back();
    symbol.isHidden = declaration_.isPrivate && module_ != context_.authorsModule();
    if (declaration_.isPrivate && !symbol.isHidden) {
      context_.diagnostics
          .report(Code::Misplaced, declaration_.range,
                  "only a library keeps names to itself, and a book's files share "
                  "all of theirs; remove `private`")
          .offer(Fix::removeWord("private"));
    }
    if (first != nullptr) {
      if (first->kind != Symbol::Kind::Broken) context_.reportDuplicate(name, first->name.range);
      symbol.isUsed = true;
    } else if (declaration_.isOverride) {
      linkOverride(symbol);
    }
    return symbol;
  }

  bool isOverridable(const Symbol& symbol) const {
    return symbol.kind == Symbol::Kind::Procedure ||
           (symbol.kind == Symbol::Kind::Variable &&
            book_.variables[symbol.id].kind == Variable::Kind::Constant);
  }

  void linkOverride(Symbol& symbol) {
    symbol.isUsed = true;
    const ast::Name& name = symbol.name;
    Symbol* original = module_ > 0 ? context_.globals.findPublic(name.text, module_ - 1) : nullptr;
    if (!isOverridable(symbol) || (original != nullptr && !isOverridable(*original))) {
      context_.diagnostics.report(Code::BadOverride, name.range,
                                  "only a `const`, a `def` or an `action` can be overridden; "
                                  "change a variable under `~ setup`");
    } else if (original != nullptr && original->kind == symbol.kind) {
      original->replacement = &symbol;
      symbol.original = original;
    } else if (!context_.mayLackNames) {
      Speller speller(name.text);
      for (const Symbol& each : context_.globals.symbols()) {
        if (each.module == module_) break;
        if (each.kind == symbol.kind && isOverridable(each) && !each.isHidden)
          speller.consider(each.name.text);
      }
      context_.diagnostics
          .report(Code::BadOverride, name.range,
                  "no library that the book uses has a `{}` named `{}`",
                  symbol.kind == Symbol::Kind::Procedure ? "def" : "const", name.text)
          .suggest(speller.guess(), "remove `override`")
          .offer(Fix::removeWord("override"));
    }
  }

  Context& context_;
  Book& book_;
  ModuleId module_;
  const ast::Declaration& declaration_;
};

}  // namespace

void declareNames(Context& context) {
  for (ModuleId module = 0; module < context.source.modules.size(); ++module) {
    for (const ast::Declaration& declaration : context.source.modules[module].declarations) {
      std::visit(Declarer(context, module, declaration), declaration.node);
    }
  }
}

}  // namespace ff::sema
