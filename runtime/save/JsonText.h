#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "vm/Limits.h"

// Saves are written as text, piece by piece, so that a piece that has not changed costs only a
// copy. They are read through functions that take a value of any shape, and so never throw.
namespace ff::save {

using Json = nlohmann::json;

/// The destructor of an array or object that is not empty allocates, and so ends the program if
/// memory has run out. This frees one without allocating.
struct JsonDeleter {
  void operator()(Json* root) const;
};

/// Owns a tree. Code that the C API runs must not copy an array or an object out of it.
using JsonDocument = std::unique_ptr<Json, JsonDeleter>;

/// Never null. Its value is discarded unless the text is JSON, and small and shallow enough to hold
/// as a tree.
JsonDocument parse(std::string_view text);
std::string dump(const Json& value);

/// Null if there is none.
const Json& field(const Json& object, std::string_view name);
/// These are empty for a value of another kind.
std::string_view textOf(const Json& value);
std::span<const Json> elementsOf(const Json& value);
const Json::object_t& fieldsOf(const Json& value);

template <typename Integer>
std::optional<Integer> integerOf(const Json& value) {
  const auto narrowed = [](auto wide) {
    return std::in_range<Integer>(wide) ? std::optional(static_cast<Integer>(wide)) : std::nullopt;
  };
  if (value.is_number_unsigned()) return narrowed(value.get<std::uint64_t>());
  return value.is_number_integer() ? narrowed(value.get<std::int64_t>()) : std::nullopt;
}

std::string quote(std::string_view text);

/// Builds an object or an array from values that are JSON already.
class JsonBuilder {
 public:
  JsonBuilder& add(std::string_view value);
  JsonBuilder& add(std::string_view name, std::string_view value);

  /// Without brackets.
  const std::string& items() const { return items_; }
  std::string object() const { return '{' + items_ + '}'; }
  std::string array() const { return '[' + items_ + ']'; }

 private:
  std::string items_;
};

/// Sixteen digits. JSON's numbers cannot be trusted with 64 bits.
std::string hexOf(std::uint64_t number);

/// One JSON text, in which a run of equal words is a word and a count: "7 0*12 3".
std::string writeWords(std::span<const Word> words);
std::optional<std::vector<Word>> readWords(const Json& value, std::size_t most);

}  // namespace ff::save
