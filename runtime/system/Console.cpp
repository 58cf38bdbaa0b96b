#include "runtime/system/Console.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <charconv>
#include <csignal>
#include <cstdlib>
#include <tuple>

#include "runtime/support/Unicode.h"
#include "runtime/system/Files.h"

namespace ff {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string_view escapeCodeOf(Style style) {
  switch (style) {
    case Style::Plain: break;
    case Style::Bold: return "1";
    case Style::Dim: return "2";
    case Style::Italic: return "3";
    case Style::BoldItalic: return "1;3";
    case Style::Red: return "1;31";
    case Style::Green: return "1;32";
    case Style::Yellow: return "1;33";
    case Style::Cyan: return "1;36";
  }
  return "";
}

constexpr const char* kOutputFailed = "cannot write the output";

}  // namespace

int runProgram(std::string_view name, const std::function<ExitCode()>& body) {
  // A limit on the size of files is then a failed write, as a full disk is.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  try {
    const ExitCode code = body();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw FileError(kOutputFailed);
    return static_cast<int>(code);
  } catch (const std::exception& error) {
    std::ignore = std::fflush(stdout);
    print(stderr, fmt::format("{}: {}\n", name, unicode::printable(error.what())));
    return static_cast<int>(ExitCode::CannotRun);
  }
}

bool isTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

int widthOf(std::FILE* stream) {
  winsize size{};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0) return size.ws_col;
  const std::string_view columns = environment("COLUMNS");
  std::uint16_t width = 0;
  std::from_chars(columns.data(), columns.data() + columns.size(), width);
  return width;
}

void print(std::FILE* stream, std::string_view text) {
  const bool isWritten = std::fwrite(text.data(), 1, text.size(), stream) == text.size();
  if (!isWritten && stream != stderr) throw FileError(kOutputFailed);
}

Painter::Painter(std::FILE* stream)
    : usesColour_(isTerminal(stream) && environment("NO_COLOR").empty() &&
                  environment("TERM") != "dumb") {}

std::string Painter::operator()(Style style, std::string_view text) const {
  if (!usesColour_ || style == Style::Plain || text.empty()) return unicode::printable(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", escapeCodeOf(style), unicode::printable(text));
}

}  // namespace ff
