#include "compiler/frontend/sema/Interface.h"

#include <xxhash.h>

#include <set>

#include "compiler/frontend/sema/LeftOut.h"

namespace ff::sema {

using namespace model;

namespace {

std::uint64_t fingerprintOf(std::string_view description) {
  return XXH3_64bits(description.data(), description.size());
}

/// Describes things by their names, since ids depend on the other declarations and on which
/// sections are checked. What a description leaves out must make no difference to a faultless
/// section.
class InterfaceBuilder {
 public:
  InterfaceBuilder(Context& context, const std::vector<bool>& hasEffects)
      : context_(context),
        book_(context.book),
        directory_(context.partialBook->directory),
        hasEffects_(hasEffects),
        needLeftOut_(proceduresThatNeedLeftOut(context)) {}

  Interface build() && {
    interface_.mayLackNames = context_.mayLackNames;
    for (const VariableId id : {kInventory, kVisits})
      interface_.variables[id] = newKey(book_.variables[id].name);
    for (const Symbol& symbol : context_.globals.symbols()) addKeys(symbol);
    for (const Symbol& symbol : context_.globals.symbols()) {
      for (const std::string& name : namesOf(symbol)) addName(name);
    }
    addFacts();
    std::string hooks;
    for (const std::optional<RoutineId> hook : {book_.hooks.afterGive, book_.hooks.afterTake})
      hooks += hook ? describeCall(*hook) : "none ";
    add(kHooksName, hooks);
    return std::move(interface_);
  }

 private:
  Key newKey(const std::string& words) {
    return directory_.idOf(fmt::format("{} {}", words, ++timesUsed_[words]));
  }

  void addKeys(const Symbol& symbol) {
    const std::string words =
        fmt::format("{} {} {}", static_cast<int>(symbol.kind),
                    context_.source.modules[symbol.module].library, symbol.name.text);
    const Key key = newKey(words);
    switch (symbol.kind) {
      case Symbol::Kind::Variable: interface_.variables[symbol.id] = key; break;
      case Symbol::Kind::Procedure: interface_.procedures[symbol.id] = key; break;
      case Symbol::Kind::Item: interface_.items[symbol.id] = key; break;
      case Symbol::Kind::Type: typeKeys_[symbol.id] = key; break;
      case Symbol::Kind::Broken: break;
    }
    for (const std::optional<Expr>& value : symbol.defaults) {
      const Key ofDefault = newKey(words + " default");
      if (value && value->op == Op::Call) interface_.procedures.emplace(value->value, ofDefault);
    }
  }

  std::vector<std::string> namesOf(const Symbol& symbol) const {
    std::vector<std::string> names;
    if (symbol.kind == Symbol::Kind::Type && book_.types[symbol.id].kind == TypeKind::Enum)
      names = book_.types[symbol.id].members;
    names.push_back(symbol.name.text);
    return names;
  }

  void add(const std::string& name, std::string_view description) {
    interface_.fingerprints[directory_.idOf(name)] += fingerprintOf(description);
  }

  void addName(const std::string& name) {
    if (!names_.insert(name).second) return;
    const Symbol* symbol = context_.globals.find(name, context_.authorsModule());
    if (symbol != nullptr && std::holds_alternative<ast::Broken>(symbol->declaration->node))
      return interface_.unreadable.push_back(directory_.idOf(name));
    std::string description = symbol != nullptr ? describe(*symbol) : "";
    for (const auto& [type, value] : context_.globals.findMembers(name, context_.authorsModule())) {
      const bool hidesSymbol = symbol != nullptr && type->module > symbol->module;
      description += fmt::format(" member {} {}", describeType(type->id), hidesSymbol);
    }
    if (!description.empty()) add(name, description);
  }

  void addFacts() {
    std::string allItems;
    for (Word item = 1; item <= std::ssize(book_.items); ++item)
      allItems += describeValue(kItem, item);
    for (const auto& [owner, facts] : context_.facts) {
      for (const auto& [name, fact] : facts) {
        const std::string description = fact.index ? describe(book_.facts[*fact.index]) : name;
        add(context_.nameOfFact(owner, name), description);
        if (owner == kItem) allItems += description;
      }
    }
    add(kAllItemsName, allItems);
  }

