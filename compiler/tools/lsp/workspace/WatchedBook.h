#pragma once

#include "compiler/driver/LiveBook.h"
#include "compiler/tools/lsp/workspace/Locator.h"
#include "compiler/tools/lsp/workspace/Workspace.h"

namespace ff::lsp {

/// A diagnostic in the client's terms.
struct Problem {
  struct Note {
    std::string uri;
    ClientRange span;
    std::string message;

    bool operator==(const Note&) const = default;
  };

  Code code;
  Severity severity;
  ClientRange span;
  std::string message;
  /// In the offsets of its document.
  std::vector<Fix> fixes;
  std::optional<Note> note;

  bool operator==(const Problem&) const = default;
};

/// By URI.
using Problems = std::map<std::string, std::vector<Problem>>;

/// One book's diagnostics, kept up to date with its buffers and its files.
class WatchedBook {
 public:
  using Path = std::filesystem::path;

  WatchedBook(const Workspace& workspace, Path mainFile)
      : workspace_(workspace), mainFile_(std::move(mainFile)) {}
  WatchedBook(const WatchedBook&) = delete;
  WatchedBook& operator=(const WatchedBook&) = delete;

  /// It ignores the key of a file that it has not read.
  void fileChanged(const Path& key);
  /// A file that it lacks may be there now.
  void filesAppeared();
  /// Whether a file that is not open has changed since it was read, or a missing one may have come.
  bool noticeChangesOnDisk();

  /// False if nothing has changed since the last time.
  bool check(PositionEncoding units);
  const Problems& problems() const { return problems_; }

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  struct ReadFile {
    Path path;
    Stamp stamp;
  };

  static Stamp stampOf(const Path& path);
  void watchMissingFile(const Diagnostic& diagnostic);
  std::optional<std::string> read(const Path& path, std::size_t maxBytes);

  const Workspace& workspace_;
  Path mainFile_;
  std::optional<LiveBook> live_;
  /// Both by key.
  std::map<Path, ReadFile> files_;
  /// The files that were not found, and their folders.
  std::map<Path, Stamp> missing_;
  std::set<Path> changed_;
  bool needsReload_ = true;
  Problems problems_;
};

}  // namespace ff::lsp
