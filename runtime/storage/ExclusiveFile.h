#pragma once

#include <filesystem>
#include <string_view>

#include "runtime/system/Descriptor.h"

namespace ff {

/// A file that one player writes, and no other can for as long as this lives. The lock is on the
/// file itself, so it holds under every name and leaves nothing behind. A stream is not locked.
/// Functions throw `FileError`.
class ExclusiveFile {
 public:
  /// Changes nothing yet.
  explicit ExclusiveFile(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }

  void replace(std::string_view bytes);
  /// Adds all of the bytes or none, to what `replace` wrote.
  void append(std::string_view bytes) const;

 private:
  void lockIfPresent();
  bool isLocked() const;
  [[noreturn]] void refuseToShare() const;

  std::filesystem::path path_;
  bool isStream_;
  Descriptor locked_;
};

}  // namespace ff
