#include <absl/strings/escaping.h>

#include "compiler/driver/MemoryFiles.h"
#include "compiler/frontend/import/LegalNames.h"
#include "compiler/tools/operations/Convert.h"
#include "compiler/tools/operations/Export.h"
#include "compiler/tools/operations/New.h"
#include "compiler/tools/studio/jobs/Job.h"
#include "compiler/tools/studio/jobs/MissingPictures.h"
#include "runtime/input/OpeningFlags.h"
#include "runtime/support/Unicode.h"

namespace ff::studio {
namespace {

namespace fs = std::filesystem;

operations::NewRequest::Template templateNamed(std::string_view name) {
  using enum operations::NewRequest::Template;
  if (name == "example") return Example;
  return name == "script" ? Script : Blank;
}

/// `book.ff` for the first book in a folder.
std::string freeNameFor(const RootFolder& folder, std::string_view title) {
  LegalNames names;
  std::string stem = folder.sources().empty() ? "book" : names.make(title, "book");
  while (fs::exists(fs::symlink_status(folder.root() / (stem + ".ff"))))
    stem = names.make(title, "book");
  return stem + ".ff";
}

/// The editor will show these at their lines, so an import need not.
bool isFoundAgainInSource(const Diagnostic& diagnostic) {
  using enum Code;
  constexpr std::array kLints = {DanglingSection, DeadEnd,        UnreachableSection, NoEnding,
                                 UnusedName,      ItemNeverGiven, UnreachableText};
  return std::ranges::count(kLints, diagnostic.code) > 0;
}

/// Each setting is as for `--set`. One that an edit has outdated is left out, with the reason.
void addOpening(Json& build, const Compilation& compilation, const Json& settings) {
  build["opening"] = build["refusals"] = Json::array();
  if (settings.empty()) return;
  const Book book = compilation.playable();
  for (const std::string setting : settings) {
    try {
      const Opening opening = OpeningFlags{{}, {setting}}.resolve(book);
      for (const auto& [slot, value] : opening.settings) {
        const auto toJson = [](const auto& each) { return Json(each); };
        build["opening"].push_back({{"slot", slot}, {"value", std::visit(toJson, value)}});
      }
    } catch (const std::invalid_argument& error) {
      const std::string flag = fmt::format("--set {}: ", setting);
      const std::string_view reason = std::string_view(error.what()).substr(flag.size());
      build["refusals"].push_back({{"setting", setting}, {"reason", reason}});
    }
  }
}

}  // namespace

Json buildBook(Job& job) {
  const Compilation compilation = operations::check(
      {.source = job.text("book"), .isDraft = true, .language = job.order().value("language", "")},
      job.host());
  if (compilation.hasErrors()) throw HasErrors(compilation);
  Json pictures = Json::object();
  for (const Picture& picture : compilation.pictures())
    pictures[picture.name] = picture.path.lexically_proximate(job.folder().root()).string();
  Json sections = Json::array();
  for (const model::Section& section : compilation.book().sections) {
    if (!section.isStub) sections.push_back(compilation.book().routines[section.routine].name);
  }
  Json build = {{"bytecode", absl::Base64Escape(compilation.bytecode())},
                {"pictures", pictures},
                {"sections", sections},
                {"items", Json::array()}};
  for (const model::Item& item : compilation.book().items) build["items"].push_back(item.name);
  addOpening(build, compilation, job.order().value("settings", Json::array()));
  return build;
}

Json drawMap(Job& job) {
  const operations::ExportRequest request{.format = "svg",
                                          .drawing = {.hasLegend = false, .showsChoices = false}};
  return {{"svg", operations::exportBook(job.draft(), request, job.host()).value()}};
}

Json startBook(Job& job) {
  const std::string title(unicode::trim(job.text("title")));
  const auto files = operations::newBook({title, templateNamed(job.text("from"))});
  return {{"path", freeNameFor(job.folder(), title)}, {"text", files.front().text}};
}

Json importBook(Job& job) {
  MemoryFiles uploads;
  for (const auto& [name, bytes] : job.order().at("files").items())
    uploads.write(name, bytesFromBase64(bytes));
  const std::string path =
      optionalText(job.order(), "path").value_or(freeNameFor(job.folder(), job.text("title")));
  const auto [original, text, pictures] =
      operations::convert({job.text("main"), path}, {uploads.reader()});
  if (!text) throw HasErrors(original);

  Json book = {{"path", path}, {"text", *text}, {"pictures", Json::object()}};
  for (const auto& [name, bytes] : pictures) book["pictures"][name] = absl::Base64Escape(bytes);
  book["missingPictures"] = missingPicturesOf(original);
  Diagnostics remarks = original.diagnostics();
  std::erase_if(remarks.all(), isFoundAgainInSource);
  book["problems"] = problemsOf(remarks, original.sources());
  return book;
}

}  // namespace ff::studio
