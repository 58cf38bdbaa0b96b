#include "compiler/frontend/library/Library.h"

#include <gtest/gtest.h>

#include "compiler/frontend/syntax/AstDump.h"
#include "compiler/frontend/syntax/AstEncoding.h"
#include "compiler/frontend/syntax/BookReader.h"

namespace ff {
namespace {

TEST(Library, DeclaresWhatItsTextDoesAtAnyOffset) {
  constexpr std::uint32_t kOffset = 70'000;
  LineParser parser;
  for (const LibraryModule& module : libraryModules()) {
    SCOPED_TRACE(module.name);
    Diagnostics diagnostics;
    const ast::File parsed = readBookFile({module.text, kOffset}, parser, diagnostics);
    const ast::File decoded{declarationsOf(module, kOffset)};
    EXPECT_EQ(dumpAst(decoded), dumpAst(parsed));
    EXPECT_EQ(decoded.declarations.back().range, parsed.declarations.back().range);
    // A dump has no positions.
    EXPECT_EQ(encodeDeclarations(decoded.declarations, 1),
              encodeDeclarations(parsed.declarations, 1));
  }
}

TEST(Library, IsFoundByAPublicNameOrAScripts) {
  EXPECT_EQ(libraryThatDeclares("STAMINA"), "classic");
  EXPECT_EQ(libraryThatDeclares("goat"), "goat");
  EXPECT_EQ(libraryThatDeclares("after_give"), "");
}

}  // namespace
}  // namespace ff
