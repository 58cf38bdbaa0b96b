#pragma once

#include "compiler/tools/lsp/workspace/Workspace.h"

namespace ff::lsp {

struct ScriptRename {
  std::string newName;
  /// By file and position. The `use` lines are not among them.
  std::vector<Location> locations;
};

/// A script's name comes from its file. This finds the mentions that must follow when the file is
/// renamed, in the books that use it. Throws a Refusal if a book would not mean the same.
ScriptRename planScriptRename(const Workspace& workspace,
                              const std::vector<std::filesystem::path>& mainFiles,
                              const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace ff::lsp
