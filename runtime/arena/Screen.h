#pragma once

#include <termios.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace ff {

/// While one exists, the terminal shows a screen of its own and hands over each key as it is typed.
class Screen {
 public:
  /// Whether standard input and output are a terminal that can do this.
  static bool isAvailable();

  Screen();
  ~Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  // The keys that are no character. Ctrl-C, Ctrl-D and the end of the input are all `kQuit`.
  static constexpr int kLeft = 256;
  static constexpr int kRight = 257;
  static constexpr int kQuit = 258;

  /// What is too long or too many for the terminal is cut off.
  static void show(const std::vector<std::string>& lines);
  /// Nothing if the time runs out first.
  static std::optional<int> awaitKey(std::optional<std::chrono::milliseconds> timeout);

 private:
  termios earlier_{};
};

}  // namespace ff
