#pragma once

#include <optional>
#include <string>

namespace ff {

/// Reads a line, with editing and history on a terminal. From a pipe it echoes the line, so that
/// the output still reads as a game. Nothing when the input has ended.
std::optional<std::string> readLine(const std::string& prompt);

}  // namespace ff
