#include "compiler/frontend/import/RuleReader.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "compiler/frontend/import/AdventureParts.h"
#include "compiler/frontend/source/Speller.h"
#include "runtime/support/Unicode.h"

namespace ff::adventure {
namespace {

using Words = std::vector<std::string_view>;

struct MechanicInfo {
  Mechanic mechanic;
  std::string_view name;
  /// Of `mechanic_data`.
  Words fields;
  Words neededExits;
  /// Whether play can ever take an exit other than those.
  bool takesOtherExits;
};

const std::vector<MechanicInfo>& mechanics() {
  using enum Mechanic;
  static const std::vector<MechanicInfo> kMechanics = {
      {TestLuck, "test_luck", {"lucky_effects", "unlucky_effects"}, {"lucky", "unlucky"}, false},
      {TestStamina,
       "test_stamina",
       {"dice", "lucky_effects", "unlucky_effects"},
       {"lucky", "unlucky"},
       false},
      {DiceRoll,
       "dice_roll",
       {"dice", "fail_values", "lucky_effects", "unlucky_effects"},
       {"lucky", "unlucky"},
       false},
      {PreCombatLuck, "pre_combat_luck", {"lucky_effects", "unlucky_effects"}, {}, true},
      {TestLuckChoice, "test_luck_choice", {"lucky_effects", "unlucky_effects"}, {"lucky"}, true},
      {DiceTable, "dice_table", {"dice", "table"}, {}, false},
      {RandomEncounter, "random_encounter", {"table"}, {}, true},
      {Fight, "fight", {}, {}, true},
      {Return, "return", {}, {}, true},
      {KeySum, "key_sum", {}, {}, false},
      {ItemCheck, "item_check", {"item", "consume"}, {"have", "missing"}, false},
      {GoldCheck, "gold_check", {"amount", "consume"}, {"have", "missing"}, false},
  };
  return kMechanics;
}

const MechanicInfo* findMechanic(const ast::Name& name, Diagnostics& diagnostics) {
  const auto found =
      std::ranges::find(mechanics(), unicode::folded(name.text), &MechanicInfo::name);
  if (found != mechanics().end()) return &*found;
  Words names;
  for (const MechanicInfo& info : mechanics()) names.push_back(info.name);
  diagnostics
      .report(Code::UnknownMechanic, name.range, "no mechanic named `{}`",
              unicode::printable(name.text))
      .suggest(Speller(name.text).considerAll(names).guess(),
               fmt::format("the mechanics are `{}`", fmt::join(names, "`, `")));
  return nullptr;
}

class RuleReader {
 public:
  RuleReader(const MechanicInfo& info, SourceRange range, const Section& section,
             Diagnostics& diagnostics)
      : info_(info),
        section_(section),
        diagnostics_(diagnostics),
        rule_{info.mechanic, {std::string(info.name), range}} {}

  /// What a damaged section seems to lack may only have been unreadable.
  Rule read(const json::Field& data, bool isDamaged) {
    isBroken_ = isDamaged;
    if (isDamaged && !data) return {};
    // A field that is missing with all of `mechanic_data` is reported at the mechanic.
    readData((data ? data : json::Field(rule_.name, nullptr, diagnostics_)).object(info_.fields));
    if (!isDamaged) requireExits();
    if (isBroken_) return {};
    if (!info_.takesOtherExits) warnOfUnusedExits();
    return std::move(rule_);
  }

 private:
  // ---- Data

  void readData(const json::Object& data) {
    const int usualDice = rule_.mechanic == Mechanic::TestStamina ? 2 : 1;
    rule_.dice = data["dice"] ? needed(data["dice"].number({1, kMaxDice})).value : usualDice;
    rule_.luckyEffects = readEffects(data["lucky_effects"]);
    rule_.unluckyEffects = readEffects(data["unlucky_effects"]);
    rule_.consumes = data["consume"].isTrue();

    if (rule_.mechanic == Mechanic::DiceRoll) {
      rule_.failValues = readRolls(require(data, "fail_values", "[5, 6]"));
    } else if (rule_.mechanic == Mechanic::DiceTable) {
      readTable(require(data, "table", R"([{"rolls": [1, 2], "destination": "7"}])"));
    } else if (rule_.mechanic == Mechanic::RandomEncounter) {
      constexpr std::string_view kExample = R"({"1": {"name": "Rat", "skill": 5, "stamina": 4}})";
      readEncounters(section_.monsters.empty() ? require(data, "table", kExample) : data["table"]);
    } else if (rule_.mechanic == Mechanic::ItemCheck) {
      rule_.item = needed(require(data, "item", R"("lamp")").label());
    } else if (rule_.mechanic == Mechanic::GoldCheck) {
      rule_.amount = needed(require(data, "amount", "5").number({.least = 0}));
    }
  }

  json::Field require(const json::Object& data, std::string_view name,
                      std::string_view example) const {
    return data.require(name, fmt::format("the `mechanic_data` of this `{}`", info_.name), example);
  }

  /// The rule cannot do without it. If it is not there, the reason has been reported.
  template <typename Part>
  Part needed(std::optional<Part> part) {
    isBroken_ |= !part;
    return std::move(part).value_or(Part{});
  }

  std::vector<json::Field> neededElements(const json::Field& list) {
    std::vector<json::Field> elements = list.elements();
    if (list && elements.empty() && !list.isDamaged()) {
      diagnostics_.report(Code::BadField, list.range(), "`{}` is empty; give it at least one entry",
                          list.name().text);
    }
    isBroken_ |= elements.empty();
    return elements;
  }

