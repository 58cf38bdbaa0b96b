#pragma once

#include "compiler/driver/FileReader.h"
#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/source/Sources.h"
#include "compiler/frontend/syntax/Ast.h"

namespace ff {

/// Reads a book's main file, which becomes the first of `sources`, and all that it uses. A book
/// with no sections has had an error reported. Throws FileError if the main file cannot be read.
/// An imported book's folder stands for its main file.
ast::Book loadBook(const std::filesystem::path& path, const FileReader& read, Sources& sources,
                   Diagnostics& diagnostics, bool isForPaper = false);

/// As `loadBook`, but in the book language it leaves the bodies of sections empty. `unread` gets
/// the text of each such section, under its index.
ast::Book loadHeadings(const std::filesystem::path& path, const FileReader& read, Sources& sources,
                       Diagnostics& diagnostics, bool isForPaper, std::vector<Excerpt>& unread);

/// Whether a file is sure to be UTF-8, so that the loader need not find out again.
using Utf8Test = std::function<bool(const std::filesystem::path&)>;

/// As `loadBook`, for a book in the book language, but it reads no sections. `stories` gets each
/// file's text from its first heading on, or nothing if the book is too large.
ast::Book loadDeclarations(const std::filesystem::path& path, const FileReader& read,
                           Sources& sources, Diagnostics& diagnostics,
                           std::vector<Excerpt>& stories, const Utf8Test& isUtf8 = {});

}  // namespace ff
