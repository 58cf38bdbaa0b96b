#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ff {

/// The compiled books in some folders, and in the folders just below them.
struct Shelf {
  struct Entry {
    std::filesystem::path path;
    /// The file's name, for a book that has none.
    std::string title;
    std::string author;
    std::string description;
    /// Of the game that was saved last, if any.
    std::string progress;
  };

  /// A folder that does not exist holds nothing.
  explicit Shelf(const std::vector<std::filesystem::path>& folders);

  /// By title.
  std::vector<Entry> books;
  /// A message for each file that cannot be opened.
  std::vector<std::string> problems;

 private:
  void search(const std::filesystem::path& folder, int depth);
  void add(const std::filesystem::path& file);
};

/// The shelf as one event of `ffvm --json`.
std::string shelfEventOf(const Shelf& shelf);

}  // namespace ff
