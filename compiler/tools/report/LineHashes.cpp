#include "compiler/tools/report/LineHashes.h"

#include <fmt/core.h>

#include <unordered_map>

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

/// A polynomial in 37 over the first 100 UTF-16 units, leaving out spaces and tabs. A line end is
/// one LF, and the file is followed by U+FFFF and then zeros.
std::uint64_t hashOfStart(std::string_view text) {
  std::uint64_t hash = 0;
  int unitsLeft = 100;
  const auto add = [&](char32_t unit) {
    if (unitsLeft-- > 0) hash = hash * 37 + unit;
  };
  while (unitsLeft > 0 && !text.empty()) {
    const auto [code, size] = unicode::first(text);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : size);
    if (code > 0xFFFF) {
      add(0xD800 + ((code - 0x10000) >> 10));
      add(0xDC00 + (code & 0x3FF));
    } else if (code != ' ' && code != '\t') {
      add(code == '\r' ? U'\n' : code);
    }
  }
  add(0xFFFF);
  while (unitsLeft > 0) add(0);
  return hash;
}

}  // namespace

LineHashes::LineHashes(const SourceFile& file) {
  std::unordered_map<std::uint64_t, std::uint32_t> counts;
  lines_.reserve(file.lineStarts.size());
  for (const std::uint32_t start : file.lineStarts) {
    const std::uint64_t hash = hashOfStart(file.whole().text.substr(start));
    lines_.push_back({hash, ++counts[hash]});
  }
}

std::string LineHashes::of(std::uint32_t line) const {
  return fmt::format("{:x}:{}", lines_[line - 1].hash, lines_[line - 1].occurrence);
}

}  // namespace ff
