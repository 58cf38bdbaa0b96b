#include "test/unit/harness/Playing.h"

namespace ff::test {
namespace {

constexpr std::uint32_t kLongLength = 100'000;

/// Loads as long as each thing is listed once.
void expectRefusedOnceShared(const std::function<void(Assembler&, const std::string&)>& add) {
  Assembler book;
  book.slotCount = 1000;
  add(book, std::string(kLongLength, 'a'));
  book.emitEnd();
  EXPECT_EQ(book.loadError(), std::nullopt);
  book.copiesOfRows = 2;
  EXPECT_EQ(book.loadError(), LoadError::Unsafe);
}

TEST(Container, RowsCannotShareALongName) {
  expectRefusedOnceShared([](auto& book, auto& name) { book.variables = {{.name = name}}; });
  expectRefusedOnceShared([](auto& book, auto& name) { book.variables = {{.label = name}}; });
  expectRefusedOnceShared([](auto& book, auto& name) { book.items = {{.name = name}}; });
  expectRefusedOnceShared([](auto& book, auto& name) { book.items = {{.label = name}}; });
  expectRefusedOnceShared([](auto& book, auto& name) { book.files = {{.name = name}}; });
  expectRefusedOnceShared([](auto& book, auto& name) {
    book.type({.kind = format::TypeKind::Enum, .members = {name}});
  });
}

TEST(Container, TextsAndSectionsCannotShareLongStrings) {
  Assembler book;
  book.section(std::string(kLongLength, 'a'));
  book.emitEnd();
  ASSERT_EQ(book.loadError(), std::nullopt);
  book.texts.emplace_back(0, kLongLength);
  EXPECT_EQ(book.loadError(), LoadError::Unsafe);
  book.texts.pop_back();
  book.sections.push_back(book.sections.front());
  EXPECT_EQ(book.loadError(), LoadError::Unsafe);
}

TEST(Container, TypesCannotShareALongListOfMembers) {
  Assembler book;
  book.emitEnd();
  book.type({.kind = format::TypeKind::Enum, .members = Strings(kLongLength)});
  ASSERT_EQ(book.loadError(), std::nullopt);
  book.copiesOfRows = kLongLength;
  EXPECT_EQ(book.loadError(), LoadError::Damaged);
}

TEST(Container, ATextThatIsListedAgainKeepsItsFirstHandle) {
  Assembler book;
  book.emitEnd();
  book.texts.resize(kLongLength);
  const Book loaded = book.load();
  EXPECT_EQ(TextPool(loaded).intern("", {}), 0);
}

}  // namespace
}  // namespace ff::test
