#include "compiler/frontend/sema/Facts.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "compiler/frontend/sema/Expressions.h"
#include "compiler/frontend/sema/Interface.h"

namespace ff::sema {

using namespace model;

namespace {

void addGivenFacts(Context& context, const ast::Item& entry, TypeId owner, Word member,
                   ModuleId module) {
  for (const ast::GivenFact& source : entry.facts) {
    FactSymbol& fact = context.facts[owner][source.name.text];
    if (fact.name.text.empty()) std::tie(fact.name, fact.module) = std::tie(source.name, module);
    context.logFact(source.name.range, owner);
    if (!fact.given.empty() && fact.given.back().member == member) {
      context.diagnostics.report(Code::DuplicateName, source.name.range,
                                 "`{}` is given twice for `{}`; remove one", source.name.text,
                                 entry.name.text);
    } else {
      fact.given.push_back({member, &source, module});
    }
  }
}

void addFactDeclaration(Context& context, const ast::Fact& source, ModuleId module) {
  const TypeId owner = ExpressionChecker(context, module).type({source.owner});
  if (owner == kUnknown) return;
  const ast::Name& name = source.binding.name;
  if (owner != kItem && context.book.types[owner].kind != TypeKind::Enum) {
    context.diagnostics.report(
        Code::TypeMismatch, source.owner.range,
        "only items and the members of an enum have facts; write it like `~ fact item.{}`",
        name.text);
    return;
  }
  FactSymbol& fact = context.facts[owner][name.text];
  if (fact.declaration != nullptr && fact.module == module)
    return context.reportDuplicate(name, fact.name.range);
  fact.name = name;
  fact.declaration = &source;
  fact.module = module;
}

class FactResolver {
 public:
  FactResolver(Context& context, TypeId owner, const FactSymbol& symbol)
      : context_(context), book_(context.book), symbol_(symbol) {
    const std::size_t members =
        owner == kItem ? 1 + book_.items.size() : book_.types[owner].members.size();
    fact_ = {symbol.name.text, symbol.name.range, owner, kUnknown, std::vector<Word>(members)};
    isGiven_.resize(members);
    if (owner == kItem) isGiven_[0] = true;
  }

  std::optional<Fact> resolve() && {
    if (isForSheet()) fact_.type = kText;
    if (symbol_.declaration != nullptr) addDefaults();
    for (const FactSymbol::Given& given : symbol_.given) add(given);
    if (isSound_ && !hasDefault()) reportMissingMember();
    return isSound_ ? std::optional(std::move(fact_)) : std::nullopt;
  }

 private:
  bool isForSheet() const {
    return fact_.name == "description" || (fact_.name == "group" && fact_.owner == kItem);
  }

  /// An enum has no blank value, and its first member would be a guess.
  bool hasDefault() const {
    return book_.types[fact_.type].kind != TypeKind::Enum ||
           (symbol_.declaration != nullptr && symbol_.declaration->binding.value);
  }

  /// The default is worked out for each in turn, since it can name that one as `it`.
  void addDefaults() {
    const ast::Binding& binding = symbol_.declaration->binding;
    ExpressionChecker checker(context_, symbol_.module);
    if (binding.type) settleType(checker.type(*binding.type), binding.type->name.range);
    if (!binding.value) return;

    const VariableId subject = checker.declareConstant({"it"}, constant(fact_.owner, 0, {}));
    std::optional<Word> value;
    // An item's first value is `none`, which shows the type even if the book has no items.
    for (Word member = 0; member < std::ssize(fact_.values) && isSound_; ++member) {
      book_.variables[subject].startingValue->value = member;
      if (!value || checker.locals().find("it")->isUsed) value = valueOf(checker, *binding.value);
      if (!isGiven_[member]) fact_.values[member] = *value;
    }
  }

  void add(const FactSymbol::Given& given) {
    ExpressionChecker checker(context_, given.module);
    const auto& [name, source] = *given.source;
    isGiven_[given.member] = true;
    if (source) {
      fact_.values[given.member] = valueOf(checker, *source);
    } else if (fact_.type == kUnknown || fact_.type == kBool) {
      fact_.type = kBool;
      fact_.values[given.member] = 1;
    } else {
      refuse(name.range, "`{0}` is {1}, and none is given here; write it like `[{0} …]`", name.text,
             book_.types.describe(fact_.type));
    }
  }

  Word valueOf(ExpressionChecker& checker, const ast::Expr& source) {
    const Expr value = checker.coerce(checker.firstValue(source, fact_.type), fact_.type);
    settleType(value.type, source.range);
    if (value.isConstant()) return value.value;
    if (isSound_) checker.refuseUnknowable(source.range, "a fact");
    isSound_ = false;
    return 0;
  }

