#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "vm/Book.h"

namespace ff {

/// Things of one kind in a book, to be found by what a writer types on a command line.
class OpeningNames {
 public:
  struct Entry {
    std::string_view name;
    std::string_view label;
    bool isInLibrary = false;
  };

  /// The kind is as in "there is no *section* named…".
  explicit OpeningNames(std::string_view kind) : kind_(kind) {}

  void add(const Entry& entry) { entries_.push_back(entry); }

  bool has(std::string_view typed) const { return !bestMatches(typed).empty(); }
  /// The entry's position. A name wins over a label, the exact spelling over another letter case,
  /// and the book over a library. Throws std::invalid_argument unless that leaves just one.
  std::size_t find(std::string_view typed) const;

 private:
  std::vector<std::size_t> bestMatches(std::string_view typed) const;
  [[noreturn]] void refuseUnknown(std::string_view typed) const;

  std::string_view kind_;
  std::vector<Entry> entries_;
};

/// A section's position among these is its value less 1.
OpeningNames sectionNamesOf(const Book& book);

}  // namespace ff
