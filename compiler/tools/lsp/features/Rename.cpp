#include "compiler/tools/lsp/features/Rename.h"

#include <algorithm>

#include "compiler/tools/lsp/features/Navigation.h"
#include "compiler/tools/lsp/features/RenameCheck.h"
#include "compiler/tools/lsp/workspace/BookFinder.h"

namespace ff::lsp {
namespace {

void refuseIfFixed(const Definition& definition, const BookIndex& index) {
  const Definition& whole = definition.owner != nullptr ? *definition.owner : definition;
  const Definition& source = whole.original != nullptr ? *whole.original : whole;
  if (index.isInLibrary(source)) {
    throw Refusal("`{}` gets its name from the library `{}`, so it cannot be renamed",
                  definition.name, index.locationOf(source.range).document->source.library);
  }
  if (definition.kind == Definition::Kind::Script)
    throw Refusal("`{}` is named after its script's file; rename the file", definition.name);
}

/// By the parser's own rules.
bool isLegal(const std::string& name, Definition::Kind kind) {
  if (name.empty() || leadingWordOf(name) != name) return false;
  LineParser parser;
  if (kind == Definition::Kind::Section)
    return std::holds_alternative<ast::Section>(parser.heading({"== " + name}));
  return std::holds_alternative<CodeLine>(parser.code({"~ var " + name + " = 0"}));
}

void refuseIfIllegal(const std::string& name, Definition::Kind kind) {
  if (isLegal(name, kind)) return;
  if (kind == Definition::Kind::Section) {
    throw Refusal(
        "`{}` cannot name a section; use a number, or letters, digits and `_` with no digit first",
        name);
  }
  throw Refusal(
      "`{}` cannot be a name; use letters, digits and `_` with no digit first, and not `and`, "
      "`or`, `not`, `if`, `else` or dice",
      name);
}

void refuseIfTaken(const std::string& name, const Definition& renamed, const BookIndex& index) {
  const Definition* other = nullptr;
  if (renamed.kind == Definition::Kind::Section) other = index.definitions().findSection(name);
  if (renamed.isGlobal()) other = index.definitions().findGlobal(name);
  if (renamed.owner != nullptr) {
    const auto& siblings = renamed.owner->parts;
    const auto sibling = std::ranges::find(siblings, name, &Definition::name);
    if (sibling != siblings.end()) other = *sibling;
  }
  if (other == nullptr || other == &renamed) return;
  const Location location = index.locationOf(other->range);
  if (location.document->isLibrary()) {
    throw Refusal("the library `{}` already has a `{}`; choose another name",
                  location.document->source.library, name);
  }
  throw Refusal("there is already a {}`{}`, in {}; choose another name",
                other->kind == Definition::Kind::Section ? "section " : "", name,
                location.describe());
}

}  // namespace

std::optional<SourceRange> findRenamable(const Query& query, std::uint32_t offset) {
  if (query.document->isScript()) return std::nullopt;
  const NameContext context(query, {offset, offset});
  const std::optional<NameContext::Meaning> meaning = context.meaningAt(offset);
  if (!meaning) return std::nullopt;
  refuseIfFixed(*meaning->definition, context.index());
  return meaning->range;
}

std::vector<Location> planRename(const Query& query, std::uint32_t offset,
                                 const std::string& newName) {
  if (!findRenamable(query, offset))
    throw Refusal("there is no name here that the book declares; put the cursor on one");
  const NameContext context(query, {offset, offset});
  const NameContext::Meaning meaning = context.meaningAt(offset).value();
  const Definition& definition = *meaning.definition;
  if (meaning.isGuess || definition.isGuessed)
    throw Refusal("an error hides what `{}` means here; mend that first", definition.name);
  refuseIfIllegal(newName, definition.kind);
  const std::string normalName = ast::sectionNameOf(newName);
  refuseIfTaken(normalName, definition, context.index());

  std::vector<Location> locations;
  std::set<std::filesystem::path> keys;
  std::set<std::filesystem::path> mainFiles;
  BookFinder finder(query.workspace);
  for (const Reference& reference : findReferences(query, offset)) {
    const Document& document = *locations.emplace_back(reference.location).document;
    if (document.isLibrary()) {
      throw Refusal("the library `{}` uses `{}`, so it cannot be renamed", document.source.library,
                    definition.name);
    }
    if (!keys.insert(document.key).second) continue;
    for (const std::filesystem::path& mainFile : finder.mainFilesOf(document))
      mainFiles.insert(mainFile);
  }
  const Renaming renaming{definition.kind, definition.name, newName, locations};
  for (const std::filesystem::path& mainFile : mainFiles)
    checkRenaming(renaming, query.workspace, mainFile);
  return locations;
}

}  // namespace ff::lsp
