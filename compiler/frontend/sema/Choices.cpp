// Menus, and the options of their choices.

#include <algorithm>
#include <numeric>

#include "compiler/frontend/sema/Paper.h"
#include "compiler/frontend/sema/Statements.h"
#include "compiler/frontend/sema/TextScope.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff::sema {

using namespace model;

namespace {

bool areSame(const Expr& a, const Expr& b) {
  return a.op == b.op && a.type == b.type && a.value == b.value &&
         std::ranges::equal(a.operands, b.operands, areSame);
}

/// Whether it has no insert, and has not been translated.
bool readsAsWritten(const Text& checked, const ast::Text& written, const Book& book) {
  return std::ranges::equal(
      checked, written, [&](const TextPart& part, const ast::TextPart& source) {
        const auto* words = std::get_if<StringSlice>(&part.content);
        return words != nullptr && !source.insert && book.string(*words) == source.words;
      });
}

}  // namespace

bool canBeHidden(const ast::Choice& choice) {
  const ast::ChoiceOptions& options = choice.options;
  return !options.conditions.empty() || !options.untils.empty() || options.isOnce || options.loop;
}

void StatementChecker::add(const ast::Menu& menu, SourceRange range, Block& into) {
  Menu checked;
  checked.choices.reserve(menu.choices.size());
  for (const ast::Choice& choice : menu.choices) {
    Choice& added = checked.choices.emplace_back(checkChoice(choice));
    const std::vector<ast::ExprPtr>& conditions = choice.options.conditions;
    if (conditions.size() != 1 || !picksEdition(*conditions.front(), *added.condition)) continue;
    book_.hasOtherEdition = true;
    if (std::exchange(added.condition, std::nullopt)->value == 0) checked.choices.pop_back();
  }
  warnOfHiddenKeys(menu);
  if (checked.choices.empty()) return;
  checkFallback(checked);
  into.push_back({range, std::move(checked)});
}

Choice StatementChecker::checkChoice(const ast::Choice& choice) {
  const ast::ChoiceOptions& options = choice.options;
  Choice checked{.range = choice.range,
                 .stays = options.stays,
                 .isFallback = options.isFallback,
                 .key = checkKey(options.key)};
  expressions_.locals().enterBlock();
  if (options.loop) checked.loop = checkLoop(*options.loop);
  checked.condition = checkAll(options.conditions);
  for (const ast::ExprPtr& until : options.untils) {
    Expr isOpen = expressions_.make(Op::Not, kBool, until->range, checkUntil(*until));
    if (checked.condition)
      isOpen = expressions_.make(Op::And, kBool, until->range, std::move(*checked.condition),
                                 std::move(isOpen));
    checked.condition = std::move(isOpen);
  }
  for (const ast::Need& need : options.needs)
    checked.needs.push_back({expressions_.check(*need.condition, kBool), checkReason(need.reason)});
  expressions_.locals().enterBlock();
  addCosts(options.costs, checked);
  checked.label = checkText(choice.label, SourceText::Kind::Choice, choice.range);
  if (!readsAsWritten(checked.label, choice.label, book_))
    book_.choiceIdentities.emplace(choice.range.begin, ast::wordsOf(choice.label));
  if (options.isOnce) {
    const std::string identity = options.key ? options.key->text : ast::wordsOf(choice.label);
    checked.once = expressions_.markAt(choice.range, identity, kBool);
  }
  checked.body = checkBlock(choice.body);
  Block payment = paymentOf(checked);
  checked.paymentSize = payment.size();
  checked.body.insert(checked.body.begin(), std::move_iterator(payment.begin()),
                      std::move_iterator(payment.end()));
  leaveBlock();
  leaveBlock();
  if (options.stays && choice.body.size() == 1 &&
      std::holds_alternative<Goto>(checked.body.back().node)) {
    expressions_.refuse(Code::Misplaced, choice.range,
                        "this choice jumps, so it cannot `[stay]`; remove that, or to come back "
                        "from a scene write `-> scene then here`");
  }
  return checked;
}

