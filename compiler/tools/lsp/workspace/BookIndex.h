#pragma once

#include <span>

#include "compiler/tools/lsp/workspace/Definitions.h"
#include "compiler/tools/lsp/workspace/Workspace.h"

namespace ff::lsp {

/// A name in the source, and what the checker took it for.
struct Mention {
  SourceRange range;
  const Definition* definition = nullptr;

  bool isDeclaration() const { return range == definition->range; }
};

/// Picks the sections that a request needs to have read.
using Focus = std::function<bool(const Document& document, Excerpt section)>;

/// A book's names, as they are at one moment. It checks every declaration, but only the sections in
/// focus: no name in one section depends on the inside of another, so a request about one place in
/// a huge book costs little. Its ranges count through all the book's files.
class BookIndex {
 public:
  /// Each of `drafts` stands in for the file with its key. Throws FileError if the main file cannot
  /// be read.
  BookIndex(const Workspace& workspace, const std::filesystem::path& mainFile, const Focus& focus,
            std::span<const DocumentPtr> drafts = {});
  BookIndex(const BookIndex&) = delete;
  BookIndex& operator=(const BookIndex&) = delete;

  const std::vector<DocumentPtr>& documents() const { return documents_; }
  const model::Book& book() const { return book_; }
  const NameLog& log() const { return log_; }
  const Definitions& definitions() const { return definitions_; }
  /// Those of the sections out of focus may be missing.
  const Diagnostics& diagnostics() const { return diagnostics_; }

  /// By position. Declarations are among them.
  std::span<const Mention> mentions() const { return mentions_; }
  /// Those that start in the range.
  std::span<const Mention> mentionsIn(SourceRange range) const;
  /// The one that holds `offset` or ends there, or null.
  const Mention* mentionAt(std::uint32_t offset) const;

  /// What to add to an offset in the document. Nothing if the book does not have it.
  std::optional<std::uint32_t> startOf(const Document& document) const;
  Location locationOf(SourceRange range) const;
  std::string_view textOf(SourceRange range) const;
  bool isInLibrary(const Definition& definition) const {
    return locationOf(definition.range).document->isLibrary();
  }

 private:
  ast::Book load(const Workspace& workspace, const std::filesystem::path& mainFile,
                 std::span<const DocumentPtr> drafts, std::vector<Excerpt>& stories);
  void addSections(std::span<const Excerpt> stories, const Focus& focus, ast::Book& syntax);
  void listMentions();

  Sources sources_;
  /// One for each of the sources.
  std::vector<DocumentPtr> documents_;
  Diagnostics diagnostics_;
  NameLog log_;
  model::Book book_;
  Definitions definitions_;
  std::vector<Mention> mentions_;
};

}  // namespace ff::lsp
