#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>

#include "vm/Machine.h"

namespace ff::api {

/// Finds a book's variables and items by their exact names. The book must outlive it.
class NameLookup {
 public:
  explicit NameLookup(const format::Book& book);

  /// Of a path such as `gold`, `initial(LUCK)` or `party[1].name`.
  std::optional<Value> valueOf(const Machine& game, std::string_view path) const;
  std::optional<Word> countOf(const Machine& game, std::string_view item) const;

 private:
  const format::Variable* variableNamed(std::string_view name) const;

  const format::Book* book_;
  std::unordered_map<std::string_view, std::uint32_t> variableIndexes_;
  std::unordered_map<std::string_view, std::uint32_t> itemSlots_;
};

}  // namespace ff::api
