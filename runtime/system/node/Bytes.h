#pragma once

#include <emscripten/val.h>

#include <string_view>

namespace ff {

/// A copy for JavaScript, which stays good when the program's memory grows.
inline emscripten::val uint8ArrayOf(std::string_view bytes) {
  const emscripten::val view(emscripten::typed_memory_view(bytes.size(), bytes.data()));
  return emscripten::val::global("Uint8Array").new_(view);
}

}  // namespace ff
