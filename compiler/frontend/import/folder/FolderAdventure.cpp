#include "compiler/frontend/import/folder/FolderAdventure.h"

#include <algorithm>

#include "compiler/frontend/import/AstBuilder.h"
#include "compiler/frontend/import/folder/PageReader.h"

namespace ff {
namespace folder {
namespace {

constexpr std::array kTags = {Tag{"title"}, Tag{"description", true}, Tag{"start"},
                              Tag{"record", false, true}, Tag{"name", false, true}};

void declareAbout(std::span<const Entry> entries, ast::File& book) {
  for (const Entry& entry : entries) {
    if ((entry.tag != "title" && entry.tag != "description") || entry.value.text.empty()) continue;
    const AstBuilder at(entry.range);
    book.declarations.push_back(
        at.declaration(ast::About{std::string(entry.tag), at.text(nameIn(entry.value.text))}));
  }
}

void declareStart(Excerpt file, std::span<const Entry> entries, Pages& pages, ast::File& book,
                  Diagnostics& diagnostics) {
  const auto start = std::ranges::find(entries, "start", &Entry::tag);
  if (start == entries.end() || start->fields().size() != 1) {
    diagnostics.report(Code::BadField,
                       start != entries.end() ? start->range : file.slice(0, 0).range(),
                       "the adventure must name one page to start at; write a line like "
                       "`start: gate`, for the page gate.txt");
  } else if (const std::optional<ast::Name> page = pages.find(start->fields().front())) {
    book.declarations.push_back(AstBuilder(start->range).declaration(ast::Start{*page}));
  }
}

}  // namespace
}  // namespace folder

ast::File readFolderAdventure(const ImportInput& input) {
  using namespace folder;
  const auto& [file, files, parser, diagnostics] = input;
  const std::size_t earlierErrors = diagnostics.count(Severity::Error);
  const std::vector<Entry> entries = readEntries(file, kTags, diagnostics);
  ast::File book;
  Pages pages(files, file.slice(0, 0).range(), diagnostics);
  declareAbout(entries, book);
  declareStart(file, entries, pages, book, diagnostics);
  // Every keyword of every page would be reported as well.
  if (entries.empty()) return {.isDamaged = true};

  Keywords keywords(entries, book, parser, diagnostics);
  SharedByPages shared{pages, keywords, diagnostics};
  while (const std::optional<Page> page = pages.next())
    book.sections.push_back(readPage(*page, shared));

  if (book.sections.empty() && diagnostics.count(Severity::Error) == earlierErrors) {
    diagnostics.report(Code::NoSections, file.slice(0, 0).range(),
                       "this adventure has no pages; put a .txt file for each beside this one");
  }
  book.isDamaged = diagnostics.count(Severity::Error) > earlierErrors;
  return book;
}

}  // namespace ff
