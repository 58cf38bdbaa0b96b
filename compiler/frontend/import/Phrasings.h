#pragma once

#include "compiler/frontend/source/Phrasing.h"

namespace ff {

/// Its sections cannot be dead ends, since one without exits ends the game.
inline constexpr Phrasing kJsonPhrasing = {
    .knowsItemsByLabel = true,
    .forJumpToEnd = "to finish the game, lead to a section that has no `exits`",
    .forUnreachable = "add an exit that leads there, or remove it",
    .forNoEnding = "add a way out, to a section that has no `exits`",
    .forNeverGiven = "name it in a `grants_item` or the `inventory`, or remove this check"};

inline constexpr Phrasing kFolderPhrasing = {
    .section = "page",
    .hasPaths = false,
    .forDangling = "put its .txt file in the folder, or change the name",
    .forJumpToEnd = "to finish the game, give the choice `{result: game over}`",
    .forDeadEnd = "add a choice, such as `choice: The end {result: game over}`",
    .forUnreachable = "add a result that leads there, or move the file out of the folder",
    .forNoEnding = "add a way out, or a choice with `{result: game over}`"};

}  // namespace ff
