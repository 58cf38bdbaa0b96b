#pragma once

#include "compiler/tools/lsp/features/Query.h"

namespace ff::lsp {

struct Renaming {
  Definition::Kind kind;
  std::string oldName;
  /// As it was typed.
  std::string newName;
  /// By file and position.
  std::span<const Location> locations;
};

/// The checker does not see the names on a line that cannot be read, so they would stay behind.
/// Throws a Refusal if the old name may be among them. `index` was made with `focus`.
void refuseHiddenMentions(const Renaming& renaming, const BookIndex& index, const Focus& focus);

/// Checks a book before and after the change. Throws a Refusal unless it would mean the same.
void checkRenaming(const Renaming& renaming, const Workspace& workspace,
                   const std::filesystem::path& mainFile);

}  // namespace ff::lsp
