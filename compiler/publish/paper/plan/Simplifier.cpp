#include "compiler/publish/paper/plan/Simplifier.h"

#include <algorithm>

#include "compiler/frontend/sema/Fold.h"
#include "runtime/support/Unicode.h"
#include "vm/Dice.h"
#include "vm/Letters.h"
#include "vm/Story.h"

namespace ff::paper {

using model::kBool;
using model::kInt;
using model::kText;
using model::Op;

namespace {

Expr notOf(Expr condition) {
  if (condition.isConstant()) return truthOf(condition.value == 0);
  if (condition.op == Op::Not) return std::move(condition.operands.front());
  return {.op = Op::Not, .type = kBool, .operands = model::operandsOf(std::move(condition))};
}

/// A sum over more things than this is left for the reader to work out from what they carry.
constexpr std::size_t kMostThingsInASum = 3;

bool isBound(const Expr& condition) {
  return condition.op == Op::GreaterEqual && condition.operands[1].isConstant();
}

bool isEquation(const Expr& condition) {
  return condition.op == Op::Equal && condition.operands[1].isConstant() &&
         condition.operands[1].type != kText;
}

/// What one fact says of a condition that is not a negation.
std::optional<bool> truthBy(const Expr& fact, const Expr& condition) {
  const bool holds = fact.op != Op::Not;
  const Expr& known = holds ? fact : fact.operands.front();
  if (areSame(known, condition)) return holds;
  if (holds && isEquation(known) && isEquation(condition) &&
      areSame(known.operands[0], condition.operands[0]))
    return false;
  if (!isBound(known) || !isBound(condition) || !areSame(known.operands[0], condition.operands[0]))
    return std::nullopt;
  const bool asksLess = condition.operands[1].value < known.operands[1].value;
  return holds == asksLess ? std::optional(holds) : std::nullopt;
}

}  // namespace

bool areSame(const Expr& a, const Expr& b) {
  return a.op == b.op && a.value == b.value && std::ranges::equal(a.operands, b.operands, areSame);
}

bool isKnown(const Expr& expr) {
  return expr.isConstant() || ((expr.op == Op::Build || expr.op == Op::Part) &&
                               std::ranges::all_of(expr.operands, isKnown));
}

std::optional<std::pair<Word, Word>> rangeOf(const Expr& value) {
  const std::vector<Expr>& parts = value.operands;
  if (value.op == Op::AskNumber && parts[1].isConstant() && parts[2].isConstant())
    return std::pair(parts[1].value, parts[2].value);
  const bool isSum = value.op == Op::Roll && static_cast<DiceRule>(value.value) == DiceRule::Sum;
  if (!isSum || !std::ranges::all_of(parts, isKnown) || parts[0].value < 1 || parts[1].value < 1 ||
      parts[0].value > INT32_MAX / parts[1].value)
    return std::nullopt;
  return std::pair(parts[0].value, parts[0].value * parts[1].value);
}

void assume(Facts& facts, const Expr& condition) {
  if (condition.isConstant()) return;
  facts.push_back(condition);
  if (condition.op == Op::And) {
    for (const Expr& each : condition.operands) assume(facts, each);
  } else if (condition.op == Op::Not && condition.operands.front().op == Op::Or) {
    for (const Expr& each : condition.operands.front().operands) assume(facts, notOf(each));
  }
}

Expr Simplifier::reduce(Expr node) const {
  if (model::isComparison(node.op)) return reduceComparison(std::move(node));
  if (std::optional<Expr> choice = workedIntoChoice(node)) return std::move(*choice);
  switch (node.op) {
    case Op::Add:
    case Op::Subtract: return reduceSum(std::move(node));
    case Op::And:
    case Op::Or: return reduceJunction(std::move(node));
    case Op::Not: return notOf(std::move(node.operands.front()));
    case Op::Choose: return reduceChoice(std::move(node));
    case Op::Show:
    case Op::Join:
    case Op::TextLength: return reduceText(std::move(node));
    case Op::Phrase:
    case Op::Matches:
    case Op::NounFact:
    case Op::Figure: return reduceWording(std::move(node));
    case Op::Fact:
    case Op::Total: return reduceFact(std::move(node));
    case Op::Build: return reduceBuild(std::move(node));
    case Op::InSet:
    case Op::Members:
    case Op::Field:
    case Op::Element:
    case Op::Resize:
    case Op::Length:
    case Op::Sum:
    case Op::Contains: return reduceLookUp(std::move(node));
    case Op::Has:
    case Op::Count: return isFalse(node.operands.front()) ? Expr{.type = node.type} : node;
    case Op::Negate:
      if (node.operands[0].op == Op::Negate) return std::move(node.operands[0].operands[0]);
      break;
    case Op::Multiply:
      if (areSame(node.operands[0], numberOf(1))) return std::move(node.operands[1]);
      if (areSame(node.operands[1], numberOf(1))) return std::move(node.operands[0]);
      break;
    case Op::Divide:
    case Op::Remainder:
      if (isFalse(node.operands[1])) throw RunTimeFault{};
      break;
    case Op::Min:
    case Op::Max:
    case Op::Abs: break;
    default: return node;
  }
  return model::make(book_, node.op, node.type, {}, std::move(node.operands));
}

Expr Simplifier::read(VariableId variable) const { return model::read(book_, variable, {}); }

Expr Simplifier::text(std::string_view words) const {
  return {.type = kText, .value = book_.handleOf(words)};
}

Expr Simplifier::negation(Expr condition) const {
  return make(Op::Not, kBool, model::operandsOf(std::move(condition)));
}

Expr Simplifier::both(Expr a, Expr b) const {
  return make(Op::And, kBool, model::operandsOf(std::move(a), std::move(b)));
}

Expr Simplifier::either(Expr a, Expr b) const {
  return make(Op::Or, kBool, model::operandsOf(std::move(a), std::move(b)));
}

Expr Simplifier::sum(Expr a, Expr b) const {
  return make(Op::Add, kInt, model::operandsOf(std::move(a), std::move(b)));
}

Expr Simplifier::select(Expr condition, Expr yes, Expr no) const {
  const model::TypeId type = yes.type;
  return make(Op::Choose, type,
              model::operandsOf(std::move(condition), std::move(yes), std::move(no)));
}

// ---- Conditions

/// Each operand is read in the light of those before it.
Expr Simplifier::reduceJunction(Expr node) const {
  const bool isAnd = node.op == Op::And;
  std::vector<Expr> pending;
  for (Expr& operand : node.operands) {
    if (operand.op != node.op)
      pending.push_back(std::move(operand));
    else
      std::ranges::move(operand.operands, std::back_inserter(pending));
  }
  node.operands.clear();
  Facts facts;
  for (const Expr& each : pending) {
    Expr operand = given(each, facts);
    if (operand.isConstant() && isTrue(operand) != isAnd) return operand;
    if (operand.isConstant()) continue;
    assume(facts, isAnd ? operand : notOf(operand));
    node.operands.push_back(std::move(operand));
  }
  if (node.operands.empty()) return truthOf(isAnd);
  return node.operands.size() == 1 ? std::move(node.operands.front()) : std::move(node);
}

Expr Simplifier::reduceChoice(Expr node) const {
  Expr& condition = node.operands[0];
  Expr& yes = node.operands[1];
  Expr& no = node.operands[2];
  if (condition.isConstant()) return std::move(isTrue(condition) ? yes : no);
  if (areSame(yes, no)) return std::move(yes);
  if (condition.op == Op::Not) return select(notOf(condition), std::move(no), std::move(yes));
  if (node.type == kBool) {
    if (isTrue(yes)) return either(condition, no);
    if (isTrue(no)) return either(notOf(condition), yes);
    return either(both(condition, yes), both(notOf(condition), no));
  }
  // A total that is kept in a loop would otherwise double in size at each turn.
  if (yes.op == Op::Add && areSame(yes.operands[0], no))
    return sum(no, select(condition, yes.operands[1], numberOf(0)));
  return node;
}

Expr Simplifier::given(const Expr& expr, const Facts& facts) const {
  if (facts.empty() || expr.isConstant()) return expr;
  for (const Expr& fact : facts) {
    const std::optional<bool> truth =
        expr.type == kBool && expr.op != Op::Not ? truthBy(fact, expr) : std::nullopt;
    if (truth) return truthOf(*truth);
  }
  if (expr.operands.empty()) return expr;
  Expr node{expr.op, expr.hasEffects, expr.type, expr.value, expr.range};
  for (const Expr& operand : expr.operands) node.operands.push_back(given(operand, facts));
  return areSame(node, expr) ? node : reduce(std::move(node));
}

Expr Simplifier::replace(const Expr& expr, const Expr& part, const Expr& replacement) const {
  if (areSame(expr, part)) return replacement;
  if (expr.operands.empty()) return expr;
  Expr node{expr.op, expr.hasEffects, expr.type, expr.value, expr.range};
  for (const Expr& operand : expr.operands)
    node.operands.push_back(replace(operand, part, replacement));
  return reduce(std::move(node));
}

// ---- Texts

Expr Simplifier::reduceText(Expr node) const {
  if (node.op == Op::Show && node.operands[0].type == kText) return std::move(node.operands[0]);
  if (node.op == Op::TextLength) {
    const std::optional<std::string> words = shown(node.operands.front());
    return words ? numberOf(static_cast<Word>(unicode::countCharacters(*words))) : node;
  }
  if (node.op == Op::Show) return node;
  std::vector<Expr> pieces;
  for (Expr& operand : node.operands) {
    if (operand.op == Op::Join) {
      std::ranges::move(operand.operands, std::back_inserter(pieces));
    } else if (!isFalse(operand)) {
      pieces.push_back(std::move(operand));
    }
  }
  if (pieces.size() <= 1) return pieces.empty() ? text("") : std::move(pieces.front());
  node.operands = std::move(pieces);
  return node;
}

Expr Simplifier::reduceWording(Expr node) const {
  std::vector<Expr>& parts = node.operands;
  if (node.op == Op::Figure) {
    const bool isBareGauge =
        node.value == static_cast<Word>(Figure::Kind::Gauge) && isFalse(parts.back());
    return isBareGauge ? make(Op::Show, kText, {parts.front()}) : std::move(parts.back());
  }
  if (node.op == Op::Phrase) {
    for (Expr& part : parts) {
      Expr words = make(Op::Show, kText, std::move(part.operands));
      part = part.value == 0 ? std::move(words)
                             : make(Op::Part, kText, {std::move(words)}, part.value);
    }
    return make(Op::Join, kText, std::move(parts));
  }
  const std::optional<std::string> first = shown(parts.front());
  if (node.op == Op::NounFact) {
    if (first)
      return {.type = node.type, .value = book_.factOfNoun(book_.handleOf(*first), node.value)};
    return node.type == kText ? make(Op::Show, kText, {parts.front()}) : Expr{.type = node.type};
  }
  if (!std::ranges::all_of(parts, isKnown)) return node;
  return truthOf(std::any_of(parts.begin() + 1, parts.end(), [&](const Expr& answer) {
    return areSpeltAlike(first.value_or(""), shown(answer).value_or(""));
  }));
}

Expr Simplifier::reduceFact(Expr node) const {
  const model::Fact& fact = book_.facts[node.value];
  if (node.op == Op::Total) {
    if (fact.values.size() - std::ranges::count(fact.values, 0) > kMostThingsInASum) return node;
    Expr total = numberOf(0);
    for (Word item = 1; item < std::ssize(fact.values); ++item)
      total = sum(total, select(make(Op::Has, kBool, {{.type = model::kItem, .value = item}}),
                                numberOf(fact.values[item]), numberOf(0)));
    return total;
  }
  const Expr& owner = node.operands.front();
  if (owner.isConstant()) return {.type = node.type, .value = fact.values[owner.value]};
  if (owner.op != Op::Choose) {
    const auto valueFor = [&](const Expr& each) {
      return Expr{.type = node.type, .value = fact.values[each.value]};
    };
    return byCases(owner, valueFor).value_or(node);
  }
  return select(owner.operands[0], make(Op::Fact, node.type, {owner.operands[1]}, node.value),
                make(Op::Fact, node.type, {owner.operands[2]}, node.value));
}

std::optional<Expr> Simplifier::byCases(const Expr& thing,
                                        const std::function<Expr(const Expr&)>& valueFor) const {
  constexpr std::size_t kMostCases = 12;
  const std::size_t count =
      thing.type == model::kItem ? book_.items.size() + 1 : book_.types[thing.type].members.size();
  const Expr otherwise = valueFor({.type = thing.type});
  Expr whole = otherwise;
  std::size_t cases = 0;
  for (Expr each{.type = thing.type, .value = static_cast<Word>(count) - 1}; each.value > 0;
       --each.value) {
    Expr value = valueFor(each);
    if (areSame(value, otherwise)) continue;
    if (++cases > kMostCases) return std::nullopt;
    whole = select(equal(thing, each), std::move(value), std::move(whole));
  }
  return whole;
}

std::optional<std::string> Simplifier::shownInTurn(const std::vector<Expr>& pieces,
                                                   const std::string& between,
                                                   const std::string& beforeLast) const {
  std::string whole;
  for (const Expr& each : pieces) {
    const std::optional<std::string> piece = shown(each);
    if (!piece) return std::nullopt;
    if (&each != &pieces.front()) whole += &each == &pieces.back() ? beforeLast : between;
    whole += *piece;
  }
  return whole;
}

std::optional<std::string> Simplifier::shown(const Expr& expr) const {
  const model::Type& type = book_.types[expr.type];
  if (expr.op == Op::Capital) {
    const std::optional<std::string> words = shown(expr.operands.front());
    return words ? std::optional(capitalized(*words)) : std::nullopt;
  }
  if (expr.op == Op::Listed && expr.operands[0].op == Op::Build)
    return shownInTurn(partsOf(expr.operands[0]), ", ", shown(expr.operands[1]).value_or(", "));
  if (expr.op == Op::Show || expr.op == Op::Part)
    return expr.operands.empty() ? std::nullopt : shown(expr.operands.front());
  if (expr.op == Op::Join) return shownInTurn(expr.operands, "", "");
  if (expr.op == Op::Build && (type.isList() || type.isSet()))
    return shownInTurn(partsOf(expr), ", ", ", ");
  if (!expr.isConstant()) return std::nullopt;
  switch (type.kind) {
    case model::TypeKind::Text: return std::string(book_.text(expr.value));
    case model::TypeKind::Enum:
      return (type.labels.empty() ? type.members : type.labels)[expr.value];
    case model::TypeKind::Item: return expr.value > 0 ? book_.items[expr.value - 1].label : "";
    case model::TypeKind::Bool: return expr.value != 0 ? "true" : "false";
    case model::TypeKind::Int: return std::to_string(expr.value);
    // A section is shown as its number, which it does not have yet.
    default: return std::nullopt;
  }
}

std::string Simplifier::knownWordsOf(const Expr& text) const {
  if (text.op != Op::Join) return shown(text).value_or("");
  std::string words;
  for (const Expr& piece : text.operands) words += knownWordsOf(piece);
  return words;
}

// ---- Records and lists

Expr Simplifier::build(model::TypeId type, std::vector<Expr> parts) const {
  const model::Type& layout = book_.types[type];
  const auto count = static_cast<Word>(parts.size());
  if (layout.isList() && count > layout.capacity) throw RunTimeFault{};
  Expr whole{.op = Op::Build, .type = type};
  const auto addPart = [&](Expr value, Word offset) {
    whole.operands.push_back({.op = Op::Part, .type = value.type, .value = offset});
    whole.operands.back().operands.push_back(std::move(value));
  };
  if (layout.isList()) addPart(numberOf(count), 0);
  for (Word index = 0; index < count; ++index) {
    addPart(std::move(parts[index]), layout.isList()
                                         ? 1 + index * book_.types.slotsOf(layout.element())
                                         : layout.fieldOffsets[index]);
  }
  return whole;
}

std::vector<Expr> Simplifier::partsOf(const Expr& whole) const {
  const model::Type& type = book_.types[whole.type];
  std::vector<Expr> parts;
  if (whole.op == Op::Build && type.isSet()) {
    for (const Expr& flag : whole.operands)
      parts.push_back({.type = type.element(), .value = flag.value});
  } else if (whole.op == Op::Build) {
    for (const Expr& part : std::span(whole.operands).subspan(type.isList() ? 1 : 0))
      parts.push_back(part.operands.front());
  } else {
    for (std::size_t field = 0; field < type.fieldOffsets.size(); ++field)
      parts.push_back(make(Op::Field, type.parts[field], {whole}, type.fieldOffsets[field]));
  }
  return parts;
}

std::optional<std::vector<Entry>> Simplifier::entriesOf(const Expr& list) const {
  if (list.op == Op::Resize) return entriesOf(list.operands.front());
  std::vector<Entry> entries;
  if (list.op == Op::Build) {
    for (Expr& part : partsOf(list)) entries.push_back({std::move(part)});
  } else if (list.op == Op::Carried) {
    const std::vector<Word>& counts = book_.facts[list.value].values;
    for (Expr item{.type = model::kItem, .value = 1}; item.value < std::ssize(counts);
         ++item.value) {
      if (counts[item.value] != 0) entries.push_back({item, make(Op::Has, kBool, {item})});
    }
  } else if (list.op == Op::Members) {
    const model::TypeId type = book_.types[list.type].element();
    for (Expr member{.type = type}; member.value < std::ssize(book_.types[type].members);
         ++member.value)
      entries.push_back({member, make(Op::InSet, kBool, {list.operands.front(), member})});
  } else {
    return std::nullopt;
  }
  return entries;
}

Expr Simplifier::reduceBuild(Expr node) const {
  if (node.operands.empty() && book_.types[node.type].isList()) return build(node.type, {});
  std::ranges::sort(node.operands, {}, &Expr::value);
  for (Expr& part : node.operands) part.op = Op::Part;
  return node;
}

Expr Simplifier::reduceLookUp(Expr node) const {
  const Expr whole = node.operands.front();
  if (whole.op == Op::Choose) {
    Expr other = node;
    node.operands.front() = whole.operands[1];
    other.operands.front() = whole.operands[2];
    return select(whole.operands[0], reduce(std::move(node)), reduce(std::move(other)));
  }
  if (whole.op == Op::Carried && node.op == Op::Length) {
    Expr count = numberOf(0);
    const std::vector<Entry> entries = *entriesOf(whole);
    if (entries.size() > kMostThingsInASum && entries.size() == book_.items.size()) return node;
    for (const Entry& entry : entries)
      count = sum(count, select(entry.isThere, numberOf(1), numberOf(0)));
    return count;
  }
  if (whole.op != Op::Build) return node;
  if (node.op == Op::Field)
    return std::ranges::find(whole.operands, node.value, &Expr::value)->operands.front();

  std::vector<Expr> elements = partsOf(whole);
  if (node.op == Op::Length) return numberOf(static_cast<Word>(elements.size()));
  if (node.op == Op::Resize || node.op == Op::Members) return build(node.type, std::move(elements));
  if (node.op == Op::Element) return elementOf(elements, node.operands[1]);
  Expr total{.type = node.type};
  for (const Expr& element : elements)
    total =
        node.op == Op::Sum ? sum(total, element) : either(total, equal(node.operands[1], element));
  return total;
}

Expr Simplifier::elementOf(const std::vector<Expr>& elements, const Expr& position) const {
  const bool isFixed = position.isConstant();
  if (elements.empty() ||
      (isFixed && (position.value < 1 || position.value > std::ssize(elements))))
    throw RunTimeFault{};
  if (isFixed) return elements[position.value - 1];
  Expr element = elements.back();
  for (auto index = static_cast<Word>(elements.size()) - 1; index >= 1; --index)
    element = select(equal(position, numberOf(index)), elements[index - 1], std::move(element));
  return element;
}

}  // namespace ff::paper
