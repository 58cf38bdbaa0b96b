#include <absl/strings/escaping.h>

#include "compiler/frontend/format/ExpressionPrinter.h"
#include "compiler/frontend/import/LegalNames.h"
#include "compiler/frontend/syntax/Modules.h"
#include "compiler/publish/html/Page.h"
#include "compiler/publish/map/Graphviz.h"
#include "compiler/publish/source/Convert.h"
#include "compiler/tools/starter/Starter.h"
#include "compiler/tools/studio/AccessGuard.h"
#include "compiler/tools/studio/jobs/Job.h"
#include "runtime/support/Unicode.h"

namespace ff::studio {
namespace {

namespace fs = std::filesystem;

/// A private folder, which is the current one while this object lasts. A job can be killed, and so
/// it is not among the author's files.
class TempFolder {
 public:
  TempFolder() {
    fs::create_directory(path_);
    fs::permissions(path_, fs::perms::owner_all);
    fs::current_path(path_);
  }
  ~TempFolder() {
    std::error_code ignored;
    fs::current_path(earlier_, ignored);
    fs::remove_all(path_, ignored);
  }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

 private:
  fs::path earlier_ = fs::current_path();
  fs::path path_ = fs::absolute(fs::temp_directory_path() / ("turnto-" + newSecret()));
};

std::string blankBook(std::string_view title) {
  return fmt::format(
      "~ title {}\n~ id \"{}\"\n\n== start: The Beginning\nYour story begins here.\n~ end\n",
      ExpressionPrinter::quoted(title), newBookId());
}

/// `book.ff` for the first book in a folder.
std::string freeNameFor(const RootFolder& folder, std::string_view title) {
  LegalNames names;
  std::string stem = folder.sources().empty() ? "book" : names.make(title, "book");
  while (fs::exists(fs::symlink_status(stem + ".ff"))) stem = names.make(title, "book");
  return stem + ".ff";
}

}  // namespace

Json buildBook(Job& job) {
  const Compilation compilation = job.validDraft();
  Json pictures = Json::object();
  for (const Picture& picture : compilation.pictures())
    pictures[picture.name] = picture.path.lexically_proximate(job.folder().root()).string();
  Json sections = Json::array();
  for (const model::Section& section : compilation.book().sections) {
    if (!section.isStub) sections.push_back(compilation.book().routines[section.routine].name);
  }
  return {{"bytecode", absl::Base64Escape(compilation.bytecode())},
          {"pictures", pictures},
          {"sections", sections}};
}

Json drawMap(Job& job) {
  const map::StoryMap story = map::mapOf(job.draft());
  return {{"svg", map::svgOf(story, {.hasLegend = false, .showsChoices = false})}};
}

Json exportPage(Job& job) {
  const FileReader read = job.folder().reader();
  const Compilation compilation(job.text("book"), {.read = read});
  if (compilation.hasErrors()) throw HasErrors(compilation);
  return {{"html", webPageOf(compilation, {.language = job.text("language"), .read = read})}};
}

Json startBook(Job& job) {
  const std::string title(unicode::trim(job.text("title")));
  const std::string from = job.text("from");
  if (!isFitTitle(title)) throw std::invalid_argument("Give the book a title, on one line.");

  std::string text = from == "example" ? starterBook(title) : blankBook(title);
  if (from == "script") text = findStockScript("pest")->text;
  return {{"path", freeNameFor(job.folder(), title)}, {"text", text}};
}

Json importBook(Job& job) {
  const std::string main = fs::path(job.text("main")).filename();
  const std::string path = freeNameFor(job.folder(), job.text("title"));

  const TempFolder scratch;
  const RootFolder uploads(".");
  for (const auto& [name, text] : job.order().at("files").items())
    replaceFile(uploads.locate(name), text.get<std::string>());
  const Compilation compilation(main, {.isDraft = true, .read = uploads.reader()});
  if (compilation.hasErrors()) throw HasErrors(compilation);
  return {{"path", path}, {"text", convertToBook(main, uploads.reader())}};
}

}  // namespace ff::studio
