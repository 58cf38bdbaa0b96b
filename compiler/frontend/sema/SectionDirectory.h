#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace ff::sema {

/// The names of the sections of a book that is being edited. A name keeps its id while sections
/// come and go, and has one even if no section bears it.
class SectionDirectory {
 public:
  using NameId = std::uint32_t;

  NameId idOf(const std::string& name);
  std::size_t countIds() const { return entries_.size(); }
  std::size_t countSectionsNamed(NameId id) const { return entries_[id].sections; }
  /// Those that some section bears.
  std::size_t countNames() const { return names_; }

  /// True if no other section bears the name.
  bool addSection(NameId id);
  bool removeSection(NameId id);

  /// What a Speller makes of all the names. Asking again costs nothing.
  std::optional<std::string> guess(const std::string& typed);

 private:
  struct Entry {
    std::string name;
    /// For a Speller. A number, which is never guessed, has none.
    std::u32string letters;
    std::size_t sections = 0;
  };

  std::vector<Entry> entries_;
  std::unordered_map<std::string, NameId> ids_;
  std::size_t names_ = 0;
  /// By what was typed.
  std::map<std::string, std::optional<std::string>> guesses_;
};

}  // namespace ff::sema
