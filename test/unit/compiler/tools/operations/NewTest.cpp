#include "compiler/tools/operations/New.h"
#include "test/unit/compiler/tools/operations/BookInMemory.h"

namespace ff::test {
namespace {

using NewOperation = BookInMemory;
using Template = operations::NewRequest::Template;

TEST_F(NewOperation, EveryTemplateIsSound) {
  const std::string title = R"(The "Salt" {Stair})";
  for (const Template from : {Template::Example, Template::Blank, Template::Script}) {
    const auto made = operations::newBook({title, from});
    ASSERT_EQ(made.size(), 1U);
    const Compilation book = checkText(made.front().text, made.front().path.c_str());
    ASSERT_EQ(diagnosticsOf(book), "");
    if (from == Template::Script) continue;
    EXPECT_EQ(book.playable().data().title()->str(), title);
  }
}

TEST_F(NewOperation, ARepositoryGetsAWorkflow) {
  const auto made = operations::newBook({.title = "Salt", .isRepository = true});
  ASSERT_EQ(made.size(), 3U);
  EXPECT_EQ(made[1].path, ".github/workflows/check.yml");
  EXPECT_TRUE(holds(made[1].text, "ffc check"));
}

TEST_F(NewOperation, ATitleIsOneLineOfText) {
  for (const char* title : {"", " ", "Two\nlines", "\xff"})
    EXPECT_THROW(operations::newBook({title}), std::invalid_argument);
}

}  // namespace
}  // namespace ff::test
