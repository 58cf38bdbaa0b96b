#pragma once

#include <map>
#include <set>

#include "compiler/driver/Loader.h"
#include "compiler/tools/lsp/workspace/Document.h"

namespace ff::lsp {

/// The files that the client has open, in front of those on the disk.
class Workspace {
 public:
  using Path = std::filesystem::path;

  /// `libraryFolder` is as for a Server.
  Workspace(FileReader read, Path libraryFolder)
      : read_(std::move(read)), libraryFolder_(std::move(libraryFolder)) {}

  /// The client's folders, which bound the search for a file's book.
  std::set<Path> folders;

  /// `isScript` settles the language of a buffer that has no file yet. It starts out empty.
  Document& open(const std::string& uri, bool isScript);
  void close(const std::string& uri);
  /// Null if it is not open.
  std::shared_ptr<Document> findOpen(const std::string& uri) const;
  /// By key. A file that is open under several URIs has a buffer for each, and this is the current
  /// one, which all reading sees.
  const std::map<Path, std::shared_ptr<Document>>& opened() const { return opened_; }
  /// All the buffers of a file.
  std::vector<DocumentPtr> buffersOf(const Path& key) const;
  /// False if the buffer was the current one already, or is not open.
  bool makeCurrent(const std::string& uri);

  /// These two throw FileError.
  DocumentPtr load(const Path& path) const;
  DocumentPtr loadUri(const std::string& uri) const;
  /// A FileReader.
  std::optional<std::string> read(const Path& path, std::size_t maxBytes) const;

  /// The client's spelling, if it has the file open.
  std::string uriOf(const Path& path) const;
  /// For a file that is built into `ffc`, this writes a copy. Nothing if that cannot be done.
  std::optional<std::string> uriOf(const Document& document) const;

 private:
  Document describe(const Path& path) const;

  FileReader read_;
  Path libraryFolder_;
  std::map<Path, std::shared_ptr<Document>> opened_;
  /// By URI.
  std::map<std::string, std::shared_ptr<Document>> buffers_;
};

/// The `Document::key` of a file.
std::filesystem::path keyOf(const std::filesystem::path& path);

/// A document for a module or a stock script.
DocumentPtr builtInDocument(const std::filesystem::path& fileName, std::string_view text);

}  // namespace ff::lsp
