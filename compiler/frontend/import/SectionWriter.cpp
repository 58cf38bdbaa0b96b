#include "compiler/frontend/import/SectionWriter.h"

#include "compiler/frontend/import/AstBuilder.h"
#include "runtime/support/Numbers.h"

namespace ff::adventure {
namespace {

using ast::Block;
using ast::ExprPtr;
using ast::Operator;
using ast::Statement;

ExprPtr literal(Number number) { return AstBuilder(number.range).number(number.value); }

Block adjust(std::string stat, const std::optional<Number>& amount) {
  if (!amount || amount->value == 0) return {};
  return blockOf(AstBuilder(amount->range).adjust(std::move(stat), amount->value));
}

/// STAMINA comes last, since running out of it ends the game at once.
Block apply(const Effects& effects) {
  return blockOf(adjust("SKILL", effects.skill), adjust("LUCK", effects.luck),
                 adjust("STAMINA", effects.stamina));
}

Statement goTo(const ast::Name& destination) {
  const AstBuilder at(destination.range);
  return destination.text.empty() ? at.finish(Outcome::Lose) : at.jump(destination);
}

Statement fight(const Monster& monster) {
  const AstBuilder at(monster.name.range);
  return at.run("fight", at.text(monster.name.text), at.named("skill", literal(monster.skill)),
                at.named("stamina", literal(monster.stamina)));
}

/// Three or more numbers in a row become a range.
std::vector<ast::Span> casesOf(const std::vector<Number>& rolls) {
  std::vector<ast::Span> cases;
  for (std::size_t first = 0; first < rolls.size();) {
    std::size_t last = first;
    while (last + 1 < rolls.size() && rolls[last + 1].value - 1 == rolls[last].value) ++last;
    if (last - first < 2) last = first;
    cases.push_back({literal(rolls[first]), last > first ? literal(rolls[last]) : nullptr});
    first = last + 1;
  }
  return cases;
}

ast::Choice choiceOf(const Exit& exit) {
  ast::Choice choice{.range = exit.word.range,
                     .label = plainText(exit.word.text),
                     .body = blockOf(goTo(exit.destination))};
  // A typed number picks by position.
  if (!isDigits(unicode::folded(exit.word.text))) choice.options.key = exit.word;
  return choice;
}

ast::Choice luckChoiceOf(const Exit& lucky, const Exit& unlucky) {
  const SourceRange range = lucky.word.range;
  const AstBuilder at(range);
  return {range,
          {.key = ast::Name{"luck", range}},
          plainText("Test your Luck"),
          blockOf(at.branch(at.call("test_luck"), blockOf(goTo(lucky.destination)),
                            blockOf(goTo(unlucky.destination))))};
}

class SectionWriter {
 public:
  SectionWriter(const Section& section, SharedSymbols& symbols)
      : section_(section),
        rule_(section.rule),
        symbols_(symbols),
        at_(rule_.mechanic == Mechanic::None ? section.name.range : rule_.name.range) {}

  Block write() {
    Block body = comeBack();
    append(body, arrive());
    append(body, leave());
    return body;
  }

 private:
  Block arrive() {
    Block block;
    if (const auto& description = section_.description)
      block = AstBuilder(description->range).paragraphs(description->text);
    append(block, blockOf(apply(section_.effects), adjust("gold", section_.gold),
                          adjust("provisions", section_.provisions)));
    for (const ast::Name& item : section_.grantedItems)
      append(block, AstBuilder(item.range).run("offer", symbols_.item(item)));
    for (const ast::Name& item : section_.consumedItems)
      append(block, AstBuilder(item.range).run("take", symbols_.item(item)));
    for (const Number& key : section_.keys)
      append(block, AstBuilder(key.range).run("offer_key", literal(key)));

    // Play never comes back from the keys, so it meets no monsters there.
    if (rule_.mechanic == Mechanic::KeySum) return block;
    if (rule_.mechanic == Mechanic::PreCombatLuck) append(block, testLuckForEffects());
    if (section_.monsters.empty() && !rule_.encounters.empty()) append(block, meetAtRandom());
    for (const Monster& monster : section_.monsters) append(block, fight(monster));
    return block;
  }

  Block leave() {
    switch (rule_.mechanic) {
      case Mechanic::TestLuck: return testFor(at_.call("test_luck"));
      case Mechanic::TestStamina:
        return testFor(at_.call("test_stamina", at_.named("dice", at_.number(rule_.dice))));
      case Mechanic::DiceRoll: return rollAgainstFailValues();
      case Mechanic::TestLuckChoice: return testLuckOrChoose();
      case Mechanic::DiceTable: return rollOnTable();
      case Mechanic::KeySum: return tryKeys();
      case Mechanic::ItemCheck: return checkItem();
      case Mechanic::GoldCheck: return checkGold();
      case Mechanic::Fight: return setOff();
      case Mechanic::RandomEncounter:
      case Mechanic::Return: return blockOf(goBack(), offerExits());
      case Mechanic::PreCombatLuck:
      case Mechanic::None: break;
    }
    return blockOf(offerExits());
  }

  // ---- Exits

  /// The reader has made sure that a mechanic has the exits it needs.
  Statement take(std::string_view word) const { return goTo(section_.findExit(word)->destination); }

  Statement offerExits(const Exit* except = nullptr) const {
    const Exit* lucky = section_.findExit("lucky");
    const Exit* unlucky = section_.findExit("unlucky");
    const bool hasPair = lucky != nullptr && unlucky != nullptr && lucky != except;
    ast::Menu menu;
    for (const Exit& exit : section_.exits) {
      if (hasPair && &exit == std::min(lucky, unlucky)) {
        menu.choices.push_back(luckChoiceOf(*lucky, *unlucky));
      } else if (&exit != except && (!hasPair || &exit != std::max(lucky, unlucky))) {
        menu.choices.push_back(choiceOf(exit));
      }
    }
    if (menu.choices.empty()) return AstBuilder(section_.name.range).finish(Outcome::End);
    const AstBuilder at(menu.choices.front().range);
    return at.statement(std::move(menu));
  }

