#include "compiler/tools/operations/Check.h"

#include "compiler/analysis/deep/DeepCheck.h"

namespace ff::operations {

Compilation check(const CheckRequest& request, const Host& host) {
  return Compilation(request.source, {.isDraft = request.isDraft, .read = host.read});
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
