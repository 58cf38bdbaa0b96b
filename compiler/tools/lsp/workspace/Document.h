#pragma once

#include <memory>
#include <optional>

#include "compiler/frontend/source/Sources.h"

namespace ff::lsp {

/// One source file, as the writer sees it. Its offsets count from its own start.
struct Document {
  /// Its text has a BOM only if the client has sent one, and so counts it.
  SourceFile source;
  /// Empty for a file that is built into `ffc`.
  std::string uri;
  /// The same for every spelling of its path.
  std::filesystem::path key;
  /// Set only while the client has it open.
  std::optional<std::int64_t> version;

  Excerpt whole() const { return source.whole(); }
  SourceRange range() const { return whole().range(); }
  std::string_view textOf(SourceRange part) const {
    return whole().text.substr(part.begin, part.end - part.begin);
  }

  bool isScript() const;
  bool isLibrary() const { return !source.library.empty(); }

  /// Looks only at the new text for line ends.
  void replace(SourceRange part, std::string_view text);
  /// `text`, whose lines end in LF, with the line ends that this file has.
  std::string withOwnLineEnds(std::string_view text) const;
};

using DocumentPtr = std::shared_ptr<const Document>;

struct Location {
  DocumentPtr document;
  SourceRange range;

  /// As in "caves.ff, line 12".
  std::string describe() const;
};

/// A replacement within one document, in that document's offsets.
struct Edit {
  SourceRange range;
  std::string text;
};

/// What to give the compiler for a document's text. It drops one BOM, so a text that starts with
/// one gets another, and offsets mean the same to both.
std::string bytesForCompiler(std::string_view text);

}  // namespace ff::lsp