  void settleType(TypeId type, SourceRange range) {
    if (type == kUnknown) {
      isSound_ = false;
    } else if (!book_.types[type].isScalar()) {
      refuse(range, "a fact is one simple value, and cannot be a `{}`; make it several facts",
             book_.types[type].name);
    } else if (fact_.type != kUnknown && fact_.type != type) {
      refuse(range, "`{}` is always {}; choose another name", fact_.name,
             book_.types.describe(fact_.type));
    } else {
      fact_.type = type;
    }
  }

  void reportMissingMember() {
    const auto missing = std::ranges::find(isGiven_, false) - isGiven_.begin();
    if (missing == std::ssize(isGiven_)) return;
    const Type& owner = book_.types[fact_.owner];
    refuse(
        symbol_.name.range,
        "`{0}` has no `{1}`; give it one, or give all the others one with `~ fact {2}.{1} = {3}`",
        fact_.owner == kItem ? book_.items[missing - 1].name : owner.members[missing], fact_.name,
        owner.name, book_.types[fact_.type].members.back());
  }

  template <typename... Args>
  void refuse(SourceRange range, fmt::format_string<Args...> format, Args&&... args) {
    context_.diagnostics.report(Code::TypeMismatch, range, format, std::forward<Args>(args)...);
    isSound_ = false;
  }

