#include "compiler/tools/lsp/features/Navigation.h"

#include <algorithm>

#include "compiler/frontend/syntax/FileParts.h"
#include "compiler/frontend/syntax/Modules.h"
#include "compiler/tools/lsp/workspace/BookFinder.h"
#include "runtime/support/Unicode.h"

namespace ff::lsp {
namespace {

/// Null if it names none.
DocumentPtr documentUsedAt(const Query& query, const Token& token) {
  const std::string name(token.at.text);
  if (const LibraryModule* module = findLibraryModule(name))
    return builtInDocument(name + ".ff", module->text);
  if (const LibraryModule* script = findStockScript(name))
    return builtInDocument(name + ".fight", script->text);

  const Line line = linesUpTo(query.document->whole(), token.at.offset).back();
  if (line.kind != LineKind::Code) return nullptr;
  LineParser parser;
  const auto path = fileUsedIn(line.content, *query.document, parser);
  return path ? query.workspace.load(*path) : nullptr;
}

}  // namespace

std::optional<Location> findDefinition(const Query& query, std::uint32_t offset) {
  if (query.document->isScript()) return std::nullopt;
  const std::optional<Token> token = tokenAt(query.document->whole(), offset);
  if (!token) return std::nullopt;
  if (token->role == TokenRole::Module || token->role == TokenRole::Path) {
    const DocumentPtr used = documentUsedAt(query, *token);
    return used ? std::optional(Location{used}) : std::nullopt;
  }

  const NameContext context(query, {offset, offset});
  const std::optional<NameContext::Meaning> meaning = context.meaningAt(offset);
  if (!meaning) return std::nullopt;
  const Definition& definition = *meaning->definition;
  const bool isThere = definition.range.begin == context.inBook(meaning->range.begin);
  return context.index().locationOf(
      isThere && definition.original != nullptr ? definition.original->range : definition.range);
}

std::vector<Reference> findReferences(const Query& query, std::uint32_t offset) {
  if (query.document->isScript()) return {};
  const NameContext context(query, {offset, offset});
  const std::optional<NameContext::Meaning> meaning = context.meaningAt(offset);
  if (!meaning) return {};
  const Location declaration = context.index().locationOf(meaning->definition->range);
  const std::vector<std::filesystem::path> mainFiles =
      declaration.document->isLibrary()
          ? std::vector{query.mainFile}
          : BookFinder(query.workspace).mainFilesOf(*declaration.document);

  std::map<std::pair<std::filesystem::path, std::uint32_t>, Reference> found;
  for (const std::filesystem::path& mainFile : mainFiles) {
    const BookIndex index(query.workspace, mainFile, focusOnNames({meaning->definition->name}));
    const std::optional<std::uint32_t> start = index.startOf(*declaration.document);
    for (const Mention& mention : index.mentions()) {
      if (!start || mention.definition->range.begin != *start + declaration.range.begin) continue;
      const Location location = index.locationOf(mention.range);
      found[{location.document->key, location.range.begin}] = {location, mention.isDeclaration()};
    }
  }
  std::vector<Reference> references;
  references.reserve(found.size());
  for (auto& [position, reference] : found) references.push_back(std::move(reference));
  return references;
}

Focus focusOnNames(std::vector<std::string> names) {
  const bool hasAccents = std::ranges::any_of(
      names, [](const std::string& name) { return unicode::countCharacters(name) != name.size(); });
  return [hasAccents, names = std::move(names)](const Document& /*document*/, Excerpt section) {
    const std::string text =
        hasAccents ? unicode::normalized(section.text) : std::string(section.text);
    return std::ranges::any_of(
        names, [&](const std::string& name) { return text.find(name) != std::string::npos; });
  };
}

}  // namespace ff::lsp
