#include "compiler/frontend/import/AdventureReader.h"

#include <array>
#include <functional>

#include "compiler/frontend/import/AdventureParts.h"
#include "compiler/frontend/import/RuleReader.h"
#include "compiler/frontend/source/Speller.h"
#include "runtime/support/Numbers.h"

namespace ff::adventure {
namespace {

/// Three of these add up without overflow.
constexpr Word kLargestKey = 100'000'000;

constexpr std::array<std::string_view, 7> kConfigFields = {
    "title",    "author", "description", "background", "starting_gold", "starting_provisions",
    "inventory"};

constexpr std::array<std::string_view, 11> kSectionFields = {
    "description",   "on_entry_effects", "grants_gold", "grants_provisions",
    "grants_item",   "consumes_item",    "grants_key",  "mechanic",
    "mechanic_data", "monsters",         "exits"};

template <typename Read>
auto readEach(const json::Field& list, Read read) {
  std::vector<typename std::invoke_result_t<Read, const json::Field&>::value_type> parts;
  for (const json::Field& element : list.elements()) {
    if (auto part = std::invoke(read, element)) parts.push_back(std::move(*part));
  }
  return parts;
}

Config readConfig(const json::Field& field) {
  const json::Object fields = field.object(kConfigFields);
  Config config{.background = fields["background"].text(),
                .gold = fields["starting_gold"].number({.least = 0}),
                .provisions = fields["starting_provisions"].number({.least = 0})};
  for (const char* name : {"title", "author", "description"}) {
    if (const auto text = fields[name].text()) config.about.push_back({name, *text});
  }
  for (const json::Field& entry : fields["inventory"].entries()) {
    if (const auto amount = entry.number({.least = 0}))
      config.inventory.push_back({entry.name(), *amount});
  }
  return config;
}

/// An exit whose destination has had an error stays, so that no mechanic misses it.
std::vector<Exit> readExits(const json::Field& field) {
  std::vector<Exit> exits;
  for (const json::Field& entry : field.entries()) {
    exits.push_back({entry.name(), readDestination(entry).value_or(ast::Name{"", entry.range()})});
  }
  return exits;
}

Section readSection(const json::Field& field, SourceRange extent, Diagnostics& diagnostics) {
  const json::Object fields = field.object(kSectionFields);
  Section section{
      .name = field.name(),
      .extent = extent,
      .description =
          fields.require("description", "this section", R"("You stand at a gate.")").text(),
      .effects = readEffects(fields["on_entry_effects"]),
      .gold = fields["grants_gold"].number(),
      .provisions = fields["grants_provisions"].number(),
      .grantedItems = readEach(fields["grants_item"], &json::Field::label),
      .consumedItems = readEach(fields["consumes_item"], &json::Field::label),
      .keys = readEach(fields["grants_key"],
                       [](const json::Field& key) { return key.number({0, kLargestKey}); }),
      .monsters = readEach(fields["monsters"], readMonster),
      .exits = readExits(fields["exits"]),
  };
  section.rule = readRule(fields, section, diagnostics);
  return section;
}

bool hasField(const json::Value& object, std::span<const std::string_view> names) {
  return std::ranges::any_of(object.members, [&](const json::Member& member) {
    return std::ranges::find(names, unicode::folded(member.key)) != names.end();
  });
}

std::optional<std::string> guessConfig(const ast::Name& name) {
  return Speller(name.text).considerAll(std::array{"config"}).guess();
}

void warnOfStrayField(const ast::Name& name, Diagnostics& diagnostics) {
  const bool belongsInConfig =
      std::ranges::find(kConfigFields, unicode::folded(name.text)) != kConfigFields.end();
  diagnostics
      .report(Code::UnknownField, name.range,
              "`{}` is neither `config` nor a section, so it is ignored", name.text)
      .suggest(guessConfig(name),
               belongsInConfig
                   ? "move it into `config`"
                   : R"(a section is an object, like `{"description": "You stand at a gate."}`)");
}

/// A number is always meant as a section. Another key may be a stray field or a misspelled
/// `config`.
bool isSection(const ast::Name& name, const json::Value& value) {
  constexpr std::array<std::string_view, 1> kTitle = {"title"};
  const bool isLikeConfig = hasField(value, kTitle) && guessConfig(name);
  return isDigits(name.text) ||
         ((hasField(value, kSectionFields) || value.isDamaged) && !isLikeConfig);
}

}  // namespace

Adventure readAdventure(const json::Value& root, Diagnostics& diagnostics) {
  Adventure adventure{root.focus()};
  std::optional<SourceRange> firstConfig;
  for (const json::Member& member : root.members) {
    const ast::Name name{sectionNameIn(member.key), member.keyRange};
    const json::Field field(name, &member.value, diagnostics);
    if (!field) continue;
    if (unicode::folded(name.text) == "config") {
      if (firstConfig) json::reportRepeat(name, *firstConfig, diagnostics);
      firstConfig = firstConfig.value_or(name.range);
      adventure.config = readConfig(field);
    } else if (name.text.empty()) {
      diagnostics.report(
          Code::BadField, name.range,
          "this section has a blank name; write a number or a word between the quotes");
    } else if (isSection(name, member.value)) {
      adventure.sections.push_back(
          readSection(field, {name.range.begin, member.value.range.end}, diagnostics));
    } else {
      warnOfStrayField(name, diagnostics);
    }
  }
  return adventure;
}

}  // namespace ff::adventure
