#pragma once

#include <optional>
#include <string>

namespace ff {

/// Reads a line from the terminal, with editing and history. Nothing at the end of the input.
std::optional<std::string> editLine(const std::string& prompt);

}  // namespace ff
