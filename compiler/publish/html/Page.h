#pragma once

#include <string>

#include "compiler/driver/Compilation.h"

namespace ff {

struct PageOptions {
  /// The book's, as a BCP 47 tag. Screen readers pick a voice by it.
  std::string language = "en";
  /// For the pictures.
  FileReader read = readFile;
};

/// One HTML file that holds the book, its pictures and the player. Only for a book without errors.
/// Throws std::invalid_argument for a script, and FileError if a picture can no longer be read.
std::string webPageOf(const Compilation& compilation, const PageOptions& options = {});

}  // namespace ff
