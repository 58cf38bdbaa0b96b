#pragma once

#include <algorithm>

#include "compiler/frontend/import/JsonFields.h"
#include "runtime/support/Unicode.h"

// What a JSON adventure says, once its fields have been read. Whatever had an error is left out.
namespace ff::adventure {

using json::Number;

inline constexpr int kDieSides = 6;

enum class Mechanic : std::uint8_t {
  None,
  TestLuck,
  TestStamina,
  DiceRoll,
  PreCombatLuck,
  TestLuckChoice,
  DiceTable,
  RandomEncounter,
  Fight,
  Return,
  KeySum,
  ItemCheck,
  GoldCheck,
};

struct Effects {
  std::optional<Number> skill;
  std::optional<Number> stamina;
  std::optional<Number> luck;
};

struct Monster {
  ast::Name name;
  Number skill;
  Number stamina;
};

struct Exit {
  ast::Name word;
  /// Empty for death.
  ast::Name destination;
};

struct TableRow {
  std::vector<Number> rolls;
  Effects effects;
  ast::Name destination;
};

struct Encounter {
  Number face;
  Monster monster;
};

/// A section's mechanic, with the parts of `mechanic_data` that it has a use for. One that has had
/// an error is `None`, so that the section's exits are still checked.
struct Rule {
  Mechanic mechanic = Mechanic::None;
  /// As the format spells it.
  ast::Name name;

  int dice = 1;
  Effects luckyEffects;
  Effects unluckyEffects;
  std::vector<Number> failValues;
  std::vector<TableRow> table;
  /// Some sum has no row.
  bool tableHasGaps = false;
  std::vector<Encounter> encounters;
  ast::Name item;
  Number amount;
  bool consumes = false;
};

struct Section {
  ast::Name name;
  SourceRange extent;
  std::optional<ast::Name> description;
  Effects effects;
  std::optional<Number> gold;
  std::optional<Number> provisions;
  std::vector<ast::Name> grantedItems;
  std::vector<ast::Name> consumedItems;
  std::vector<Number> keys;
  std::vector<Monster> monsters;
  Rule rule;
  /// In the file's order.
  std::vector<Exit> exits;

  /// In any letter case. Null if there is none.
  const Exit* findExit(std::string_view word) const {
    const auto found = std::ranges::find(
        exits, word, [](const Exit& exit) { return unicode::folded(exit.word.text); });
    return found != exits.end() ? &*found : nullptr;
  }
};

struct Config {
  struct About {
    std::string field;
    ast::Name text;
  };

  struct Possession {
    ast::Name item;
    Number amount;
  };

  std::vector<About> about;
  std::optional<ast::Name> background;
  std::optional<Number> gold;
  std::optional<Number> provisions;
  std::vector<Possession> inventory;
};

struct Adventure {
  /// The opening bracket, which stands for the whole.
  SourceRange range;
  Config config;
  std::vector<Section> sections;
};

}  // namespace ff::adventure
