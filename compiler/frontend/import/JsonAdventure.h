#pragma once

#include "compiler/frontend/import/Importer.h"

namespace ff {

/// Its sections cannot be dead ends, since one without exits ends the game.
inline constexpr Phrasing kJsonPhrasing = {
    .knowsItemsByLabel = true,
    .forJumpToEnd = "to finish the game, lead to a section that has no `exits`",
    .forUnreachable = "add an exit that leads there, or remove it",
    .forNoEnding = "add a way out, to a section that has no `exits`",
    .forNeverGiven = "name it in a `grants_item` or the `inventory`, or remove this check"};

/// Reads a JSON adventure as the book that an author would have written with the `classic` rules.
/// Every range points into its file.
ast::File readJsonAdventure(const ImportInput& input);

}  // namespace ff
