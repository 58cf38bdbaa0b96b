#pragma once

#include "compiler/frontend/import/Adventure.h"

// Readers of the small parts that both sections and their mechanics have.
namespace ff::adventure {

Effects readEffects(const json::Field& field);
std::optional<Monster> readMonster(const json::Field& field);
std::optional<ast::Name> readDestination(const json::Field& field);

/// The section that a key or a destination stands for. It keeps the author's spelling, so it need
/// not be a name that a `.ff` file could hold.
std::string sectionNameIn(std::string_view text);

}  // namespace ff::adventure
