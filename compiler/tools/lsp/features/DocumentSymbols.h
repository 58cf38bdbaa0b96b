#pragma once

#include "compiler/tools/lsp/workspace/Document.h"

namespace ff::lsp {

/// The protocol's numbers.
enum class SymbolKind : std::uint8_t {
  Section = 3,
  Field = 8,
  Enum = 10,
  Procedure = 12,
  Variable = 13,
  Constant = 14,
  Item = 19,
  Member = 22,
  Record = 23,
  Event = 24,
};

struct DocumentSymbol {
  /// Never empty.
  std::string_view name;
  std::string_view detail;
  SymbolKind kind = SymbolKind::Variable;
  SourceRange nameRange;
  SourceRange extent;
  std::vector<DocumentSymbol> children;
};

/// A file's outline, in order. It views the document's text.
std::vector<DocumentSymbol> symbolsOf(const Document& document);

}  // namespace ff::lsp