/// What it waits for: a condition, or the visit to a section.
Expr StatementChecker::checkUntil(const ast::Expr& source) {
  const auto* name = std::get_if<ast::NameRef>(&source.node);
  const bool isSection =
      std::holds_alternative<ast::Number>(source.node) ||
      (name != nullptr && !expressions_.namesVariable(name->name) &&
       (context_.sections.contains(name->name) || !expressions_.namesValue(name->name)));
  Expr awaited = expressions_.value(source, isSection ? kSection : kBool);
  if (awaited.type == kSection) return expressions_.visited(std::move(awaited), source.range);
  return expressions_.coerce(std::move(awaited), kBool);
}

std::optional<Expr> StatementChecker::checkReason(const ast::ExprPtr& reason) {
  return reason ? std::optional(expressions_.check(*reason, kText)) : std::nullopt;
}

std::optional<Expr> StatementChecker::checkAll(const std::vector<ast::ExprPtr>& conditions) {
  if (conditions.empty()) return std::nullopt;
  if (conditions.size() == 1) return expressions_.check(*conditions.front(), kBool);
  std::vector<Expr> operands;
  operands.reserve(conditions.size());
  for (const ast::ExprPtr& condition : conditions)
    operands.push_back(expressions_.check(*condition, kBool));
  return make(book_, Op::And, kBool, conditions.front()->range, std::move(operands));
}

Word StatementChecker::checkKey(const std::optional<ast::Name>& key) {
  if (!key) return 0;
  const std::string typed = unicode::folded(key->text);
  if (typed.empty() || isDigits(typed)) {
    context_.diagnostics.report(
        Code::BadKey, key->range, "a key cannot be {}; use a word",
        typed.empty() ? "blank" : "a number, since a number picks a choice by its position");
  }
  noteKey(context_, *key);
  return book_.handleOf(key->text);
}

void StatementChecker::warnOfHiddenKeys(const ast::Menu& menu) {
  std::unordered_map<std::string, SourceRange> alwaysTaken;
  for (const ast::Choice& choice : menu.choices) {
    const std::optional<ast::Name>& key = choice.options.key;
    if (!key) continue;
    const std::string typed = unicode::folded(key->text);
    if (const auto first = alwaysTaken.find(typed); first != alwaysTaken.end()) {
      context_.diagnostics
          .report(Code::DuplicateKey, key->range,
                  "typing `{}` always picks an earlier choice; give this one another key",
                  key->text)
          .addNote(first->second, "the earlier one is here");
    } else if (!canBeHidden(choice) && choice.options.needs.empty() &&
               choice.options.costs.empty()) {
      alwaysTaken.emplace(typed, key->range);
    }
  }
}

// ---- Fallbacks

void StatementChecker::checkFallback(const Menu& menu) {
  for (const Choice& choice : menu.choices) {
    if (!choice.isFallback) continue;
    if (&choice != &menu.choices.back() || menu.choices.size() == 1) {
      expressions_.refuse(Code::Misplaced, choice.range,
                          "`[else]` is for when the choices above it are closed; put it last in a "
                          "menu that has others");
    } else if (choice.isTakenUnasked() &&
               (choice.canBeHidden() || !choice.needs.empty() || choice.stays || choice.key != 0)) {
      expressions_.refuse(Code::Misplaced, choice.range,
                          "an `[else]` with no text is taken without asking, and has no other "
                          "options; remove them, or give it a text");
    }
  }
  if (!menu.choices.back().isTakenUnasked()) return;
  const auto mustOnlyLook = [&](const std::optional<Expr>& expr) {
    if (!expr) return;
    context_.lookOnly.push_back({*expr, "a choice above an `[else]` that has no text",
                                 "work it out with `~ let` first, or give the `[else]` a text"});
  };
  for (const Choice& choice : menu.choices) {
    if (choice.loop) mustOnlyLook(choice.loop->first);
    if (choice.loop) mustOnlyLook(choice.loop->last);
    mustOnlyLook(choice.condition);
    for (const Need& need : choice.needs) mustOnlyLook(need.condition);
  }
}

