#pragma once

#include "compiler/driver/Library.h"
#include "compiler/lsp/workspace/OpenBooks.h"

namespace ff::lsp {

/// What the client has said that it can do.
struct Abilities {
  Units units = Units::Utf16;
  bool nestsSymbols = false;
  bool showsMarkdown = false;
  bool preparesRenames = false;
  bool watchesFiles = false;
};

/// All that requests and notifications work on.
struct Service {
  Workspace workspace;
  OpenBooks books{workspace};
  LibraryIndex libraries;
  Abilities client;
  /// The URIs that await diagnostics, even if those are the same as before.
  std::set<std::string> edited;

  Locator locatorFor(const Document& document) const { return {document.source, client.units}; }
};

}  // namespace ff::lsp
