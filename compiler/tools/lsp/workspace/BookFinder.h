#pragma once

#include "compiler/frontend/syntax/LineParser.h"
#include "compiler/tools/lsp/workspace/Workspace.h"

namespace ff::lsp {

/// Finds the books that a file is part of, among the files beside and above it and those that are
/// open. It remembers what it has read, so it is made anew for each job.
class BookFinder {
 public:
  using Path = std::filesystem::path;

  explicit BookFinder(const Workspace& workspace);

  /// Never empty: a file that nothing uses is a book of its own. The likeliest comes first.
  std::vector<Path> mainFilesOf(const Document& document);

 private:
  void addNeighbours(const Path& file);
  /// The keys of the file and of all that it uses, however indirectly.
  const std::set<Path>& reachOf(const Path& file);
  const std::vector<Path>& filesUsedBy(const Path& file);

  const Workspace& workspace_;
  LineParser parser_;
  std::set<Path> listedFolders_;
  std::set<Path> candidates_;
  std::map<Path, std::set<Path>> reaches_;
  std::map<Path, std::vector<Path>> uses_;
};

/// The file that a `~ use "…"` line of `user` names, if it is there.
std::optional<std::filesystem::path> fileUsedIn(Excerpt line, const Document& user,
                                                LineParser& parser);

}  // namespace ff::lsp