// ---- Costs

/// The amount is worked out for the offer, and again for the payment.
std::optional<Cost> StatementChecker::checkCost(const ast::Cost& source, const Choice& choice) {
  constexpr std::string_view kAdvice = "work it out with `~ let` before the menu";
  Cost cost{
      expressions_.value(*source.subject, kInt),
      source.amount ? expressions_.check(*source.amount, kInt) : constant(kInt, 1, source.range)};
  if (cost.subject.type == kUnknown || cost.amount.type == kUnknown) return std::nullopt;

  const std::optional<VariableId> root = cost.subject.root();
  const bool isNumber =
      cost.subject.type == kInt && root && book_.variables[*root].kind != Variable::Kind::Constant;
  const auto isPaidIn = [&](const Cost& earlier) { return areSame(earlier.subject, cost.subject); };
  if (cost.subject.type != kItem && (!isNumber || !source.amount)) {
    expressions_.refuse(Code::TypeMismatch, cost.subject.range,
                        "a cost is an amount and then a stat or an item; write it like `[costs 3 "
                        "gold]`, `[costs 2 arrow]` or `[costs rope]`");
  } else if (cost.amount.isConstant() && cost.amount.value < 0) {
    expressions_.refuse(Code::TypeMismatch, cost.amount.range,
                        "a cost cannot be negative; add to it in the choice's body");
  } else if (std::ranges::any_of(choice.costs, isPaidIn)) {
    expressions_.refuse(Code::DuplicateName, cost.subject.range,
                        "this choice costs this twice; add the two amounts in one `[costs]`");
  } else {
    context_.lookOnly.push_back({cost.subject, "a cost", kAdvice});
    if (cost.amount.isConstant()) return cost;
    context_.lookOnly.push_back({cost.amount, "a cost", kAdvice});
    cost.computed = remember(std::move(cost.amount));
    cost.amount = read(book_, cost.computed->variable, cost.computed->value.range);
    return cost;
  }
  return std::nullopt;
}

/// A stat can be spent down to its `min`, and any other number down to 0.
Expr StatementChecker::canPay(const Cost& cost, SourceRange range) {
  const auto make = [&](Op op, TypeId type, auto... operands) {
    return expressions_.make(op, type, range, std::move(operands)...);
  };
  if (cost.subject.type == kItem) {
    if (cost.amount.isConstant() && cost.amount.value == 1)
      return make(Op::Has, kBool, cost.subject);
    return make(Op::GreaterEqual, kBool, make(Op::Count, kInt, cost.subject), cost.amount);
  }
  const Word least = book_.variables[*cost.subject.root()].minimum.value_or(0);
  return make(
      Op::GreaterEqual, kBool, cost.subject,
      least == 0 ? cost.amount : make(Op::Add, kInt, cost.amount, constant(kInt, least, range)));
}

/// Declares `cost`, in a block that the caller has opened.
void StatementChecker::addCosts(const std::vector<ast::Cost>& sources, Choice& choice) {
  if (sources.empty()) return;
  std::vector<const ast::Cost*> sound;
  for (const ast::Cost& source : sources) {
    std::optional<Cost> cost = checkCost(source, choice);
    if (!cost) continue;
    choice.costs.push_back(std::move(*cost));
    sound.push_back(&source);
  }

  const ast::Name name{"cost", sources.front().range};
  if (sound.size() < sources.size()) {
    book_.isDamaged = true;
    declare(name, Variable::Kind::Local, kUnknown, false);
  } else if (const Cost& first = choice.costs.front(); first.computed) {
    expressions_.locals().declare({name, first.computed->variable, true});
  } else {
    expressions_.declareConstant(name, first.amount);
    expressions_.locals().find(name.text)->isUsed = true;
  }
  for (std::size_t index = 0; index < sound.size(); ++index) {
    choice.needs.push_back({canPay(choice.costs[index], sound[index]->range),
                            checkReason(sound[index]->reason), true});
  }
}

