#pragma once

#include "compiler/tools/lsp/workspace/OpenBooks.h"

namespace ff::lsp {

/// The protocol's numbers for the kinds of symbol or of suggestion that a client knows.
struct KnownKinds {
  /// Empty if it named none, and so knows those of the protocol's first version.
  std::set<int> named;

  /// `wanted`, or else the kind that variables have, or else any that the client knows.
  int nearest(int wanted, int variable) const;
};

/// What the client has said that it can do.
struct ClientCapabilities {
  PositionEncoding units = PositionEncoding::Utf16;
  bool nestsSymbols = false;
  bool showsMarkdown = false;
  bool preparesRenames = false;
  bool watchesFiles = false;
  bool takesCodeActions = false;
  bool knowsQuickFixKind = false;
  bool takesPreferredActions = false;
  bool takesRelatedInformation = false;
  bool knowsUnnecessaryTag = false;
  KnownKinds suggestionKinds;
  KnownKinds documentSymbolKinds;
  KnownKinds workspaceSymbolKinds;
  /// By bit, in the order of the legend.
  unsigned tokenTypes = 0;
  unsigned tokenModifiers = 0;
};

/// All that requests and notifications work on.
struct Service {
  Workspace workspace;
  OpenBooks books{workspace};
  ClientCapabilities client;
  /// The URIs that await diagnostics, even if those are the same as before.
  std::set<std::string> edited;

  /// Makes the books read this buffer, of those that its file has.
  void makeCurrent(const std::string& uri);

  Locator locatorFor(const Document& document) const { return {document.source, client.units}; }
};

}  // namespace ff::lsp
