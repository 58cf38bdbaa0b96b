#include "compiler/frontend/archive/Zip.h"

#include <fmt/format.h>
#include <minizip/unzip.h>
#include <minizip/zip.h>

#include <array>
#include <unordered_map>

#include "runtime/support/Unicode.h"
#include "vm/Limits.h"

namespace ff {

/// What minizip takes for a file. It is either read or written.
struct MemoryStream {
  std::string_view input;
  std::string output;
  std::size_t position = 0;

  static MemoryStream& of(void* stream) { return *static_cast<MemoryStream*>(stream); }

  static uLong read(void* /*opaque*/, void* stream, void* into, uLong size) {
    MemoryStream& self = of(stream);
    if (self.position > self.input.size()) return 0;
    const std::size_t count = self.input.copy(static_cast<char*>(into), size, self.position);
    self.position += count;
    return count;
  }

  static uLong write(void* /*opaque*/, void* stream, const void* from, uLong size) {
    MemoryStream& self = of(stream);
    self.output.replace(self.position, size, static_cast<const char*>(from), size);
    self.position += size;
    return size;
  }

  static long seek(void* /*opaque*/, void* stream, ZPOS64_T offset, int origin) {
    MemoryStream& self = of(stream);
    if (origin == ZLIB_FILEFUNC_SEEK_SET) self.position = 0;
    if (origin == ZLIB_FILEFUNC_SEEK_END) self.position = self.input.size() + self.output.size();
    self.position += offset;
    return 0;
  }

  zlib_filefunc64_def functions() {
    const auto succeed = [](void* /*opaque*/, void* /*stream*/) { return 0; };
    return {[](void* opaque, const void* /*name*/, int /*mode*/) { return opaque; },
            read,
            write,
            [](void* /*opaque*/, void* stream) -> ZPOS64_T { return of(stream).position; },
            seek,
            succeed,
            succeed,
            this};
  }
};

namespace {

void requireSound(bool isSound) {
  if (!isSound)
    throw ZipError("is damaged; open it in the program that made it, and save it again");
}

}  // namespace

struct ZipReader::Archive {
  std::unique_ptr<void, decltype(&unzClose)> handle{nullptr, unzClose};
  struct Entry {
    unz64_file_pos position;
    unz_file_info64 info;
  };
  /// By folded name.
  std::unordered_map<std::string, Entry> entries;
};

ZipReader::ZipReader(std::string_view bytes, std::size_t maxBytes)
    : stream_(std::make_unique<MemoryStream>()),
      archive_(std::make_unique<Archive>()),
      maxBytes_(maxBytes) {
  // A file that is cut short lacks this record, and some builds of minizip would open it in part.
  requireSound(bytes.rfind("PK\5\6") != std::string_view::npos);
  stream_->input = bytes;
  zlib_filefunc64_def functions = stream_->functions();
  archive_->handle.reset(unzOpen2_64("", &functions));
  unzFile zip = archive_->handle.get();
  requireSound(zip != nullptr);
  for (int status = unzGoToFirstFile(zip); status == UNZ_OK; status = unzGoToNextFile(zip)) {
    std::array<char, 512> name{};
    Archive::Entry entry{};
    unzGetCurrentFileInfo64(zip, &entry.info, name.data(), name.size() - 1, nullptr, 0, nullptr, 0);
    unzGetFilePos64(zip, &entry.position);
    archive_->entries.emplace(unicode::folded(name.data()), entry);
  }
}

ZipReader::~ZipReader() = default;

std::uint64_t ZipReader::sizeOf(std::string_view name) const {
  const auto entry = archive_->entries.find(unicode::folded(name));
  return entry != archive_->entries.end() ? entry->second.info.uncompressed_size : 0;
}

std::optional<std::string> ZipReader::read(std::string_view name) {
  const auto entry = archive_->entries.find(unicode::folded(name));
  if (entry == archive_->entries.end()) return std::nullopt;
  unzFile zip = archive_->handle.get();
  const auto& [position, info] = entry->second;
  if ((info.flag & 1) != 0) throw ZipError("is encrypted; save a copy that has no password");
  // minizip never gives more than this stated size.
  if (info.uncompressed_size > maxBytes_ - bytesRead_) {
    throw ZipError(fmt::format("unpacks to more than {} MiB; split it, or scale its pictures down",
                               maxBytes_ / kMebibyte));
  }
  bytesRead_ += info.uncompressed_size;

  std::string bytes(info.uncompressed_size, '\0');
  requireSound(unzGoToFilePos64(zip, &position) == UNZ_OK && unzOpenCurrentFile(zip) == UNZ_OK &&
               unzReadCurrentFile(zip, bytes.data(), bytes.size()) == std::ssize(bytes) &&
               unzCloseCurrentFile(zip) == UNZ_OK);
  return bytes;
}

std::string writeZip(std::span<const ZipEntry> entries) {
  MemoryStream stream;
  zlib_filefunc64_def functions = stream.functions();
  zipFile zip = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions);
  const zip_fileinfo info{.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
  bool isWritten = true;
  for (const auto& [name, bytes, isCompressed] : entries) {
    isWritten = isWritten &&
                zipOpenNewFileInZip(zip, name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                                    isCompressed ? Z_DEFLATED : 0,
                                    isCompressed ? Z_DEFAULT_COMPRESSION : 0) == ZIP_OK &&
                zipWriteInFileInZip(zip, bytes.data(), bytes.size()) == ZIP_OK;
  }
  // Memory is all that can run out.
  if (zipClose(zip, nullptr) != ZIP_OK || !isWritten) throw std::bad_alloc();
  return std::move(stream.output);
}

}  // namespace ff
