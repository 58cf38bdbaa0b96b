#include "runtime/storage/HistoryFile.h"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <ctime>

#include "runtime/storage/Csv.h"
#include "runtime/support/Unicode.h"
#include "runtime/system/Descriptor.h"
#include "runtime/system/Files.h"

namespace ff {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxHistoryBytes = std::size_t{256} << 20;
constexpr std::size_t kMaxRowBytes = 16 * kMebibyte;

[[noreturn]] void refuseHistory(const fs::path& path, std::string_view reason) {
  throw FileError(fmt::format("cannot keep a history in `{}`: {}", path.string(), reason));
}

[[noreturn]] void refuseHistory(const fs::path& path, int error) {
  refuseHistory(path, std::generic_category().message(error));
}

/// An open file that no other player can change for as long as this lives.
class LockedFile {
 public:
  explicit LockedFile(const fs::path& path)
      : path_(path), descriptor_(open(path.c_str(), O_RDWR | O_APPEND | O_CREAT, 0666)) {
    const int file = descriptor_.number();
    if (file < 0) refuseHistory(path, errno);
    if (flock(file, LOCK_EX | LOCK_NB) == 0) return;
    // A save or a recording stays locked for a whole game, which may be this one.
    if (char first = 0; pread(file, &first, 1, 0) == 1 && first == '{')
      refuseHistory(path, "a game is being kept in it; name a new file");
    if (flock(file, LOCK_EX) != 0) refuseHistory(path, errno);
  }

  std::string read() const {
    std::optional<std::string> bytes = readFile(path_, kMaxHistoryBytes);
    if (!bytes) refuseHistory(path_, "it is larger than 256 MiB; name a new file");
    return std::move(*bytes);
  }

  /// All of the bytes or none.
  void append(std::string_view bytes) const {
    const off_t size = lseek(descriptor_.number(), 0, SEEK_END);
    errno = ENOSPC;  // A write that stops short gives no reason.
    if (write(descriptor_.number(), bytes.data(), bytes.size()) == std::ssize(bytes)) return;
    const int error = errno;
    refuseHistory(path_, ftruncate(descriptor_.number(), size) == 0 ? error : errno);
  }

 private:
  fs::path path_;
  Descriptor descriptor_;
};

/// Throws unless a row with these columns would line up with what the file holds.
void checkRowFits(const fs::path& path, std::string_view held, std::string_view header) {
  if (unicode::findInvalidByte(held)) {
    refuseHistory(path, "it is not UTF-8 text; save it as CSV in UTF-8, or name a new file");
  }
  if (unicode::trim(held).empty()) return;
  if (csv::columnsOf(held) != csv::columnsOf(header)) {
    refuseHistory(path, fmt::format("its first line is not this book's header, `{}`, with commas "
                                    "between the columns; mend that line, or name a new file",
                                    header));
  }
  if (csv::endsInsideQuotes(held)) {
    refuseHistory(path, "a cell's opening `\"` is never closed; close it, or name a new file");
  }
}

std::string timeCell(std::time_t time) {
  std::tm local{};
  localtime_r(&time, &local);
  return fmt::format("{:%F %T}", local);
}

void addCell(const fs::path& path, std::string& row, std::string_view cell) {
  if (row.size() + cell.size() >= kMaxRowBytes)
    refuseHistory(path, "a row for this book would be longer than 16 MiB");
  row.append(",").append(cell);
}

std::string rowOf(const fs::path& path, const Machine& game, std::time_t start) {
  const format::Book& book = game.book().data();
  const flatbuffers::String* name = book.title()->size() > 0 ? book.title() : book.id();
  std::string row =
      fmt::format("{},{},{},{},{}", csv::textCell(name->string_view()), timeCell(start),
                  timeCell(std::time(nullptr)), nameOf(game.state().outcome),
                  csv::textCell(game.state().endMessage));
  for (const std::uint32_t index : *book.history()) {
    const Value value = game.value(*book.variables()->Get(index));
    const bool isText =
        value.kind() != format::TypeKind::Int && value.kind() != format::TypeKind::Bool;
    addCell(path, row, isText ? csv::textCell(value.shown()) : value.shown());
  }
  return row;
}

}  // namespace

HistoryFile::HistoryFile(fs::path path, const Book& book)
    : path_(std::move(path)), header_("book,started,ended,outcome,ending") {
  for (const std::uint32_t index : *book.data().history()) {
    addCell(path_, header_,
            csv::textCell(book.data().variables()->Get(index)->name()->string_view()));
  }

  std::error_code error;
  const fs::file_type type = fs::status(path_, error).type();
  if (type == fs::file_type::regular) {
    checkRowFits(path_, LockedFile(path_).read(), header_);
  } else if (!error) {
    refuseHistory(path_, "it is a folder or a device, not a file");
  } else if (type != fs::file_type::not_found || !path_.has_filename() || fs::is_symlink(path_)) {
    refuseHistory(path_, error.value());
  } else if (access((path_.parent_path() / ".").c_str(), W_OK) != 0) {
    refuseHistory(path_, errno);
  }
}

void HistoryFile::record(const Machine& game) const {
  if (game.state().signal != Signal::Finished) return;
  const std::string row = rowOf(path_, game, start_);
  try {
    const LockedFile file(path_);
    const std::string held = file.read();
    checkRowFits(path_, held, header_);
    file.append(csv::continuation(held, header_, row));
  } catch (const FileError& error) {
    throw FileError(fmt::format("{}. This game's row is: {}", error.what(), row));
  }
}

}  // namespace ff
