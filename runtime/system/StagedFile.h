#pragma once

#include <filesystem>
#include <string_view>

#include "runtime/system/DeferredSignals.h"
#include "runtime/system/Descriptor.h"

namespace ff {

/// A file's new bytes, on the disk beside it under a temporary name. The file changes only at a
/// commit, and then whole. Functions throw `FileError`.
class StagedFile {
 public:
  /// Follows links, and keeps an earlier file's owner and permissions. Refuses a read-only file.
  StagedFile(std::filesystem::path path, std::string_view bytes);
  ~StagedFile();
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;

  void commit() const;
  /// False if there is a file of that name.
  bool commitIfAbsent() const;

  /// Open for writing, at its end.
  Descriptor& descriptor() { return descriptor_; }

 private:
  void flushFolder() const;

  DeferredSignals deferred_;
  std::filesystem::path path_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  Descriptor descriptor_;
};

}  // namespace ff