Block StatementChecker::paymentOf(const Choice& choice) {
  const SourceRange range = choice.range;
  Block payment;
  for (const Cost& cost : choice.costs) {
    if (!cost.computed) continue;
    payment.push_back({range, *cost.computed});
    Branch refusal{
        expressions_.make(Op::Less, kBool, range, cost.amount, constant(kInt, 0, range))};
    refusal.body.push_back(
        {range, Evaluate{expressions_.make(
                    Op::Fail, kNothing, range,
                    expressions_.text("this choice's cost has come out negative", range))}});
    payment.push_back({range, If{{std::move(refusal)}}});
  }
  for (const Cost& cost : choice.costs) {
    if (cost.subject.type == kItem) {
      addCall(expressions_.make(Op::Take, kNothing, range, cost.subject, cost.amount), range,
              payment);
    } else {
      payment.push_back({range, Assign{cost.subject, Op::Subtract, cost.amount}});
    }
  }
  return payment;
}

// ---- `choose`

void StatementChecker::addChoosing(const ast::Call& call, SourceRange range, Block& into) {
  const auto isAt = [&](std::size_t index, std::string_view name) {
    return !call.arguments[index].name || call.arguments[index].name->text == name;
  };
  const bool isWhole = call.arguments.size() == 2 && isAt(0, "set") && isAt(1, "count");
  const Expr set =
      isWhole ? expressions_.place(*call.arguments[0].value) : constant(kInt, 0, range);
  if (!book_.types[set.type].isSet()) {
    if (set.type != kUnknown) {
      expressions_.refuse(Code::BadCall, set.range,
                          "`choose` takes a set and a number; call it like `choose(skills, 2)`, "
                          "after `~ stat skills: set(Skill)`");
    }
    book_.isDamaged = true;
    return;
  }

  const TypeId type = book_.types[set.type].element();
  std::vector<Word> members(book_.types[type].members.size());
  std::iota(members.begin(), members.end(), 0);
  const Expr member = read(book_, remember(constant(type, 0, range)).variable, range);
  const Expr isHeld = expressions_.inSet(set, member, range);
  Choice choice{.range = range, .condition = expressions_.make(Op::Not, kBool, range, isHeld)};
  choice.loop =
      Loop{static_cast<VariableId>(member.value), constantList(book_, type, members, range)};
  choice.label = describedLabel(member);
  choice.body.push_back({range, Assign{isHeld, std::nullopt, constant(kBool, 1, range)}});

  const Expr one = constant(kInt, 1, range);
  For loop{
      .loop = {remember(one).variable, one, expressions_.check(*call.arguments[1].value, kInt)},
      .isChoosing = true};
  loop.body.push_back({range, Menu{{std::move(choice)}}});
  into.push_back({range, std::move(loop)});
}

/// A member's label, and then its description if it has one.
Text StatementChecker::describedLabel(const Expr& member) {
  const SourceRange range = member.range;
  Text label = {{member}};
  FactSymbol* fact = findFact(context_, member.type, "description");
  if (fact == nullptr || !fact->index) return label;
  context_.markUsed(member.type, *fact);
  const Expr description = expressions_.factOf(member, *fact->index, range);
  label.push_back({expressions_.make(
      Op::Vary, kText, range,
      expressions_.make(Op::NotEqual, kBool, range, description, expressions_.text("", range)),
      expressions_.phraseOf({expressions_.text(" — ", range), description}, range),
      expressions_.phraseOf({}, range))});
  return label;
}

}  // namespace ff::sema
