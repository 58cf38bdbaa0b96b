#include <gtest/gtest.h>

#include "test/unit/harness/Assembler.h"

namespace ff::test {
namespace {

Assembler smallBook() {
  Assembler book;
  book.section("gate", "The Gate");
  book.emitProse(Opcode::Say, "Rain falls.");
  book.emitEnd();
  return book;
}

/// The root offset and the file identifier.
constexpr std::size_t kHeaderSize = 8;

TEST(Book, IsReadInPlaceAndSurvivesAMove) {
  Book first = smallBook().load();
  const Book book = std::move(first);
  EXPECT_EQ(book.bytes(), smallBook().bytes());
  EXPECT_EQ(book.string(book.section(0).title()), "The Gate");
  EXPECT_EQ(book.string(book.section(0).title()).data(),
            &book.bytes()[book.bytes().find("The Gate")]);
}

TEST(Book, AsksForAMissingStringBeforeItIsRead) {
  static const std::string kWhole = smallBook().bytes();
  static std::string partial;
  partial = kWhole;
  partial.replace(partial.find("The Gate"), 8, 8, '?');
  const StringSupplier supply = [](std::string_view place) {
    const std::size_t start = place.data() - partial.data();
    kWhole.copy(&partial[start], place.size(), start);
  };
  EXPECT_EQ(loadErrorOf(partial), LoadError::Damaged);
  const Book book = std::get<Book>(Book::load(partial, nullptr, supply));
  EXPECT_EQ(book.string(book.section(0).title()), "The Gate");
}

TEST(Book, OtherFilesAreNotBooks) {
  for (const char* bytes : {"", "FFBC", "== gate\nRain falls.\n~ end\n"}) {
    EXPECT_EQ(loadErrorOf(bytes), LoadError::NotABook) << bytes;
  }
}

TEST(Book, IsDamagedIfCutAnywhere) {
  const std::string bytes = smallBook().bytes();
  for (std::size_t size = kHeaderSize; size < bytes.size(); ++size) {
    EXPECT_EQ(loadErrorOf(bytes.substr(0, size)), LoadError::Damaged) << size;
  }
}

TEST(Book, IsDamagedIfAnyByteIsChangedOrAdded) {
  const std::string bytes = smallBook().bytes();
  for (std::size_t at = kHeaderSize; at < bytes.size(); ++at) {
    std::string changed = bytes;
    changed[at] ^= 1;
    EXPECT_EQ(loadErrorOf(changed), LoadError::Damaged) << at;
  }
  EXPECT_EQ(loadErrorOf(bytes + "\n"), LoadError::Damaged);
}

TEST(Book, IsDamagedIfItsContainerIsBrokenUnderARightChecksum) {
  const std::string bytes = smallBook().bytes();
  for (const std::size_t size : {kHeaderSize, bytes.size() / 2}) {
    EXPECT_EQ(loadErrorOf(seal(bytes.substr(0, size))), LoadError::Damaged) << size;
  }
}

TEST(Book, FromANewerReleaseSaysSoEvenIfItHasNewOpcodes) {
  Assembler book = smallBook();
  book.formatVersion = kFormatVersion + 1;
  book.emit(static_cast<Opcode>(kOpcodes.size()));
  EXPECT_EQ(book.loadError(), LoadError::TooNew);
}

TEST(Book, NeedsAFormatVersion) {
  Assembler book = smallBook();
  book.formatVersion = 0;
  EXPECT_EQ(book.loadError(), LoadError::Unsafe);
}

TEST(Book, KnowsTheSourceLineOfEachAddress) {
  Assembler code = smallBook();
  code.files.push_back({.name = "classic.ff", .isLibrary = true});
  code.lines = {{1, 0, 12}, {3, 1, 40}};
  const Book book = code.load();
  EXPECT_EQ(book.lineAt(0).line, 0);
  EXPECT_EQ(book.lineAt(2).file, "book.ff");
  EXPECT_EQ(book.lineAt(2).line, 12);
  EXPECT_FALSE(book.lineAt(2).isInLibrary);
  EXPECT_EQ(book.lineAt(3).file, "classic.ff");
  EXPECT_EQ(book.lineAt(3).line, 40);
  EXPECT_TRUE(book.lineAt(3).isInLibrary);
}

}  // namespace
}  // namespace ff::test
