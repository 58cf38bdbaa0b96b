#pragma once

#include <functional>

#include "compiler/frontend/syntax/LineParser.h"

namespace ff {

/// The `.txt` files beside an `adventure.txt`. The reader can reach no others.
struct PageFiles {
  /// Their names, sorted.
  std::vector<std::string> names;
  /// Makes a file part of the book, because of what stands at `use`. Nothing after an error.
  std::function<std::optional<Excerpt>(const std::string& name, SourceRange use)> open;
  /// The bytes of a file that may be no part of the book. Empty if they cannot be read.
  std::function<std::string(const std::string& name)> peek;
};

/// Reads an Adventure Book folder, given its `adventure.txt`. The sections come in the order in
/// which play can first meet them, under the names of their files, which need not be names that a
/// `.ff` file could hold.
ast::File readFolderAdventure(Excerpt file, const PageFiles& files, LineParser& parser,
                              Diagnostics& diagnostics);

}  // namespace ff
