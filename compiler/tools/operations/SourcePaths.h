#pragma once

#include "compiler/frontend/source/Sources.h"
#include "vm/Book.h"

namespace ff::operations {

/// The path, as the user would type it, of a file that the bytecode names.
inline std::string pathOf(std::string_view name, const Book& bytecode, const Sources& sources) {
  for (const SourceFile& file : sources.files()) {
    if (bytecode.data().files()->Get(file.index)->name()->string_view() == name)
      return file.path.string();
  }
  return std::string(name);
}

}  // namespace ff::operations
