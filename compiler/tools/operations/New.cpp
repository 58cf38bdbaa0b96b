#include "compiler/tools/operations/New.h"

#include <fmt/format.h>

#include "compiler/frontend/format/ExpressionPrinter.h"
#include "compiler/frontend/syntax/Modules.h"
#include "compiler/tools/starter/Starter.h"

namespace ff::operations {
namespace {

std::string blankBook(std::string_view title) {
  return fmt::format(
      "~ title {}\n~ id \"{}\"\n\n== start: The Beginning\nYour story begins here.\n~ end\n",
      ExpressionPrinter::quoted(title), newBookId());
}

NewFile mainFileFor(const NewRequest& request) {
  switch (request.from) {
    case NewRequest::Template::Example: return {"book.ff", starterBook(request.title)};
    case NewRequest::Template::Blank: return {"book.ff", blankBook(request.title)};
    case NewRequest::Template::Script: break;
  }
  return {"fighter.fight", std::string(findStockScript("pest")->text)};
}

}  // namespace

std::vector<NewFile> newBook(const NewRequest& request) {
  if (!isFitTitle(request.title))
    throw std::invalid_argument("Give the book a title, on one line.");
  std::vector files = {mainFileFor(request)};
  if (request.isRepository) {
    files.push_back({".github/workflows/check.yml", starterWorkflow()});
    files.push_back({".gitignore", "*.ffb\n"});
  }
  return files;
}

}  // namespace ff::operations