  std::vector<Number> readRolls(const json::Field& list) {
    std::vector<Number> rolls;
    for (const json::Field& element : neededElements(list)) {
      const std::optional<Number> roll = element.number();
      rolls.push_back(needed(roll));
      if (roll) noteRoll(*roll);
    }
    return rolls;
  }

  void noteRoll(Number roll) {
    const int most = rule_.dice * kDieSides;
    if (roll.value < rule_.dice || roll.value > most) {
      if (isBroken_) return;
      diagnostics_.report(Code::UnknownField, roll.range,
                          "{}d6 never comes to {}, so this is ignored; use a number from {} to {}",
                          rule_.dice, roll.value, rule_.dice, most);
    } else if (const auto [first, isNew] = listed_.emplace(roll.value, roll.range); !isNew) {
      diagnostics_
          .report(Code::UnknownField, roll.range,
                  "a roll of {} is listed already, so this is ignored; remove one", roll.value)
          .addNote(first->second, "the first one is here");
    }
  }

  void readTable(const json::Field& table) {
    for (const json::Field& element : neededElements(table)) {
      const json::Object row = element.object({{"rolls", "destination", "effects"}});
      rule_.table.push_back(
          {readRolls(row.require("rolls", "this row", "[1, 2]")), readEffects(row["effects"]),
           needed(readDestination(row.require("destination", "this row", R"("7")")))});
    }
    if (isBroken_) return;
    if (listed_.empty()) {
      diagnostics_.report(Code::BadField, table.name().range,
                          "no row of this table can be rolled with {}d6; change `dice` or the rows",
                          rule_.dice);
      isBroken_ = true;
    } else if (const std::vector<std::string> gaps = gapsInTable(); !gaps.empty()) {
      diagnostics_.report(Code::MissingRoll, table.name().range,
                          "this table has no row for a roll of {}, which is rolled again; add a "
                          "row if that is not meant",
                          fmt::join(gaps, " or "));
      rule_.tableHasGaps = true;
    }
  }

  std::vector<std::string> gapsInTable() const {
    std::vector<std::string> gaps;
    int first = rule_.dice;
    const auto endGapBefore = [&](int covered) {
      if (first + 1 == covered) gaps.push_back(std::to_string(first));
      if (first + 1 < covered) gaps.push_back(fmt::format("{} to {}", first, covered - 1));
      first = covered + 1;
    };
    for (const auto& [sum, range] : listed_) endGapBefore(sum);
    endGapBefore(rule_.dice * kDieSides + 1);
    return gaps;
  }

  void readEncounters(const json::Field& table) {
    for (const json::Field& entry : table.entries()) {
      const std::optional<Number> face = entry.nameAsNumber();
      std::optional<Monster> monster = readMonster(entry);
      if (face) noteRoll(*face);
      if (face && monster) rule_.encounters.push_back({*face, std::move(*monster)});
    }
  }

  // ---- Exits

  void requireExits() {
    for (const std::string_view word : info_.neededExits) {
      if (section_.findExit(word) == nullptr) reportMissingExit(word);
    }
    if (rule_.mechanic == Mechanic::TestLuckChoice && section_.exits.size() == 1 && !isBroken_) {
      diagnostics_.report(Code::MissingExit, rule_.name.range,
                          "`test_luck_choice` leaves an unlucky reader nothing to choose; add an "
                          "exit beside `lucky`");
      isBroken_ = true;
    }
  }

  void reportMissingExit(std::string_view word) {
    isBroken_ = true;
    Diagnostic& missing = diagnostics_.report(
        Code::MissingExit, rule_.name.range,
        "`{}` needs an exit named `{}`; add it to this section's `exits`", info_.name, word);
    for (const Exit& exit : section_.exits) {
      if (!isNeeded(exit) && Speller(exit.word.text).considerAll(Words{word}).guess()) {
        missing.addNote(exit.word.range, "this one may be misspelled");
      }
    }
  }

  bool isNeeded(const Exit& exit) const {
    return std::ranges::find(info_.neededExits, unicode::folded(exit.word.text)) !=
           info_.neededExits.end();
  }

  /// An exit that only repeats where a table's row leads is harmless.
  void warnOfUnusedExits() const {
    std::set<std::string_view> inTable;
    for (const TableRow& row : rule_.table) inTable.insert(row.destination.text);
    for (const Exit& exit : section_.exits) {
      if (isNeeded(exit) || inTable.contains(exit.destination.text)) continue;
      diagnostics_.report(
          Code::UnusedExit, exit.word.range,
          "`{}` never takes the exit `{}`; remove the exit, or move it to a section with a menu",
          info_.name, exit.word.text);
    }
  }

  const MechanicInfo& info_;
  const Section& section_;
  Diagnostics& diagnostics_;
  Rule rule_;
  bool isBroken_ = false;
  /// The sums that the data names and the dice can make.
  std::map<int, SourceRange> listed_;
};

}  // namespace

Rule readRule(const json::Object& fields, const Section& section, Diagnostics& diagnostics) {
  const json::Field data = fields["mechanic_data"];
  const std::optional<ast::Name> name = fields["mechanic"].text();
  if (fields["mechanic"] && !name) return {};
  if (!name || unicode::trim(name->text).empty()) {
    if (!fields.isIncomplete() && !data.entries().empty()) {
      diagnostics.report(Code::UnknownField, data.name().range,
                         "this section has no `mechanic`, so `mechanic_data` is ignored; name the "
                         "mechanic, or remove its data");
    }
    return {};
  }
  const MechanicInfo* info = findMechanic(*name, diagnostics);
  return info != nullptr ? RuleReader(*info, name->range, section, diagnostics)
                               .read(data, fields.isIncomplete())
                         : Rule{};
}

}  // namespace ff::adventure
