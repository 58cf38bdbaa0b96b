#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace ff::operations {

struct NewRequest {
  enum class Template : std::uint8_t {
    Example,  ///< A small, whole book that explains itself.
    Blank,
    Script,  ///< A fighter's script.
  };

  std::string title;
  Template from = Template::Example;
  /// Adds a `.gitignore`, and a workflow that has GitHub check the book.
  bool isRepository = false;
};

struct NewFile {
  /// From the book's folder.
  std::filesystem::path path;
  std::string text;
};

/// The main file comes first. Throws std::invalid_argument unless the title is one line of text.
std::vector<NewFile> newBook(const NewRequest& request);

}  // namespace ff::operations
