#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runtime/game/View.h"

namespace ff {

/// Keeps files up to date as a game goes on. A full disk must not end a game, so the reader is told
/// once, and the file is tried again each time.
class Keeper {
 public:
  enum class Need : std::uint8_t { AskedFor, Courtesy };

  explicit Keeper(View& view) : view_(view) {}

  /// `write` throws `FileError`.
  void add(Need need, std::function<void()> write) { files_.push_back({need, std::move(write)}); }

  /// Throws `FileError` if a file that was asked for fails the first time, when nothing is lost.
  void update();
  /// Whether all that were asked for are.
  bool isUpToDate() const;

 private:
  struct File {
    Need need = Need::Courtesy;
    std::function<void()> write;
    bool isFailing = false;
  };

  View& view_;
  std::vector<File> files_;
  bool isFirstUpdate_ = true;
};

}  // namespace ff
