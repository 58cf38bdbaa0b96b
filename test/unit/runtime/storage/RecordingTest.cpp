#include "runtime/storage/Recording.h"

#include "runtime/system/Files.h"
#include "test/unit/harness/Playing.h"

namespace ff::test {
namespace {

TEST(Recording, EndsAtTheLastLineThatAReplayWouldAccept) {
  Assembler code;
  code.emitEnd();
  const Book book = code.load();
  const std::filesystem::path path = testing::TempDir() + std::to_string(getpid()) + ".log";
  const std::string line = R"({"load":")" + std::string(100 * kMebibyte, 'a') + "\"}\n";

  Recorder recorder(path);
  recorder.begin(book, {});
  recorder.flush();
  const std::size_t header = std::filesystem::file_size(path);
  for (int count = 0; count < 3; ++count) recorder.add(line);
  recorder.add("{\"undo\":true}\n");

  EXPECT_THROW(recorder.flush(), FileError);
  EXPECT_EQ(std::filesystem::file_size(path), header + 2 * line.size());
  EXPECT_NO_THROW(Replayer::open(path, book));
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace ff::test
