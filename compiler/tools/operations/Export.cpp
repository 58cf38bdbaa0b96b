#include "compiler/tools/operations/Export.h"

#include <algorithm>

#include "compiler/frontend/locale/Language.h"
#include "compiler/tools/operations/Playtest.h"

namespace ff::operations {

std::vector<BookInLanguage> versionsOf(const std::filesystem::path& source, bool isDraft,
                                       std::span<const std::string> languages, const Host& host) {
  std::vector<std::string> tags;
  for (const std::string& language : languages) {
    std::string tag = requireLanguageTag(language);
    if (std::ranges::count(tags, tag) == 0) tags.push_back(std::move(tag));
  }
  Compilation original(source, {isDraft, host.read, !tags.empty()});
  std::vector<BookInLanguage> versions;
  std::optional<std::size_t> placeOfOriginal;
  if (tags.empty() || original.hasErrors()) {
    versions.push_back({std::move(original), ""});
    return versions;
  }
  for (std::size_t index = 0; index < tags.size(); ++index) {
    const std::string& tag = tags[index];
    if (original.hasTranslation(tag, host.read.tree())) {
      versions.push_back({original.translated(tag, host.read, /*listsGaps=*/false), tag});
      continue;
    }
    const bool isOther = !original.book().language.empty() && !original.isWrittenIn(tag);
    if (isOther && tags.size() > 1) refuseMissingCatalogue(original, tag);
    if (placeOfOriginal)
      refuseMissingCatalogue(original, original.isWrittenIn(tag) ? tags[*placeOfOriginal] : tag);
    placeOfOriginal = index;
  }
  if (placeOfOriginal)
    versions.insert(versions.begin() + *placeOfOriginal,
                    {std::move(original), tags[*placeOfOriginal]});
  return versions;
}

std::optional<std::string> exportBook(const Compilation& book, const ExportRequest& request,
                                      const Host& host) {
  const Exporter& exporter = exporterNamed(request.format);
  book.refuseScript();
  if (!exporter.isMap || request.shading) requirePlayable(book);

  // The tally points into the bytecode.
  std::optional<Book> bytecode;
  std::optional<playtest::Tally> tally;
  map::DrawOptions drawing = request.drawing;
  if (request.shading) {
    tally = playGames(bytecode.emplace(book.playable()), *request.shading, host);
    drawing.playtest = &*tally;
  }
  if (host.isCancelled()) return std::nullopt;

  const map::Layout layOut = [&](const std::string& dot) {
    if (!host.layOutGraph) throw map::LayoutError("there is no Graphviz here to lay out the map");
    return host.layOutGraph(dot, host.isCancelled);
  };
  std::string language =
      request.language.empty() ? book.book().language : requireLanguageTag(request.language);
  if (language.empty()) language = kEnglish;
  try {
    return exporter.write({book, host.read, language, drawing, layOut, request.translations});
  } catch (const map::LayoutError&) {
    if (host.isCancelled()) return std::nullopt;
    throw;
  }
}

}  // namespace ff::operations
