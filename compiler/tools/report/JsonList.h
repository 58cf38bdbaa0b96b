#pragma once

#include <nlohmann/json.hpp>
#include <utility>

#include "runtime/support/JsonControls.h"
#include "runtime/system/Console.h"

namespace ff {

using Json = nlohmann::ordered_json;

/// On one line. A file's name need not be UTF-8, so bad bytes are replaced.
inline std::string toText(const Json& json) {
  return withControlsEscaped(json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

/// Prints a JSON array one element a line, so that a long one is never held in memory.
class JsonList {
 public:
  /// `opening` is the part of the document that stands before the array.
  JsonList(std::FILE* stream, const std::string& opening) : stream_(stream) {
    print(stream_, opening + "[");
  }

  void add(const Json& element) { addText(toText(element)); }

  void addText(const std::string& element) {
    print(stream_, (std::exchange(isEmpty_, false) ? "\n" : ",\n") + element);
  }

  void finish(const std::string& closing) {
    print(stream_, (isEmpty_ ? "]" : "\n]") + closing + "\n");
  }

 private:
  std::FILE* stream_;
  bool isEmpty_ = true;
};

}  // namespace ff
