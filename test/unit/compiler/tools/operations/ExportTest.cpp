#include "compiler/frontend/syntax/Modules.h"
#include "compiler/tools/operations/Export.h"
#include "test/unit/compiler/tools/operations/BookInMemory.h"

namespace ff::test {
namespace {

using ExportOperation = BookInMemory;
using operations::exportBook;

TEST_F(ExportOperation, APageHoldsThePicturesInMemory) {
  files.write("dot.gif", "GIF89a");
  const Compilation book = checkText("== gate\n![A dot](dot.gif)\n~ win\n");
  const std::string page = exportBook(book, {"html", "pt-BR"}, host).value();
  EXPECT_TRUE(holds(page, "data:image/gif;base64,R0lGODlh"));
  EXPECT_TRUE(holds(page, R"(lang="pt-BR")"));
}

TEST_F(ExportOperation, TheHostLaysOutAMap) {
  const Compilation book = checkText(kCoinBook);
  EXPECT_THROW(exportBook(book, {"svg"}, host), map::LayoutError);
  host.layOutGraph = [](const std::string& dot, const auto&) { return "laid out: " + dot; };
  EXPECT_EQ(exportBook(book, {"svg"}, host),
            "laid out: " + exportBook(book, {"dot"}, host).value());
}

TEST_F(ExportOperation, OnlyAMapIsMadeOfABookWithErrors) {
  const Compilation book = checkText("== gate\n-> cellar\n");
  EXPECT_TRUE(holds(exportBook(book, {"dot"}, host).value(), "section-gate"));
  EXPECT_THROW(exportBook(book, {"html"}, host), std::invalid_argument);
  EXPECT_THROW(exportBook(book, {.format = "dot", .shading = playtest::Options{}}, host),
               std::invalid_argument);
}

TEST_F(ExportOperation, RefusesAScriptAndAnUnknownFormat) {
  const Compilation script = checkText(std::string(findStockScript("pest")->text), "pest.fight");
  ASSERT_FALSE(script.hasErrors());
  for (const Exporter& exporter : exporters())
    EXPECT_THROW(exportBook(script, {std::string(exporter.name)}, host), std::invalid_argument);
  EXPECT_THROW(exportBook(checkText(kCoinBook), {"scroll"}, host), std::invalid_argument);
}

TEST_F(ExportOperation, CancelledWhileShadingItGivesNoMap) {
  const Compilation book = checkText(kCoinBook);
  const operations::ExportRequest request{.format = "dot", .shading = {{.runs = 500}}};
  EXPECT_NE(exportBook(book, request, host).value(), exportBook(book, {"dot"}, host).value());
  cancelAfterReports(reports.size() + 3);
  EXPECT_EQ(exportBook(book, request, host), std::nullopt);
}

TEST_F(ExportOperation, CancelledDuringTheLayoutItGivesNoMap) {
  bool isCancelled = false;
  host.isCancelled = [&] { return isCancelled; };
  host.layOutGraph = [&](const std::string& dot, const operations::CancelCheck& check) {
    isCancelled = true;
    if (check()) throw map::LayoutError("stopped");
    return dot;
  };
  EXPECT_EQ(exportBook(checkText(kCoinBook), {"svg"}, host), std::nullopt);
}

}  // namespace
}  // namespace ff::test
