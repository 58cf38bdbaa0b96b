#include <gtest/gtest.h>

#include "compiler/driver/MemoryFiles.h"
#include "runtime/system/Files.h"

namespace ff::test {
namespace {

using FileType = std::filesystem::file_type;

TEST(MemoryFiles, AFileHasManySpellings) {
  const MemoryFiles files{{"./parts/north.ff", "== north"}};
  EXPECT_EQ(files.reader()("parts/../parts/north.ff", 8), "== north");
  EXPECT_EQ(files.realPathOf("parts/./north.ff"), "parts/north.ff");
  EXPECT_EQ(files.typeOf("parts/north.ff"), FileType::regular);
  for (const char* folder : {"", ".", "parts", "parts/", "parts/.."})
    EXPECT_EQ(files.typeOf(folder), FileType::directory) << folder;
}

TEST(MemoryFiles, ReadsAsTheDiskDoes) {
  const MemoryFiles files{{"parts/north.ff", "== north"}};
  EXPECT_EQ(files.reader()("parts/north.ff", 7), std::nullopt);
  EXPECT_THROW(files.reader()("parts", 8), FileError);
  EXPECT_THROW(files.reader()("south.ff", 8), FileError);
}

TEST(MemoryFiles, ListsEachEntryOnce) {
  const MemoryFiles files{{"a/b/one", ""}, {"a/b/two", ""}, {"a/b/one", "again"}};
  ASSERT_EQ(files.entriesOf("").size(), 1U);
  EXPECT_EQ(files.entriesOf("").front().name, "a");
  EXPECT_FALSE(files.entriesOf("").front().isFile);
  EXPECT_EQ(files.entriesOf("a/b").size(), 2U);
  EXPECT_EQ(files.reader()("a/b/one", 5), "again");
}

TEST(MemoryFiles, NothingIsOutside) {
  MemoryFiles files{{"parts/north.ff", ""}};
  for (const char* path : {"../north.ff", "parts/../../north.ff", "/north.ff", "parts", ""})
    EXPECT_THROW(files.write(path, ""), FileError) << path;
  EXPECT_EQ(files.typeOf("../parts/north.ff"), FileType::not_found);
  EXPECT_EQ(files.typeOf("/parts/north.ff"), FileType::not_found);
}

}  // namespace
}  // namespace ff::test
