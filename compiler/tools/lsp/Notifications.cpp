#include "compiler/tools/lsp/Notifications.h"

#include <nlohmann/json.hpp>

#include "compiler/frontend/source/Limits.h"
#include "compiler/tools/lsp/workspace/Uri.h"

namespace ff::lsp {
namespace {

void replaceText(Document& document, SourceRange range, const std::string& text) {
  if (document.source.text.size() - (range.end - range.begin) + text.size() > kMaxSourceBytes)
    throw ProtocolError(ErrorCode::RequestFailed, "the file is larger than a book can be");
  document.replace(range, text);
}

void noteEdit(Service& service, Document& document, const Json& version) {
  document.version = version.is_number_integer() ? version.get<std::int64_t>() : 0;
  service.edited.insert(document.uri);
  service.makeCurrent(document.uri);
  service.books.fileChanged(document.key);
}

void didOpen(Service& service, const Json& params) {
  const Json& item = params.at("textDocument");
  const std::string& text = stringOf(item.at("text"));
  const Json& language = find(item, "/languageId");
  const bool isScript = language.is_string() && stringOf(language).starts_with("fight");
  Document& document = service.workspace.open(stringOf(item.at("uri")), isScript);
  noteEdit(service, document, find(item, "/version"));
  service.books.filesMoved();
  replaceText(document, {}, text);
}

void didChange(Service& service, const Json& params) {
  const Json& item = params.at("textDocument");
  const std::shared_ptr<Document> document = service.workspace.findOpen(stringOf(item.at("uri")));
  if (!document) throw ProtocolError(ErrorCode::InvalidParams, "the file is not open");
  noteEdit(service, *document, find(item, "/version"));
  for (const Json& change : params.at("contentChanges")) {
    const Json& range = find(change, "/range");
    replaceText(*document,
                range.is_null() ? document->range() : rangeOf(range, service.locatorFor(*document)),
                stringOf(change.at("text")));
  }
}

void didClose(Service& service, const Json& params) {
  const std::string& uri = stringOf(params.at("textDocument").at("uri"));
  if (const DocumentPtr document = service.workspace.findOpen(uri))
    service.books.fileChanged(document->key);
  service.workspace.close(uri);
  service.books.filesMoved();
}

void didSave(Service& service, const Json& /*params*/) { service.books.filesMoved(); }

void didChangeWatchedFiles(Service& service, const Json& params) {
  service.books.filesMoved();
  for (const Json& change : params.at("changes")) {
    const std::optional<std::filesystem::path> path = pathOfUri(stringOf(change.at("uri")));
    if (path && !service.workspace.opened().contains(keyOf(*path)))
      service.books.fileChanged(keyOf(*path));
  }
}

void didChangeWorkspaceFolders(Service& service, const Json& params) {
  service.books.filesMoved();
  for (const Json& folder : params.at("event").at("removed")) {
    if (const auto path = pathOfUri(stringOf(folder.at("uri"))))
      service.workspace.folders.erase(*path);
  }
  for (const Json& folder : params.at("event").at("added")) {
    if (const auto path = pathOfUri(stringOf(folder.at("uri"))))
      service.workspace.folders.insert(*path);
  }
}

}  // namespace

void handleNotification(Service& service, std::string_view method, const Json& params) {
  static const std::map<std::string_view, void (*)(Service&, const Json&)> kHandlers = {
      {"textDocument/didOpen", didOpen},
      {"textDocument/didChange", didChange},
      {"textDocument/didClose", didClose},
      {"textDocument/didSave", didSave},
      {"workspace/didChangeWatchedFiles", didChangeWatchedFiles},
      {"workspace/didChangeWorkspaceFolders", didChangeWorkspaceFolders},
  };
  if (const auto handler = kHandlers.find(method); handler != kHandlers.end())
    handler->second(service, params);
}

}  // namespace ff::lsp
