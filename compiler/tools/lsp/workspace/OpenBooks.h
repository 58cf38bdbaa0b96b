#pragma once

#include "compiler/tools/lsp/workspace/WatchedBook.h"

namespace ff::lsp {

/// The books that the open files belong to. Being told of a change costs almost nothing: the work
/// waits until an answer is needed.
class OpenBooks {
 public:
  using Path = std::filesystem::path;

  explicit OpenBooks(const Workspace& workspace) : workspace_(workspace) {}

  /// A file's text is new, in its buffer or on the disk.
  void fileChanged(const Path& key);
  /// Files were opened, closed, saved, created or deleted.
  void filesMoved();

  Path mainFileOf(const Document& document);
  /// The main file of each book.
  std::vector<Path> mainFiles();

  /// Checks the books that have changed. A file with no problems has no entry.
  const Problems& problems(PositionEncoding units);

 private:
  struct OpenFile {
    Path mainFile;
    std::string useLines;
  };

  void applyChanges();
  void assignBooks();

  const Workspace& workspace_;
  /// By main file.
  std::map<Path, WatchedBook> books_;
  /// By key.
  std::map<Path, OpenFile> openFiles_;
  std::set<Path> edited_;
  bool needsAssigning_ = false;
  bool hasLostBooks_ = false;
  Problems problems_;
};

}  // namespace ff::lsp
