#include "compiler/tools/lsp/Handshake.h"

#include <nlohmann/json.hpp>

#include "compiler/tools/lsp/features/Highlight.h"
#include "compiler/tools/lsp/workspace/Uri.h"

namespace ff::lsp {
namespace {

/// In the order of `PositionEncoding`.
constexpr auto kEncodings = std::to_array<std::string_view>({"utf-8", "utf-16", "utf-32"});

/// The client lists them as it prefers them.
PositionEncoding unitsFrom(const Json& offered) {
  for (const Json& name : offered) {
    const auto known = std::ranges::find(kEncodings, name.is_string() ? stringOf(name) : "");
    if (known != kEncodings.end()) return static_cast<PositionEncoding>(known - kEncodings.begin());
  }
  return PositionEncoding::Utf16;
}

KnownKinds kindsFrom(const Json& offered) {
  KnownKinds kinds;
  for (const Json& kind : offered) {
    if (kind.is_number_integer()) kinds.named.insert(kind.get<int>());
  }
  return kinds;
}

/// One bit for each of `names` that is offered. A client that has no list takes the legend as it
/// is.
unsigned maskFrom(const Json& offered, std::span<const char* const> names) {
  unsigned mask = 0;
  for (std::size_t bit = 0; bit < names.size(); ++bit) {
    if (offered.empty() || lists(offered, names[bit])) mask |= 1U << bit;
  }
  return mask;
}

Json capabilitiesFor(const ClientCapabilities& client) {
  Json capabilities = Json::parse(R"({
    "textDocumentSync": {"openClose": true, "change": 2, "save": {"includeText": false}},
    "completionProvider": {"triggerCharacters": [".", " ", "{", "[", "\""]},
    "hoverProvider": true,
    "definitionProvider": true,
    "referencesProvider": true,
    "documentHighlightProvider": true,
    "renameProvider": true,
    "documentSymbolProvider": true,
    "workspaceSymbolProvider": true,
    "foldingRangeProvider": true,
    "documentFormattingProvider": true,
    "semanticTokensProvider": {"full": true, "range": true},
    "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}}
  })");
  if (client.takesCodeActions) capabilities["codeActionProvider"]["codeActionKinds"] = {"quickfix"};
  if (client.preparesRenames) capabilities["renameProvider"] = {{"prepareProvider", true}};
  capabilities["positionEncoding"] = kEncodings.at(static_cast<std::size_t>(client.units));
  capabilities["semanticTokensProvider"]["legend"] = {{"tokenTypes", kHighlightNames},
                                                      {"tokenModifiers", kModifierNames}};
  return capabilities;
}

}  // namespace

Json initialize(Service& service, const Json& params) {
  const auto ability = [&](std::string_view path) -> const Json& {
    return find(params.at("capabilities"), path);
  };
  const Json& actions = ability("/textDocument/codeAction/codeActionLiteralSupport");
  service.client = {
      .units = unitsFrom(ability("/general/positionEncodings")),
      .nestsSymbols =
          ability("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") == true,
      .showsMarkdown = lists(ability("/textDocument/hover/contentFormat"), "markdown"),
      .preparesRenames = ability("/textDocument/rename/prepareSupport") == true,
      .watchesFiles = ability("/workspace/didChangeWatchedFiles/dynamicRegistration") == true,
      .takesCodeActions = actions.is_object(),
      .knowsQuickFixKind = lists(find(actions, "/codeActionKind/valueSet"), "quickfix"),
      .takesPreferredActions = ability("/textDocument/codeAction/isPreferredSupport") == true,
      .takesRelatedInformation =
          ability("/textDocument/publishDiagnostics/relatedInformation") == true,
      .knowsUnnecessaryTag =
          kindsFrom(ability("/textDocument/publishDiagnostics/tagSupport/valueSet"))
              .named.contains(kUnnecessaryTag),
      .suggestionKinds = kindsFrom(ability("/textDocument/completion/completionItemKind/valueSet")),
      .documentSymbolKinds = kindsFrom(ability("/textDocument/documentSymbol/symbolKind/valueSet")),
      .workspaceSymbolKinds = kindsFrom(ability("/workspace/symbol/symbolKind/valueSet")),
      .tokenTypes = maskFrom(ability("/textDocument/semanticTokens/tokenTypes"), kHighlightNames),
      .tokenModifiers =
          maskFrom(ability("/textDocument/semanticTokens/tokenModifiers"), kModifierNames)};

  const auto addFolder = [&](const Json& uri) {
    if (const auto path = uri.is_string() ? pathOfUri(stringOf(uri)) : std::nullopt)
      service.workspace.folders.insert(*path);
  };
  addFolder(find(params, "/rootUri"));
  for (const Json& folder : find(params, "/workspaceFolders")) addFolder(find(folder, "/uri"));

  return {{"capabilities", capabilitiesFor(service.client)},
          {"serverInfo", {{"name", "ffc"}, {"version", FF_VERSION}}}};
}

std::string requestToWatchFiles() {
  return messageToClient("client/registerCapability", Json::parse(R"({"registrations": [{
    "id": "files",
    "method": "workspace/didChangeWatchedFiles",
    "registerOptions": {"watchers": [{"globPattern": "**/*.{ff,fight,png,jpg,jpeg,gif,webp,svg}"}]}
  }]})"),
                         "watch");
}

}  // namespace ff::lsp