  Context& context_;
  Book& book_;
  const FactSymbol& symbol_;
  Fact fact_;
  std::vector<bool> isGiven_;
  bool isSound_ = true;
};

void copyToItems(Context& context, const std::string& name, std::string Item::* field) {
  FactSymbol* symbol = findFact(context, kItem, name);
  if (symbol == nullptr || !symbol->index) return;
  symbol->isUsed = true;
  Book& book = context.book;
  for (std::size_t index = 0; index < book.items.size(); ++index)
    book.items[index].*field = book.text(book.facts[*symbol->index].values[index + 1]);
}

}  // namespace

void declareFacts(Context& context) {
  Word item = 0;
  for (ModuleId module = 0; module < context.source.modules.size(); ++module) {
    for (const ast::Declaration& declaration : context.source.modules[module].declarations) {
      if (const auto* items = std::get_if<ast::Items>(&declaration.node)) {
        for (const ast::Item& entry : items->items)
          addGivenFacts(context, entry, kItem, ++item, module);
      } else if (const auto* type = std::get_if<ast::Enum>(&declaration.node)) {
        const Symbol* symbol = context.globals.find(type->name.text, module);
        if (symbol->declaration != &declaration) continue;
        for (Word member = 0; member < std::ssize(type->members); ++member)
          addGivenFacts(context, type->members[member], symbol->id, member, module);
      } else if (const auto* fact = std::get_if<ast::Fact>(&declaration.node)) {
        addFactDeclaration(context, *fact, module);
      }
    }
  }
}

FactSymbol* findFact(Context& context, TypeId owner, const std::string& name) {
  context.noteLookUp(context.nameOfFact(owner, name));
  const auto found = context.facts[owner].find(name);
  return found != context.facts[owner].end() ? &found->second : nullptr;
}

std::optional<Word> resolveFact(Context& context, TypeId owner, FactSymbol& fact, SourceRange use) {
  if (fact.state == Symbol::State::Resolved) return fact.index;
  if (!canResolve(context, fact.name.text, fact.state, use)) return std::nullopt;
  fact.state = Symbol::State::Resolving;
  ++context.resolvingDepth;
  if (std::optional<Fact> resolved = FactResolver(context, owner, fact).resolve()) {
    fact.index = static_cast<Word>(context.book.facts.size());
    context.book.facts.push_back(std::move(*resolved));
  }
  --context.resolvingDepth;
  fact.state = Symbol::State::Resolved;
  return fact.index;
}

void resolveFacts(Context& context) {
  for (auto& [owner, facts] : context.facts) {
    for (auto& [name, fact] : facts) resolveFact(context, owner, fact, fact.name.range);
  }
  copyToItems(context, "description", &Item::description);
  copyToItems(context, "group", &Item::group);
}

void reportUnusedFacts(Context& context) {
  if (context.book.isDamaged) return;
  for (const auto& [owner, facts] : context.facts) {
    for (const auto& [name, fact] : facts) {
      if (fact.isUsed || !fact.index || fact.module != context.authorsModule()) continue;
      context.diagnostics
          .report(Code::UnusedName, fact.name.range, "nothing reads the fact `{}`", name)
          .suggest(guessFact(context, owner, name), "use it, or remove it");
    }
  }
}

std::optional<std::string> guessFact(Context& context, TypeId owner, const std::string& name) {
  Speller speller(name);
  if (!context.guesses.spend(context.facts[owner].size())) return std::nullopt;
  for (const auto& [other, fact] : context.facts[owner]) {
    if (other != name) speller.consider(other);
  }
  return speller.guess();
}

// ---- In expressions

Expr ExpressionChecker::factOf(Expr subject, const ast::Name& name, SourceRange range) {
  if (name.text == "label") return make(Op::Show, kText, range, std::move(subject));
  const std::optional<Word> index = useFact(subject.type, name);
  return index ? factOf(std::move(subject), *index, range) : unknown(range);
}

Expr ExpressionChecker::factOf(Expr subject, Word index, SourceRange range) {
  const Fact& fact = book_.facts[index];
  if (subject.isConstant()) return constant(fact.type, fact.values[subject.value], range);
  std::vector<Expr> operands = operandsOf(std::move(subject));
  if (fact.type == kItem || fact.type == kSection) {
    for (const Word value : std::set(fact.values.begin(), fact.values.end()))
      operands.push_back(constant(fact.type, value, range));
  }
  return makeUnfolded(Op::Fact, fact.type, range, std::move(operands), index);
}

std::optional<Word> ExpressionChecker::useFact(TypeId owner, const ast::Name& name) {
  context_.logFact(name.range, owner);
  if (FactSymbol* fact = findFact(context_, owner, name.text)) {
    context_.markUsed(owner, *fact);
    return resolveFact(context_, owner, *fact, name.range);
  }
  // The line that gives it may be one that cannot be read.
  if (context_.source.isDamaged || context_.mayLackNames) return std::nullopt;
  const std::optional<std::string> guess = guessFact(context_, owner, name.text);
  if (guess) findFact(context_, owner, *guess)->isUsed = true;
  context_.diagnostics
      .report(Code::UnknownName, name.range, "no {} has a fact named `{}`",
              owner == kItem ? "item" : fmt::format("member of `{}`", book_.types[owner].name),
              name.text)
      .suggest(guess, fmt::format("give one where it is declared, like `[{} 3]`", name.text));
  return std::nullopt;
}

/// A kind is a fact, for the items that have it, or an enum's member, for those with a fact that is
/// that member.
std::optional<Word> ExpressionChecker::itemsOfKind(const ast::Expr* kind) {
  context_.noteLookUp(kAllItemsName);
  Fact chosen{.type = kBool,
              .values = std::vector<Word>(1 + book_.items.size(), Word{kind == nullptr})};
  chosen.values[0] = 0;
  const auto* word = kind != nullptr ? std::get_if<ast::NameRef>(&kind->node) : nullptr;
  if (word != nullptr &&
      (findFact(context_, kItem, word->name) != nullptr || !namesValue(word->name)))
    return useFact(kItem, {word->name, kind->range});
  if (kind != nullptr && !chooseByMember(value(*kind), chosen.values)) return std::nullopt;
  book_.facts.push_back(std::move(chosen));
  return static_cast<Word>(book_.facts.size() - 1);
}

/// The book may name an item nowhere but in a list of them all. `items` are in order.
void ExpressionChecker::markItemsUsed(const std::vector<Word>& items) {
  if (module_ != context_.authorsModule()) return;
  for (Symbol& symbol : context_.globals.symbols()) {
    if (symbol.kind == Symbol::Kind::Item &&
        std::ranges::binary_search(items, static_cast<Word>(symbol.id)))
      context_.markUsed(symbol);
  }
}

bool ExpressionChecker::chooseByMember(const Expr& member, std::vector<Word>& isChosen) {
  if (member.type == kUnknown) return false;
  bool isKind = false;
  for (auto& [name, symbol] : context_.facts[kItem]) {
    if (!member.isConstant() || book_.types[member.type].kind != TypeKind::Enum) break;
    if (symbol.state == Symbol::State::Resolving) continue;
    const std::optional<Word> index = resolveFact(context_, kItem, symbol, member.range);
    if (!index || book_.facts[*index].type != member.type) continue;
    isKind = true;
    context_.markUsed(kItem, symbol);
    for (std::size_t item = 1; item < isChosen.size(); ++item)
      isChosen[item] |= Word{book_.facts[*index].values[item] == member.value};
  }
  if (!isKind) {
    refuse(Code::TypeMismatch, member.range,
           "this is no kind of item; name a fact that some have, as in `~ item sword [weapon]`");
  }
  return isKind;
}

}  // namespace ff::sema
