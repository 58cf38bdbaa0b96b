#include "compiler/tools/lsp/SymbolRequests.h"

#include <nlohmann/json.hpp>

#include "compiler/tools/lsp/features/DocumentSymbols.h"
#include "compiler/tools/lsp/workspace/BookIndex.h"
#include "runtime/support/Unicode.h"

namespace ff::lsp {
namespace {

using SymbolVisitor = std::function<void(const DocumentSymbol& symbol, std::string_view container)>;

void visitAll(const std::vector<DocumentSymbol>& symbols, const SymbolVisitor& visit,
              std::string_view container = "") {
  for (const DocumentSymbol& symbol : symbols) {
    visit(symbol, container);
    visitAll(symbol.children, visit, symbol.name);
  }
}

int kindOfSymbol(const DocumentSymbol& symbol, const KnownKinds& kinds) {
  return kinds.nearest(static_cast<int>(symbol.kind), static_cast<int>(SymbolKind::Variable));
}

Json nested(const std::vector<DocumentSymbol>& symbols, const KnownKinds& kinds, Locator& locator) {
  Json list = Json::array();
  for (const DocumentSymbol& symbol : symbols) {
    Json& json = list.emplace_back();
    json["name"] = symbol.name;
    json["kind"] = kindOfSymbol(symbol, kinds);
    json["selectionRange"] = toJson(locator.spanOf(symbol.nameRange));
    json["range"] = toJson(locator.spanOf(symbol.extent));
    if (!symbol.detail.empty()) json["detail"] = symbol.detail;
    if (!symbol.children.empty()) json["children"] = nested(symbol.children, kinds, locator);
  }
  return list;
}

bool hasLettersOf(std::string_view query, std::string_view name) {
  const std::string folded = unicode::folded(name);
  for (std::size_t at = 0; !query.empty();) {
    const std::string_view letter = query.substr(0, unicode::first(query).size);
    at = folded.find(letter, at);
    if (at == std::string::npos) return false;
    at += letter.size();
    query.remove_prefix(letter.size());
  }
  return true;
}

/// `query` is folded.
void addFlat(const Service& service, const Document& document, std::string_view query,
             const KnownKinds& kinds, Json& list) {
  Locator locator = service.locatorFor(document);
  visitAll(symbolsOf(document), [&](const DocumentSymbol& symbol, std::string_view container) {
    const bool titleFits = symbol.kind == SymbolKind::Section && hasLettersOf(query, symbol.detail);
    if (!titleFits && !hasLettersOf(query, symbol.name)) return;
    Json& json = list.emplace_back();
    json["name"] = symbol.name;
    json["kind"] = kindOfSymbol(symbol, kinds);
    json["location"]["uri"] = document.uri;
    json["location"]["range"] = toJson(locator.spanOf(symbol.extent));
    if (!container.empty()) json["containerName"] = container;
  });
}

}  // namespace

Json documentSymbols(const Service& service, const Document& document) {
  Locator locator = service.locatorFor(document);
  const KnownKinds& kinds = service.client.documentSymbolKinds;
  if (service.client.nestsSymbols) return nested(symbolsOf(document), kinds, locator);
  Json list = Json::array();
  addFlat(service, document, "", kinds, list);
  return list;
}

Json foldingRanges(const Service& service, const Document& document) {
  Locator locator = service.locatorFor(document);
  Json list = Json::array();
  visitAll(symbolsOf(document), [&](const DocumentSymbol& symbol, std::string_view /*container*/) {
    const auto [start, end] = locator.spanOf(symbol.extent);
    if (start.line < end.line) list.push_back({{"startLine", start.line}, {"endLine", end.line}});
  });
  return list;
}

Json workspaceSymbols(Service& service, std::string_view query) {
  const auto noSection = [](const Document& /*document*/, Excerpt /*section*/) { return false; };
  Json list = Json::array();
  std::set<std::filesystem::path> seen;
  for (const std::filesystem::path& mainFile : service.books.mainFiles()) {
    const BookIndex index(service.workspace, mainFile, noSection);
    for (const DocumentPtr& document : index.documents()) {
      if (!document->isLibrary() && !document->isScript() && seen.insert(document->key).second)
        addFlat(service, *document, unicode::folded(query), service.client.workspaceSymbolKinds,
                list);
    }
  }
  return list;
}

}  // namespace ff::lsp
