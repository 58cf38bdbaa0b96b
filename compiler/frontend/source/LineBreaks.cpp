#include "compiler/frontend/source/LineBreaks.h"

#include <algorithm>
#include <array>

namespace ff {
namespace {

constexpr std::array<std::string_view, 8> kLineBreaks = {"\n", "\r\n",     "\r",     "\v",
                                                         "\f", "\xC2\x85", "\u2028", "\u2029"};

constexpr std::array<bool, 256> kMayStartLineBreak = [] {
  std::array<bool, 256> table{};
  for (const std::string_view each : kLineBreaks)
    table.at(static_cast<unsigned char>(each.front())) = true;
  return table;
}();

bool mayStartLineBreak(unsigned char byte) { return kMayStartLineBreak[byte]; }

constexpr std::size_t kBlockSize = 16;

/// It has no branch, so that it becomes a few vector instructions.
bool mayHoldLineBreak(const char* block) {
  unsigned char found = 0;
  for (std::size_t at = 0; at < kBlockSize; ++at) {
    const auto byte = static_cast<unsigned char>(block[at]);
    found |= static_cast<int>(byte <= '\r') | static_cast<int>(byte == 0xC2) |
             static_cast<int>(byte == 0xE2);
  }
  return found != 0;
}

}  // namespace

std::size_t lengthOfLineBreak(std::string_view text) {
  for (const std::string_view each : kLineBreaks) {
    if (text.starts_with(each)) return each.size();
  }
  return 0;
}

std::size_t findLineBreak(std::string_view text) {
  for (std::size_t start = 0; start < text.size(); start += kBlockSize) {
    const std::size_t end = std::min(start + kBlockSize, text.size());
    if (end - start == kBlockSize && !mayHoldLineBreak(&text[start])) continue;
    for (std::size_t at = start; at < end; ++at) {
      if (mayStartLineBreak(text[at]) && lengthOfLineBreak(text.substr(at)) > 0) return at;
    }
  }
  return text.size();
}

std::size_t startOfLastLine(std::string_view text) {
  for (std::size_t at = text.size(); at-- > 0;) {
    if (!mayStartLineBreak(text[at])) continue;
    if (const std::size_t length = lengthOfLineBreak(text.substr(at))) return at + length;
  }
  return 0;
}

std::string_view withoutFinalLineBreak(std::string_view text) {
  if (text.ends_with("\r\n")) return text.substr(0, text.size() - 2);
  for (const std::string_view each : kLineBreaks) {
    if (text.ends_with(each)) return text.substr(0, text.size() - each.size());
  }
  return text;
}

}  // namespace ff
