#include "compiler/tools/lsp/Requests.h"

#include <nlohmann/json.hpp>

#include "compiler/tools/lsp/SymbolRequests.h"
#include "compiler/tools/lsp/features/Completion.h"
#include "compiler/tools/lsp/features/Formatting.h"
#include "compiler/tools/lsp/features/Highlight.h"
#include "compiler/tools/lsp/features/Hover.h"
#include "compiler/tools/lsp/features/Navigation.h"
#include "compiler/tools/lsp/features/QuickFixes.h"
#include "compiler/tools/lsp/features/Rename.h"
#include "runtime/support/Unicode.h"

namespace ff::lsp {
namespace {

/// A request about one file.
class FileRequest {
 public:
  FileRequest(Service& service, const Json& params)
      : service_(service),
        params_(params),
        document_(service.workspace.loadUri(stringOf(params.at("textDocument").at("uri")))),
        locator_(service.locatorFor(*document_)) {
    service.makeCurrent(document_->uri);
  }

  Json completion() {
    const Json& trigger = find(params_, "/context/triggerCharacter");
    const auto [typed, suggestions] =
        complete(query(), offset(), trigger.is_string() ? stringOf(trigger) : "");
    const Json range = rangeToJson(typed);
    Json items = Json::array();
    for (const auto& [text, kind, detail, likelihood] : suggestions) {
      Json& item = items.emplace_back();
      item["label"] = unicode::trimEnd(text);
      item["kind"] = service_.client.suggestionKinds.nearest(
          static_cast<int>(kind), static_cast<int>(SuggestionKind::Variable));
      if (!detail.empty()) item["detail"] = detail;
      item["sortText"] = fmt::format("{}{}", static_cast<int>(likelihood), text);
      item["textEdit"]["range"] = range;
      item["textEdit"]["newText"] = text;
    }
    Json list = {{"isIncomplete", false}};
    list["items"] = std::move(items);
    return list;
  }

  Json hover() {
    const std::optional<Hover> hover = hoverAt(query(), offset());
    if (!hover) return nullptr;
    const bool isMarkdown = service_.client.showsMarkdown;
    return {{"range", rangeToJson(hover->range)},
            {"contents",
             {{"kind", isMarkdown ? "markdown" : "plaintext"},
              {"value", isMarkdown ? hover->asMarkdown() : hover->asPlainText()}}}};
  }

  Json definition() {
    const std::optional<Location> location = findDefinition(query(), offset());
    return location ? locationOf(*location) : Json();
  }

  Json references() {
    const bool withDeclaration = find(params_, "/context/includeDeclaration") == true;
    Json locations = Json::array();
    for (const auto& [location, isDeclaration] : findReferences(query(), offset())) {
      if (isDeclaration && !withDeclaration) continue;
      if (Json json = locationOf(location); !json.is_null()) locations.push_back(std::move(json));
    }
    return locations;
  }

  Json documentHighlight() {
    Json highlights = Json::array();
    for (const auto& [location, isDeclaration] : findReferences(query(), offset())) {
      if (location.document->key == document_->key)
        highlights.push_back({{"range", rangeToJson(location.range)}});
    }
    return highlights;
  }

  Json prepareRename() {
    const std::optional<SourceRange> name = findRenamable(query(), offset());
    if (!name) return nullptr;
    return {{"range", rangeToJson(*name)}, {"placeholder", document_->textOf(*name)}};
  }

  Json rename() {
    const std::string name(unicode::trim(stringOf(params_.at("newName"))));
    Json changes = Json::object();
    std::set<DocumentPtr> documents;
    for (const Location& location : planRename(query(), offset(), name)) {
      changes[location.document->uri].push_back({{"range", spanOf(location)}, {"newText", name}});
      documents.insert(location.document);
    }
    for (const DocumentPtr& document : documents) renameInOtherBuffers(*document, name, changes);
    return {{"changes", std::move(changes)}};
  }

  Json formatting() {
    const std::optional<std::vector<Edit>> edits = formatDocument(*document_);
    if (!edits) return nullptr;
    Json list = Json::array();
    for (const Edit& edit : *edits) list.push_back(editToJson(edit));
    return list;
  }

  Json codeAction() {
    const SourceRange asked = rangeOf(params_.at("range"), locator_);
    const Json& only = find(params_, "/context/only");
    Json actions = Json::array();
    if (!service_.client.takesCodeActions || (!only.empty() && !lists(only, "quickfix")))
      return actions;
    const Problems& problems = service_.books.problems(service_.client.units);
    const auto own = problems.find(document_->uri);
    if (own == problems.end()) return actions;
    for (const Problem& problem : own->second) {
      const SourceRange range{locator_.offsetOf(problem.span.start),
                              locator_.offsetOf(problem.span.end)};
      if (range.begin <= asked.end && asked.begin <= range.end) addFixes(problem, range, actions);
    }
    return actions;
  }