  /// Blanks are left out, so that a new item changes only the facts that it has.
  std::string describe(const Fact& fact) {
    std::string description = fmt::format("{} {} ", fact.name, describeType(fact.type));
    for (Word member = 0; member < std::ssize(fact.values); ++member) {
      if (const Word value = fact.values[member]; value != 0)
        description += describeValue(fact.owner, member) + describeValue(fact.type, value);
    }
    return description;
  }

  std::string describe(const Symbol& symbol) {
    std::string description;
    switch (symbol.kind) {
      case Symbol::Kind::Variable:
        return fmt::format("variable {} {}", interface_.variables.at(symbol.id),
                           describe(book_.variables[symbol.id]));
      case Symbol::Kind::Item: return describeValue(kItem, static_cast<Word>(symbol.id));
      case Symbol::Kind::Broken: return "broken";
      case Symbol::Kind::Type: description = fmt::format("type {}", describeType(symbol.id)); break;
      case Symbol::Kind::Procedure: description = describeCall(symbol.id);
    }
    for (std::size_t index = 0; index < symbol.defaults.size(); ++index) {
      const std::optional<Expr>& value = symbol.defaults[index];
      if (!value) {
        description += " required ";
      } else if (value->op == Op::Call || takesProcedure(symbol, index)) {
        description += describeCall(value->value);
      } else {
        description += describeValue(value->type, value->value);
      }
    }
    return description;
  }

  bool takesProcedure(const Symbol& symbol, std::size_t index) const {
    return symbol.kind == Symbol::Kind::Procedure &&
           book_.variables[book_.routines[symbol.id].parameters[index]].procedure;
  }

  std::string describe(const Variable& variable) {
    const std::optional<Word> fixed = variable.fixedValue();
    return fmt::format("({} {} {} {} {} {} {})", variable.name, static_cast<int>(variable.kind),
                       describeType(variable.type), variable.isIgnored,
                       variable.minimum.value_or(0),
                       fixed ? describeValue(variable.type, *fixed) : "",
                       variable.procedure ? book_.routines[*variable.procedure].name : "");
  }

  std::string describeCall(RoutineId id) {
    const Routine& routine = book_.routines[id];
    const bool hasEffects = hasEffects_[id];
    std::string description =
        fmt::format("call {} {} {} {}", interface_.procedures[id], describeType(routine.result),
                    hasEffects, needLeftOut_.contains(id));
    for (const VariableId parameter : routine.parameters)
      description += describe(book_.variables[parameter]);
    return description;
  }

  std::string describeValue(TypeId type, Word value) {
    if (type == kText) return fmt::format("text {} ", fingerprintOf(book_.text(value)));
    if (type == kSection && value != 0)
      return fmt::format("section {} ", book_.routineOf(value).name);
    if (type == kItem && value != 0)
      return fmt::format("item {} {} ", interface_.items.at(value), book_.items[value - 1].label);
    return fmt::format("value {} {} ", describeType(type), value);
  }

  /// As a hash, since records that hold records could have very long descriptions.
  std::uint64_t describeType(TypeId id) {
    if (const auto known = types_.find(id); known != types_.end()) return known->second;
    const Type& type = book_.types[id];
    std::string description =
        fmt::format("{} {} {} {} {}", type.name, typeKeys_[id], type.capacity,
                    fmt::join(type.members, " "), fmt::join(type.labels, "\n"));
    for (const TypeId part : type.parts) description += fmt::format(" {}", describeType(part));
    return types_[id] = fingerprintOf(description);
  }

  Context& context_;
  const Book& book_;
  SectionDirectory& directory_;
  const std::vector<bool>& hasEffects_;
  std::set<RoutineId> needLeftOut_;
  Interface interface_;
  /// Two declarations can have one name, and need two keys.
  std::unordered_map<std::string, int> timesUsed_;
  std::unordered_set<std::string> names_;
  std::unordered_map<TypeId, Key> typeKeys_;
  std::unordered_map<TypeId, std::uint64_t> types_;
};

}  // namespace

Interface interfaceOf(Context& context, const std::vector<bool>& hasEffects) {
  return InterfaceBuilder(context, hasEffects).build();
}

}  // namespace ff::sema