  // ---- Tests

  Block whenLucky() const { return blockOf(apply(rule_.luckyEffects), take("lucky")); }
  Block whenUnlucky() const { return blockOf(apply(rule_.unluckyEffects), take("unlucky")); }

  Block testFor(ExprPtr success) const {
    return blockOf(at_.branch(std::move(success), whenLucky(), whenUnlucky()));
  }

  Block testLuckOrChoose() const {
    return blockOf(at_.branch(at_.call("test_luck"), whenLucky()), apply(rule_.unluckyEffects),
                   offerExits(section_.findExit("lucky")));
  }

  Statement testLuckForEffects() const {
    Block lucky = apply(rule_.luckyEffects);
    Block unlucky = apply(rule_.unluckyEffects);
    if (!lucky.empty())
      return at_.branch(at_.call("test_luck"), std::move(lucky), std::move(unlucky));
    if (!unlucky.empty())
      return at_.branch(at_.negation(at_.call("test_luck")), std::move(unlucky));
    return at_.run("test_luck");
  }

  Block checkItem() {
    Block have;
    if (rule_.consumes) append(have, at_.run("take", symbols_.item(rule_.item)));
    append(have, take("have"));
    ExprPtr isHeld = AstBuilder(rule_.item.range).call("has", symbols_.item(rule_.item));
    return blockOf(at_.branch(std::move(isHeld), std::move(have), blockOf(take("missing"))));
  }

  Block checkGold() const {
    ExprPtr hasEnough = rule_.consumes ? at_.call("pay", literal(rule_.amount))
                                       : at_.binary(at_.name("gold"), Operator::GreaterEqual,
                                                    literal(rule_.amount));
    return blockOf(
        at_.branch(std::move(hasEnough), blockOf(take("have")), blockOf(take("missing"))));
  }

  Block tryKeys() const {
    Block failure = blockOf(at_.run("say_wrong_keys"), at_.finish(Outcome::Lose));
    if (symbols_.keySums().empty()) return blockOf(at_.run("key_sum"), std::move(failure));
    ast::Match match{at_.call("key_sum")};
    for (const Word sum : symbols_.keySums()) {
      match.arms.push_back({casesOf({{sum, rule_.name.range}}),
                            blockOf(goTo({std::to_string(sum), rule_.name.range}))});
    }
    match.arms.push_back({{}, std::move(failure)});
    return blockOf(at_.statement(std::move(match)));
  }

  // ---- Dice

  Block rollAgainstFailValues() const {
    ast::Match match{at_.dice(rule_.dice, kDieSides)};
    match.arms.push_back({casesOf(rule_.failValues), whenUnlucky()});
    match.arms.push_back({{}, whenLucky()});
    return blockOf(at_.statement(std::move(match)));
  }

  Block rollOnTable() const {
    ast::Match match{at_.dice(rule_.dice, kDieSides)};
    for (const TableRow& row : rule_.table) {
      match.arms.push_back(
          {casesOf(row.rolls), blockOf(apply(row.effects), goTo(row.destination))});
    }
    if (!rule_.tableHasGaps) return blockOf(at_.statement(std::move(match)));
    match.arms.push_back({{}, blockOf(at_.statement(ast::Continue{}))});
    return blockOf(
        at_.statement(ast::While{at_.name("true"), blockOf(at_.statement(std::move(match)))}));
  }

  Block meetAtRandom() const {
    ast::If chain;
    for (const auto& [face, monster] : rule_.encounters) {
      chain.branches.push_back(
          {at_.binary(at_.name(symbols_.face()), Operator::Equal, literal(face)),
           blockOf(fight(monster))});
    }
    return blockOf(at_.let(symbols_.face(), at_.dice(1, kDieSides)),
                   at_.statement(std::move(chain)));
  }

  // ---- Going off to a fight, and coming back

  Block setOff() const {
    const Exit* detour = detourOf(section_);
    if (detour == nullptr) return blockOf(offerExits());
    // Not `here`, which would mean a section of that name if there were one.
    const std::optional<Word> number =
        isDigits(section_.name.text) ? parseInteger<Word>(section_.name.text) : std::nullopt;
    ExprPtr self = number ? at_.number(*number) : at_.name(section_.name.text);
    return blockOf(at_.assign(symbols_.wayBack(), std::move(self)), goTo(detour->destination));
  }

  Block goBack() const {
    if (!symbols_.hasDetours()) return {};
    return blockOf(
        at_.branch(at_.binary(at_.name(symbols_.wayBack()), Operator::NotEqual, at_.name("none")),
                   blockOf(at_.assign(symbols_.returning(), at_.name("true")),
                           at_.jump(at_.name(symbols_.wayBack())))));
  }

  Block comeBack() const {
    const Exit* detour = detourOf(section_);
    if (detour == nullptr) return {};
    return blockOf(
        at_.branch(at_.name(symbols_.returning()),
                   blockOf(at_.assign(symbols_.returning(), at_.name("false")),
                           at_.assign(symbols_.wayBack(), at_.name("none")), offerExits(detour))));
  }

  const Section& section_;
  const Rule& rule_;
  SharedSymbols& symbols_;
  /// At the mechanic, if there is one.
  AstBuilder at_;
};

}  // namespace

ast::Section writeSection(const Section& section, SharedSymbols& symbols) {
  return {.name = section.name,
          .body = SectionWriter(section, symbols).write(),
          .extent = section.extent};
}

}  // namespace ff::adventure
