#include "compiler/frontend/import/AdventureParts.h"

namespace ff::adventure {

Effects readEffects(const json::Field& field) {
  const json::Object effects = field.object({{"skill", "stamina", "luck"}});
  return {effects["skill"].number(), effects["stamina"].number(), effects["luck"].number()};
}

std::optional<Monster> readMonster(const json::Field& field) {
  const json::Object monster = field.object({{"name", "skill", "stamina"}});
  const auto name = monster.require("name", "this monster", R"("Rat")").label();
  const auto skill = monster.require("skill", "this monster", "5").number();
  const auto stamina = monster.require("stamina", "this monster", "4").number({.least = 1});
  if (!name || !skill || !stamina) return std::nullopt;
  return Monster{*name, *skill, *stamina};
}

std::optional<ast::Name> readDestination(const json::Field& field) {
  std::optional<ast::Name> destination = field.text();
  if (destination) destination->text = sectionNameIn(destination->text);
  return destination;
}

std::string sectionNameIn(std::string_view text) {
  return ast::sectionNameOf(unicode::printable(unicode::trim(text)));
}

}  // namespace ff::adventure
