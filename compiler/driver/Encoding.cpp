#include "compiler/driver/Encoding.h"

#include <algorithm>

#include "runtime/support/Unicode.h"
#include "vm/Book.h"

namespace ff {
namespace {

using namespace std::string_view_literals;

bool isCompiledBook(std::string_view bytes) {
  // A real one holds a NUL, which a text with these four letters in the same place does not.
  return bytes.size() >= 8 && format::BookBufferHasIdentifier(bytes.data()) &&
         bytes.find('\0') != std::string_view::npos;
}

/// Without a BOM it shows in ASCII characters, which have a NUL on the same side of each.
bool isUtf16(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
  const auto isNul = [&](std::size_t at) { return bytes[at] == '\0'; };
  return bytes.size() >= 4 && isNul(0) != isNul(1) && isNul(0) == isNul(2) && isNul(1) == isNul(3);
}

/// What a file is, if it has no lines worth showing.
std::optional<std::string_view> describeWholeFile(std::string_view bytes) {
  if (isCompiledBook(bytes)) {
    return "this is a compiled book, not a source; play it with `ffvm`, or name its .ff file";
  }
  if (bytes.starts_with("PK\3\4")) {
    return "this is a word processor's document or a zip archive; save the book as plain text, in "
           "UTF-8";
  }
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
    return "this file is in UTF-32; save it as UTF-8";
  }
  if (isUtf16(bytes))
    return "this file is in UTF-16, which some editors call Unicode; save it as UTF-8";
  return std::nullopt;
}

}  // namespace

std::optional<std::size_t> findBadByte(std::string_view text) {
  const std::size_t at =
      std::min(text.find('\0'), unicode::findInvalidByte(text).value_or(std::string::npos));
  return at != std::string::npos ? std::optional(at) : std::nullopt;
}

const SourceFile* addTextFile(const std::filesystem::path& path, std::string bytes,
                              Sources& sources, Diagnostics& diagnostics) {
  if (const auto description = describeWholeFile(bytes)) {
    diagnostics.report(Code::Encoding, sources.add(path, "").whole().range(), "{}", *description);
    return nullptr;
  }

  const SourceFile& file = sources.add(path, std::move(bytes));
  const std::optional<std::size_t> bad = findBadByte(file.text);
  if (!bad) return &file;

  const std::size_t at = *bad;
  const SourceRange range = file.whole().slice(at, 1).range();
  if (file.text[at] == '\0') {
    diagnostics.report(Code::Encoding, range,
                       "this is a NUL byte, so the file is damaged or is not text; save the book "
                       "as plain text, in UTF-8");
  } else {
    diagnostics.report(Code::Encoding, range,
                       "the byte 0x{:02X} is not UTF-8, so the file is probably in Latin-1 or a "
                       "Windows code page; save it as UTF-8",
                       static_cast<unsigned char>(file.text[at]));
  }
  return nullptr;
}

}  // namespace ff
