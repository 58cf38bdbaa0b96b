#include "compiler/tools/operations/Check.h"

#include "compiler/analysis/deep/DeepCheck.h"

namespace ff::operations {

Compilation check(const CheckRequest& request, const Host& host) {
  return Compilation(request.source, {.isDraft = request.isDraft, .read = host.read});
}

void checkDeeply(Compilation& book, const Limits& limits, const Host& host) {
  if (book.hasErrors() || book.book().script) return;
  const Book bytecode = book.playable();
  book.add(analysis::checkDeeply({book.sources(), book.book(), book.program(), bytecode},
                                 budgetOf(limits, host)));
}

void requirePlayable(const Compilation& book) {
  if (book.hasErrors()) throw std::invalid_argument("the book has errors; mend them first");
  book.refuseScript();
}

}  // namespace ff::operations
