#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <span>
#include <string>

namespace ff {

inline std::string shellWord(std::string_view word) {
  const auto isPlain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || std::string_view("_-./=,").find(byte) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, isPlain)) return std::string(word);
  std::string quoted = "'";
  for (const char byte : word) quoted += byte == '\'' ? "'\\''" : std::string(1, byte);
  return quoted + "'";
}

/// A shell command that plays a book with these answers; `ffvm`'s flags may be appended. It
/// compiles the book first, since an older `.ffb` would play another game.
inline std::string commandToPlay(std::filesystem::path main, bool isDraft,
                                 std::span<const std::string> answers) {
  if (main.string().starts_with('-')) main = "." / main;
  std::string command =
      fmt::format("ffc {}{} && ", shellWord(main.string()), isDraft ? " --draft" : "");
  if (!answers.empty()) {
    command += "printf '%s\\n' ";
    for (const std::string& answer : answers) command += shellWord(answer) + " ";
    command += "| ";
  }
  return command + "ffvm " + shellWord(main.replace_extension(".ffb").string());
}

}  // namespace ff
