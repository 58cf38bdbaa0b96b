#include <set>

#include "compiler/driver/Catalogues.h"
#include "compiler/tools/operations/Translate.h"
#include "compiler/tools/studio/jobs/ClientRange.h"
#include "compiler/tools/studio/jobs/Job.h"

namespace ff::studio {
namespace {

operations::TranslateResult translationOf(Job& job) {
  return operations::translateBook(
      {.source = job.text("book"), .language = job.text("language"), .isDraft = true}, job.host());
}

std::multiset<std::string_view> originalsIn(const Catalogue& catalogue) {
  std::multiset<std::string_view> originals;
  for (const Catalogue::Entry& entry : catalogue.entries) {
    if (!entry.isObsolete) originals.insert(entry.original);
  }
  return originals;
}

/// Whether `ffc translate` would add or remove an entry. The compiler follows one that has moved.
bool isBehindBook(const Catalogue& catalogue, Job& job) {
  const std::optional<std::string> updated = translationOf(job).text;
  if (!updated) return false;
  Sources sources;
  Diagnostics none;
  const auto fresh = readCatalogue(sources.add("updated.po", *updated), none);
  return fresh && originalsIn(*fresh) != originalsIn(catalogue);
}

/// What `ffc check --lang` says of this file, but for its gaps, which the entries show.
Json faultsIn(const std::filesystem::path& file, const Compilation& translated, const Job& job) {
  Diagnostics faults;
  for (const Diagnostic& each : translated.diagnostics().all()) {
    const SourceFile& source = translated.sources().fileAt(each.range.begin);
    const bool isGap = each.code == Code::MissingTranslation || each.code == Code::FuzzyTranslation;
    if (!isGap && source.library.empty() && job.folder().locate(source.path) == file)
      faults.add(each);
  }
  return problemsOf(faults, translated.sources());
}

Json entriesOf(const Catalogue& catalogue, const SourceFile& file) {
  lsp::Locator locator(file, lsp::PositionEncoding::Utf16);
  Json entries = Json::array();
  for (const Catalogue::Entry& entry : catalogue.entries) {
    if (entry.isObsolete) continue;
    const auto [begin, end] = entry.written.range();
    entries.push_back(
        {{"context", entry.context},
         {"original", entry.original},
         {"translated", entry.translated},
         {"isFuzzy", entry.isFuzzy},
         {"earlierOriginal", entry.earlierOriginal},
         {"note", entry.note},
         {"range", rangeAsJson(locator.spanOf({begin - file.offset, end - file.offset}))}});
  }
  return entries;
}

}  // namespace

/// The page saves the text, as it does all that the writer can change.
Json updateCatalogue(Job& job) {
  const operations::TranslateResult result = translationOf(job);
  if (result.book.hasErrors()) throw HasErrors(result.book);
  if (!result.text) throw HasErrors(result.catalogueDiagnostics, result.catalogueSources);
  return {{"path", result.path.lexically_normal().string()}, {"text", *result.text}};
}

/// The entries come from the order's `text`, so that their ranges are sure to fit the page's.
Json listCatalogue(Job& job) {
  Sources sources;
  Diagnostics errors;
  const SourceFile& file = sources.add(job.text("path"), job.text("text"));
  const std::optional<Catalogue> catalogue = readCatalogue(file, errors);
  if (!catalogue) throw HasErrors(errors, sources);

  const Compilation translated = operations::check(
      {.source = job.text("book"), .isDraft = true, .language = job.text("language")}, job.host());
  return {{"entries", entriesOf(*catalogue, file)},
          {"problems", faultsIn(job.folder().locate(job.text("path")), translated, job)},
          {"isOutdated", isBehindBook(*catalogue, job)}};
}

}  // namespace ff::studio
