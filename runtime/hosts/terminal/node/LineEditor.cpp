#include "runtime/hosts/terminal/LineEditor.h"

#include <cstdio>

#include "runtime/system/node/Launcher.h"

namespace ff {

std::optional<std::string> editLine(const std::string& prompt) {
  static_cast<void>(std::fflush(stdout));
  const auto line = launcher().call<emscripten::val>("editLine", prompt);
  return line.isString() ? std::optional(line.as<std::string>()) : std::nullopt;
}

}  // namespace ff
