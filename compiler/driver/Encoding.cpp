#include "compiler/driver/Encoding.h"

#include <algorithm>

#include "runtime/support/Unicode.h"

namespace ff {

std::optional<std::size_t> findBadByte(std::string_view text) {
  const std::size_t at =
      std::min(text.find('\0'), unicode::findInvalidByte(text).value_or(std::string::npos));
  return at != std::string::npos ? std::optional(at) : std::nullopt;
}

const SourceFile* addTextFile(const std::filesystem::path& path, std::string bytes,
                              Sources& sources, Diagnostics& diagnostics) {
  const SourceFile& file = sources.add(path, std::move(bytes));
  const std::optional<std::size_t> at = findBadByte(file.text);
  if (!at) return &file;
  diagnostics.report(Code::Encoding, file.whole().slice(*at, 1).range(),
                     "the byte 0x{:02X} is not UTF-8 text; open the source in an editor, and use "
                     "Save As to save it as plain text in UTF-8",
                     static_cast<unsigned char>(file.text[*at]));
  return nullptr;
}

}  // namespace ff
