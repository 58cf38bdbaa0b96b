#include "compiler/driver/PictureFormat.h"
#include "test/unit/compiler/tools/operations/BookInMemory.h"

namespace ff::test {
namespace {

using CheckOperation = BookInMemory;

constexpr const char* kDrawing = R"(<svg xmlns="http://www.w3.org/2000/svg"/>)";

TEST_F(CheckOperation, FindsPartsAndPicturesInMemory) {
  files.write("parts/north.ff", "~ use \"../book.ff\"\n== north\n![A map](../art/map.svg)\n~ win");
  files.write("art/map.svg", kDrawing + std::string(kPictureHeadBytes, ' '));
  const Compilation book = checkText("~ use \"parts/north.ff\"\n== gate\n-> north\n");
  EXPECT_EQ(diagnosticsOf(book), "");
  ASSERT_EQ(book.pictures().size(), 1U);
  EXPECT_EQ(book.pictures().front().name, "art/map.svg");
  EXPECT_EQ(book.pictures().front().mediaType, "image/svg+xml");
}

TEST_F(CheckOperation, SuggestsTheNamesOfFilesInMemory) {
  files.write("North.ff", "");
  files.write("map.svg", kDrawing);
  const std::string found =
      diagnosticsOf(checkText("~ use \"north\"\n== gate\n![A map](mapp.svg)\n~ win\n"));
  EXPECT_TRUE(holds(found, "did you mean `\"North.ff\"`?"));
  EXPECT_TRUE(holds(found, "did you mean `map.svg`?"));
}

TEST_F(CheckOperation, DoesNotSeeTheDisk) {
  const std::string onDisk = FF_SOURCE_DIR "/compiler/tools/starter/book.ff";
  ASSERT_TRUE(std::filesystem::exists(onDisk));
  EXPECT_THROW(operations::check({onDisk}, host), FileError);
  EXPECT_TRUE(holds(diagnosticsOf(checkText("~ use \"" + onDisk + "\"\n== gate\n~ win\n")),
                    "no file named"));
}

TEST_F(CheckOperation, ADraftMayJumpToAnUnwrittenSection) {
  EXPECT_TRUE(checkText("== gate\n-> cellar\n").hasErrors());
  EXPECT_FALSE(operations::check({.source = "book.ff", .isDraft = true}, host).hasErrors());
}

TEST_F(CheckOperation, TheDeepCheckAddsWhatItFinds) {
  Compilation book = checkText(
      "~ var gold = 0\n== gate\n~ gold += 1d2\n* [if gold > 5] Buy -> shop\n* Go\n    ~ win\n"
      "== shop\n~ win\n");
  ASSERT_EQ(diagnosticsOf(book), "");
  operations::checkDeeply(book, operations::kDeepCheckLimits, host);
  EXPECT_TRUE(holds(diagnosticsOf(book), "never"));
}

TEST_F(CheckOperation, TheDeepCheckLeavesABookWithErrors) {
  Compilation book = checkText("== gate\n-> cellar\n");
  const std::string before = diagnosticsOf(book);
  operations::checkDeeply(book, operations::kDeepCheckLimits, host);
  EXPECT_EQ(diagnosticsOf(book), before);
}

TEST_F(CheckOperation, ACancelledDeepCheckIsUndecided) {
  Compilation book = checkText(kEndlessBook);
  cancelAfterReports(1);
  operations::checkDeeply(book, operations::kDeepCheckLimits, host);
  EXPECT_TRUE(holds(diagnosticsOf(book), "undecided"));
  ASSERT_EQ(reports.size(), 1U);
  EXPECT_TRUE(holds(reports.front().text(), "exploring: "));
}

}  // namespace
}  // namespace ff::test
