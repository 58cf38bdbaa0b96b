#include "runtime/system/Files.h"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

namespace ff::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

/// Runs each test in an empty folder of its own.
class Files : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = testing::TempDir() + "turnto-XXXXXX";
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder_ = name;
    fs::current_path(folder_);
  }

  void TearDown() override {
    fs::current_path(earlierFolder_);
    fs::remove_all(folder_);
  }

 private:
  fs::path earlierFolder_ = fs::current_path();
  fs::path folder_;
};

TEST_F(Files, AnImageHoldsAFileOfAnySizeWithinItsLimit) {
  for (const std::size_t size : {0, 9, 2 << 20, (3 << 20) + 1}) {
    const std::string bytes = size == 0 ? "" : std::string(size - 1, 'a') + 'z';
    replaceFile("file", bytes);
    EXPECT_TRUE(readImage("file", size).bytes == bytes) << size;
    EXPECT_EQ(readImage("file", size - 1).bytes.size(), 0);
  }
}

/// While it lasts, a write past `bytes` fails, as it would on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : earlierHandler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &earlier_);
    const rlimit limit{bytes, earlier_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }

  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &earlier_);
    std::signal(SIGXFSZ, earlierHandler_);
  }

 private:
  void (*earlierHandler_)(int);
  rlimit earlier_{};
};

template <typename Action>
std::string errorOf(Action action) {
  try {
    action();
  } catch (const FileError& error) {
    return error.what();
  }
  return "(no error)";
}

std::string contentOf(const fs::path& path) { return readFile(path, SIZE_MAX).value(); }

auto countFiles() { return std::distance(fs::directory_iterator("."), {}); }

TEST_F(Files, ComeBackByteForByte) {
  for (const std::string& bytes : {""s, "a\0\r\n\xFF"s, std::string(200'000, 'a')}) {
    replaceFile("book.ffb", bytes);
    EXPECT_EQ(contentOf("book.ffb"), bytes);
    EXPECT_EQ(countFiles(), 1);
  }
}

TEST_F(Files, AreReadUpToALimit) {
  replaceFile("book.ff", "12345");
  EXPECT_EQ(readFile("book.ff", 5), "12345");
  EXPECT_EQ(readFile("book.ff", 4), std::nullopt);
  EXPECT_EQ(readFile("/dev/zero", 4), std::nullopt);
}

TEST_F(Files, SayWhyTheyCannotBeReadOrWritten) {
  fs::create_directory("books");
  EXPECT_EQ(errorOf([] { contentOf("lost.ff"); }),
            "cannot read `lost.ff`: No such file or directory");
  EXPECT_EQ(errorOf([] { contentOf("books"); }), "cannot read `books`: it is a folder, not a file");
  EXPECT_EQ(errorOf([] { replaceFile("lost/book.ffb", "new"); }),
            "cannot write `lost/book.ffb`: No such file or directory");
  EXPECT_EQ(errorOf([] { replaceFile("books", "new"); }),
            "cannot write `books`: it is a folder, not a file");
  EXPECT_EQ(countFiles(), 1);
}

TEST_F(Files, StayWholeWhenAWriteFails) {
  replaceFile("book.ffb", "old");
  const std::string error = errorOf([] {
    const FileSizeLimit limit(10);
    replaceFile("book.ffb", std::string(100, 'n'));
  });
  EXPECT_EQ(error, "cannot write `book.ffb`: File too large");
  EXPECT_EQ(contentOf("book.ffb"), "old");
  EXPECT_EQ(countFiles(), 1);
}

TEST_F(Files, KeepTheirPermissions) {
  replaceFile("book.ffb", "old");
  const fs::perms mine = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions("book.ffb", mine);
  replaceFile("book.ffb", "new");
  EXPECT_EQ(fs::status("book.ffb").permissions(), mine);
}

TEST_F(Files, AreReplacedThroughALink) {
  replaceFile("book.ffb", "old");
  fs::create_symlink("book.ffb", "link.ffb");
  replaceFile("link.ffb", "new");
  EXPECT_TRUE(fs::is_symlink("link.ffb"));
  EXPECT_EQ(contentOf("book.ffb"), "new");
}

TEST_F(Files, MayHaveTheLongestName) {
  const std::string name(255, 'a');
  replaceFile(name, "new");
  EXPECT_EQ(contentOf(name), "new");
}

TEST_F(Files, HaveExtensionsInAnyLetterCase) {
  EXPECT_EQ(extensionOf("v1.2/CAVE.Json"), ".json");
  EXPECT_EQ(extensionOf("v1.2/cave"), "");
}

}  // namespace
}  // namespace ff::test
