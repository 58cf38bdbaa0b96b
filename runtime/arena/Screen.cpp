#include "runtime/arena/Screen.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>

#include "runtime/system/Console.h"

namespace ff {
namespace {

using namespace std::chrono_literals;

// The terminal's alternate screen, with no cursor and no wrapping; and back again.
constexpr const char* kEnter = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr const char* kLeave = "\x1b[?7h\x1b[?25h\x1b[?1049l";
constexpr int kEscape = 0x1b;
constexpr int kControlC = 3;
constexpr int kControlD = 4;

std::optional<int> readByte(std::optional<std::chrono::milliseconds> timeout) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (poll(&input, 1, timeout ? static_cast<int>(timeout->count()) : -1) <= 0) return std::nullopt;
  unsigned char byte = 0;
  return read(STDIN_FILENO, &byte, 1) == 1 ? byte : kControlD;
}

}  // namespace

bool Screen::isAvailable() {
  const char* kind = std::getenv("TERM");
  return isTerminal(stdin) && isTerminal(stdout) && kind != nullptr &&
         std::string_view(kind) != "dumb";
}

Screen::Screen() {
  tcgetattr(STDIN_FILENO, &earlier_);
  termios raw = earlier_;
  // Ctrl-C comes as a key, so that the terminal is put back before the program ends.
  raw.c_lflag &= ~tcflag_t{ICANON | ECHO | ISIG};
  raw.c_cc[VMIN] = 1;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  static_cast<void>(std::fputs(kEnter, stdout));
}

Screen::~Screen() {
  static_cast<void>(std::fputs(kLeave, stdout));
  tcsetattr(STDIN_FILENO, TCSAFLUSH, &earlier_);
}

void Screen::show(const std::vector<std::string>& lines) {
  winsize size{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
  const std::size_t rows = size.ws_row > 0 ? size.ws_row : lines.size();
  std::string frame;
  for (std::size_t row = 0; row < std::min(rows, lines.size()); ++row)
    frame += fmt::format("\x1b[{};1H\x1b[K{}", row + 1, lines[row]);
  print(stdout, frame);
  static_cast<void>(std::fflush(stdout));
}

std::optional<int> Screen::awaitKey(std::optional<std::chrono::milliseconds> timeout) {
  const std::optional<int> byte = readByte(timeout);
  if (byte == kControlC || byte == kControlD) return kQuit;
  if (byte != kEscape) return byte;
  // An arrow is Escape and two more bytes, which come at once.
  if (!readByte(50ms)) return kQuit;
  const std::optional<int> letter = readByte(50ms);
  if (letter == 'C') return kRight;
  return letter == 'D' ? kLeft : kEscape;
}

}  // namespace ff
