#pragma once

#include <memory>

#include "compiler/driver/Compilation.h"

namespace ff {

/// A book that stays in memory while it is edited. Its sources and diagnostics are always those
/// that a fresh Compilation would have, but most edits cost far less than one.
class LiveBook {
 public:
  /// Every file is read through `options.read`, now and later. Throws FileError if the main file
  /// cannot be read.
  explicit LiveBook(std::filesystem::path path, CompileOptions options = {});
  LiveBook(LiveBook&& other) noexcept;
  LiveBook& operator=(LiveBook&& other) noexcept;
  ~LiveBook();

  /// Reads the file again, and works out what has changed in it. This is quick only if `file` is
  /// spelled as in `sources()`; any other path has the effect of `reload`.
  void fileChanged(const std::filesystem::path& file);
  /// Reads every file again, as is needed when one was created, deleted or renamed.
  ///
  /// Both throw FileError if the main file cannot be read, which leaves the book out of date.
  /// They end the life of all that `sources()` and `diagnostics()` have returned.
  void reload();

  const Sources& sources() const;
  /// In order of position.
  const Diagnostics& diagnostics() const;

 private:
  class State;

  std::filesystem::path path_;
  CompileOptions options_;
  std::unique_ptr<State> state_;
};

}  // namespace ff
