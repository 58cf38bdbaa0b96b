#include "compiler/tools/lsp/workspace/BookIndex.h"

#include <algorithm>
#include <unordered_set>

#include "compiler/frontend/sema/Check.h"
#include "compiler/frontend/syntax/BookReader.h"
#include "compiler/frontend/syntax/FileParts.h"
#include "runtime/support/Unicode.h"

namespace ff::lsp {
namespace {

/// A line that cannot be read is only guessed to declare its names. Such a guess must not hide a
/// name that is truly declared, as `~ when gold >` would while it is typed.
void dropNeedlessGuesses(ast::Book& syntax) {
  const Definitions declared(syntax, {}, {});
  std::unordered_set<std::string> sound;
  for (const Definition& definition : declared.all()) {
    if (definition.isGlobal() && !definition.isGuessed) sound.insert(definition.name);
  }
  for (ast::Declaration& declaration : syntax.modules.back().declarations) {
    if (auto* broken = std::get_if<ast::Broken>(&declaration.node))
      std::erase_if(broken->names,
                    [&](const ast::Name& name) { return sound.contains(name.text); });
  }
}

std::uint32_t startOfMention(const Mention& mention) { return mention.range.begin; }

}  // namespace

BookIndex::BookIndex(const Workspace& workspace, const std::filesystem::path& mainFile,
                     const Focus& focus, std::span<const DocumentPtr> drafts) {
  std::vector<Excerpt> stories;
  ast::Book syntax = load(workspace, mainFile, drafts, stories);
  dropNeedlessGuesses(syntax);
  addSections(stories, focus, syntax);
  if (syntax.sections.empty()) syntax.sections.emplace_back();

  const auto nothing = [](const auto& /*name*/) { return std::string(); };
  book_ = checkBook(syntax, {.libraryThatDeclares = nothing, .findPicture = nothing, .log = &log_},
                    diagnostics_);
  definitions_ = Definitions(syntax, book_, log_);
  listMentions();
}

std::span<const Mention> BookIndex::mentionsIn(SourceRange range) const {
  return {std::ranges::lower_bound(mentions_, range.begin, {}, startOfMention),
          std::ranges::lower_bound(mentions_, range.end, {}, startOfMention)};
}

const Mention* BookIndex::mentionAt(std::uint32_t offset) const {
  const std::span<const Mention> before = mentionsIn({0, offset + 1});
  return !before.empty() && offset <= before.back().range.end ? &before.back() : nullptr;
}

std::optional<std::uint32_t> BookIndex::startOf(const Document& document) const {
  const auto found = std::ranges::find(documents_, document.key, &Document::key);
  if (found == documents_.end()) return std::nullopt;
  return sources_.files()[found - documents_.begin()].offset;
}

Location BookIndex::locationOf(SourceRange range) const {
  const SourceFile& file = sources_.fileAt(range.begin);
  return {documents_[file.index], {range.begin - file.offset, range.end - file.offset}};
}

std::string_view BookIndex::textOf(SourceRange range) const {
  const Location location = locationOf(range);
  return location.document->textOf(location.range);
}

ast::Book BookIndex::load(const Workspace& workspace, const std::filesystem::path& mainFile,
                          std::span<const DocumentPtr> drafts, std::vector<Excerpt>& stories) {
  std::map<std::filesystem::path, DocumentPtr> loaded;
  const auto read = [&](const std::filesystem::path& path, std::size_t maxBytes) {
    const auto draft = std::ranges::find(drafts, keyOf(path), &Document::key);
    const DocumentPtr& document = loaded[path] =
        draft != drafts.end() ? *draft : workspace.load(path);
    const std::string& text = document->source.text;
    return text.size() <= maxBytes ? std::optional(bytesForCompiler(text)) : std::nullopt;
  };
  // An editor's text came as JSON, which is always UTF-8.
  const auto isOpen = [&](const std::filesystem::path& path) {
    return loaded.at(path)->version.has_value();
  };
  ast::Book syntax = loadDeclarations(mainFile, read, sources_, diagnostics_, stories, isOpen);
  for (const SourceFile& file : sources_.files()) {
    documents_.push_back(file.library.empty() ? loaded.at(file.path)
                                              : builtInDocument(file.path, file.text));
  }
  return syntax;
}

void BookIndex::addSections(std::span<const Excerpt> stories, const Focus& focus,
                            ast::Book& syntax) {
  LineParser parser;
  for (const Excerpt story : stories) {
    const SourceFile& source = sources_.fileAt(story.offset);
    const Document& document = *documents_[source.index];
    for (const Excerpt section : sectionsOf(story)) {
      ast::Block body;
      if (focus(document,
                document.whole().slice(section.offset - source.offset, section.text.size()))) {
        ast::File file = readBookFile(section, parser, diagnostics_);
        syntax.isDamaged |= file.isDamaged;
        body = std::move(file.sections.at(0).body);
        std::ranges::move(file.declarations,
                          std::back_inserter(syntax.modules.back().declarations));
      }
      const Excerpt name = nameOfSection(section);
      syntax.sections.push_back({.name = {ast::sectionNameOf(name.text), name.range()},
                                 .body = std::move(body),
                                 .extent = section.range(),
                                 .isNameGuessed = name.text.empty()});
    }
  }
}

void BookIndex::listMentions() {
  // Code that the compiler wrote for itself does not spell its names where it stands.
  const auto add = [&](SourceRange range, const Definition* definition) {
    if (definition != nullptr && ast::sectionNameOf(textOf(range)) == definition->name)
      mentions_.push_back({range, definition});
  };
  for (const Definition& definition : definitions_.all()) {
    if (definition.kind == Definition::Kind::Script) {
      mentions_.push_back({definition.range, &definition});
    } else {
      add(definition.range, &definition);
    }
  }
  for (const auto [range, declaration] : log_.uses)
    add(range, definitions_.startingAt(declaration.begin));
  for (const auto [range, owner] : log_.members)
    add(range, definitions_.findPart(owner, unicode::normalized(textOf(range))));

  for (const auto [range, owner] : log_.facts) {
    for (const Definition* fact : definitions_.factsOf(owner)) add(range, fact);
  }
  std::ranges::stable_sort(mentions_, {}, startOfMention);
  mentions_.erase(std::ranges::unique(mentions_, {}, startOfMention).begin(), mentions_.end());
}

}  // namespace ff::lsp