  Json semanticTokens() {
    const Json& range = find(params_, "/range");
    std::vector<std::uint32_t> data;
    ClientPosition last;
    for (const HighlightedToken& token :
         highlight(query(), range.is_null() ? document_->range() : rangeOf(range, locator_))) {
      const auto [start, end] = locator_.spanOf(token.range);
      const auto type = static_cast<std::uint32_t>(token.highlight);
      if (end.line != start.line || (service_.client.tokenTypes >> type & 1U) == 0) continue;
      data.insert(data.end(), {start.line - last.line,
                               start.character - (start.line == last.line ? last.character : 0),
                               end.character - start.character, type,
                               token.modifiers & service_.client.tokenModifiers});
      last = start;
    }
    Json tokens;
    tokens["data"] = data;
    return tokens;
  }

  Json documentSymbol() { return documentSymbols(service_, *document_); }
  Json foldingRange() { return foldingRanges(service_, *document_); }

 private:
  /// The locator of another file, and where the client can find it.
  struct OtherFile {
    DocumentPtr document;
    Locator locator;
    std::optional<std::string> uri;
  };

  /// A file that is open under several URIs needs edits that fit each buffer. The request's
  /// position means nothing in a different text of its own file, so such a buffer is left alone.
  void renameInOtherBuffers(const Document& document, const std::string& name, Json& changes) {
    for (const DocumentPtr& other : service_.workspace.buffersOf(document.key)) {
      if (other.get() == &document) continue;
      if (other->source.text == document.source.text) {
        changes[other->uri] = changes.at(document.uri);
      } else if (other->key != document_->key) {
        service_.makeCurrent(other->uri);
        for (const Location& location : planRename(query(), offset(), name)) {
          if (location.document == other)
            changes[other->uri].push_back({{"range", spanOf(location)}, {"newText", name}});
        }
        service_.makeCurrent(document.uri);
      }
    }
  }

  void addFixes(const Problem& problem, SourceRange range, Json& actions) {
    bool isPreferred = true;
    for (const auto& [title, edits, isLikely] : fixesFor(problem, range, *document_)) {
      Json& action = actions.emplace_back();
      action["title"] = title;
      if (service_.client.knowsQuickFixKind) action["kind"] = "quickfix";
      if (service_.client.takesPreferredActions)
        action["isPreferred"] = std::exchange(isPreferred, false) && isLikely;
      action["diagnostics"].push_back(toJson(problem, service_.client));
      for (const Edit& edit : edits)
        action["edit"]["changes"][document_->uri].push_back(editToJson(edit));
    }
  }

  Query query() const {
    return {service_.workspace, document_, service_.books.mainFileOf(*document_)};
  }

  std::uint32_t offset() const { return locator_.offsetOf(pointOf(params_.at("position"))); }
  Json rangeToJson(SourceRange range) { return toJson(locator_.spanOf(range)); }

  Json editToJson(const Edit& edit) {
    return {{"range", rangeToJson(edit.range)}, {"newText", edit.text}};
  }

  Json spanOf(const Location& location) {
    return toJson(fileOf(location).locator.spanOf(location.range));
  }

  /// Null for a place that the client cannot open.
  Json locationOf(const Location& location) {
    const std::optional<std::string>& uri = fileOf(location).uri;
    return uri ? Json{{"uri", *uri}, {"range", spanOf(location)}} : Json();
  }

  OtherFile& fileOf(const Location& location) {
    const Document& document = *location.document;
    if (const auto found = files_.find(&document); found != files_.end()) return found->second;
    OtherFile file{location.document, service_.locatorFor(document),
                   service_.workspace.uriOf(document)};
    return files_.emplace(&document, std::move(file)).first->second;
  }

  Service& service_;
  const Json& params_;
  DocumentPtr document_;
  Locator locator_;
  std::map<const Document*, OtherFile> files_;
};

}  // namespace

Json answer(Service& service, std::string_view method, const Json& params) {
  static const std::map<std::string_view, Json (FileRequest::*)()> kAnswers = {
      {"textDocument/codeAction", &FileRequest::codeAction},
      {"textDocument/completion", &FileRequest::completion},
      {"textDocument/definition", &FileRequest::definition},
      {"textDocument/documentHighlight", &FileRequest::documentHighlight},
      {"textDocument/documentSymbol", &FileRequest::documentSymbol},
      {"textDocument/foldingRange", &FileRequest::foldingRange},
      {"textDocument/formatting", &FileRequest::formatting},
      {"textDocument/hover", &FileRequest::hover},
      {"textDocument/prepareRename", &FileRequest::prepareRename},
      {"textDocument/references", &FileRequest::references},
      {"textDocument/rename", &FileRequest::rename},
      {"textDocument/semanticTokens/full", &FileRequest::semanticTokens},
      {"textDocument/semanticTokens/range", &FileRequest::semanticTokens},
  };
  if (method == "workspace/symbol") return workspaceSymbols(service, stringOf(params.at("query")));
  const auto found = kAnswers.find(method);
  if (found == kAnswers.end())
    throw ProtocolError(ErrorCode::MethodNotFound, fmt::format("no method named `{}`", method));
  return (FileRequest(service, params).*found->second)();
}

}  // namespace ff::lsp
