#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>
#include <string_view>

namespace ff {

enum class ExitCode : std::uint8_t { Done = 0, InputHasErrors = 1, CannotRun = 2 };

/// Runs a program's body. An exception, or output that could not be written, becomes one line on
/// standard error and `CannotRun`.
int runProgram(std::string_view name, const std::function<ExitCode()>& body);

bool isTerminal(std::FILE* stream);
/// A terminal's width, or else $COLUMNS, or else 0 for no limit.
int widthOf(std::FILE* stream);
void print(std::FILE* stream, std::string_view text);

enum class Style : std::uint8_t { Plain, Bold, Dim, Italic, BoldItalic, Red, Green, Yellow, Cyan };

/// Turns text from anywhere into what is safe to print, in colour if that is wanted.
class Painter {
 public:
  Painter() = default;
  /// Colours only for a terminal, and never under NO_COLOR.
  explicit Painter(std::FILE* stream);

  std::string operator()(Style style, std::string_view text) const;

 private:
  bool usesColour_ = false;
};

}  // namespace ff
