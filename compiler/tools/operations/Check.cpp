#include "compiler/tools/operations/Check.h"

#include "compiler/analysis/deep/DeepCheck.h"
#include "compiler/frontend/locale/Language.h"

namespace ff::operations {

Compilation check(const CheckRequest& request, const Host& host) {
  const bool hasLanguage = !request.language.empty();
  const std::string tag = hasLanguage ? requireLanguageTag(request.language) : "";
  Compilation book(request.source, {.isDraft = request.isDraft,
                                    .read = host.read,
                                    .surveysTexts = hasLanguage,
                                    .startThread = host.startThread});
  if (!hasLanguage || book.hasErrors()) return book;
  if (book.hasTranslation(tag, host.read.tree()))
    return book.translated(tag, host.read, request.listsGaps);
  if (!book.isWrittenIn(tag)) refuseMissingCatalogue(book, tag);
  if (request.listsGaps) book.reportGapsInOwnLanguage();
  return book;
}

void refuseMissingCatalogue(const Compilation& book, const std::string& tag) {
  throw std::invalid_argument(fmt::format(
      "there is no `{1}.po` beside the book; make one with `ffc translate {0} --to {1}`",
      book.sources().files().front().path.string(), tag));
}

void checkDeeply(Compilation& book, const Limits& limits, const Host& host, bool spendsAll) {
  if (book.hasErrors() || book.book().script) return;
  const Book bytecode = book.playable();
  const auto isAllowed = [&](const Diagnostic& finding) { return book.allows(finding); };
  book.add(analysis::deep::checkDeeply(
      {book.sources(), book.book(), book.program(), bytecode, isAllowed}, budgetOf(limits, host),
      spendsAll ? analysis::deep::Effort::WholeBudget : analysis::deep::Effort::UntilDecided));
}

void requirePlayable(const Compilation& book) {
  if (book.hasErrors()) throw std::invalid_argument("the book has errors; mend them first");
  book.refuseScript();
}

}  // namespace ff::operations
