#pragma once

#include <chrono>
#include <cstdio>
#include <optional>
#include <string_view>

namespace ff {

/// One line that says how far a long job has got. It appears only on a terminal, and is gone once
/// this object is. For one thread at a time.
class Progress {
 public:
  explicit Progress(std::FILE* stream = stderr);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Whether `show` would draw now, for a caller whose text takes time to make.
  bool isDue() const;
  /// Does nothing if the last drawing, or the start, was only a moment ago. A fraction from 0 to 1
  /// adds a bar.
  void show(std::string_view text, std::optional<double> fraction = std::nullopt);

 private:
  using Clock = std::chrono::steady_clock;

  std::FILE* stream_;
  bool isWanted_;
  bool isDrawn_ = false;
  Clock::time_point lastDrawn_ = Clock::now();
};

}  // namespace ff
