#pragma once

#include "compiler/frontend/import/Importer.h"

namespace ff {

inline constexpr Phrasing kFolderPhrasing = {
    .section = "page",
    .hasPaths = false,
    .forDangling = "put its .txt file in the folder, or change the name",
    .forJumpToEnd = "to finish the game, give the choice `{result: game over}`",
    .forDeadEnd = "add a choice, such as `choice: The end {result: game over}`",
    .forUnreachable = "add a result that leads there, or move the file out of the folder",
    .forNoEnding = "add a way out, or a choice with `{result: game over}`"};

/// Reads an Adventure Book folder, given its `adventure.txt`. The sections come in the order in
/// which play can first meet them, under the names of their files, which need not be names that a
/// `.ff` file could hold.
ast::File readFolderAdventure(const ImportInput& input);

}  // namespace ff
