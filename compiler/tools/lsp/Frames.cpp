#include "compiler/tools/lsp/Frames.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "compiler/frontend/source/Limits.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff::lsp {
namespace {

constexpr std::string_view kEndOfHeader = "\r\n\r\n";
constexpr std::size_t kMaxHeaderBytes = 8 * 1024;
/// Escapes make a file's message longer than the file.
constexpr std::size_t kMaxMessageBytes = 2 * kMaxSourceBytes;

/// 0 if it has none that can be used.
std::size_t contentLengthIn(std::string header) {
  constexpr std::string_view kField = "content-length:";
  for (char& letter : header)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const std::size_t field = header.rfind(kField);
  if (field == std::string::npos) return 0;
  const std::string_view value = std::string_view(header).substr(field + kField.size());
  const auto length = parseInteger<std::size_t>(unicode::trim(value.substr(0, value.find('\r'))));
  return length <= kMaxMessageBytes ? length.value_or(0) : 0;
}

}  // namespace

std::string framed(std::string_view message) {
  return fmt::format("Content-Length: {}{}{}", message.size(), kEndOfHeader, message);
}

void FrameReader::add(std::string_view bytes) {
  buffer_.erase(0, std::exchange(taken_, 0)).append(bytes);
}

std::optional<std::string_view> FrameReader::next() {
  if (!length_) {
    const std::size_t end = buffer_.find(kEndOfHeader, taken_);
    if (end == std::string::npos) {
      taken_ = std::max(taken_, buffer_.size() - std::min(buffer_.size(), kMaxHeaderBytes));
      return std::nullopt;
    }
    length_ = contentLengthIn(buffer_.substr(taken_, end - taken_));
    taken_ = end + kEndOfHeader.size();
  }
  if (buffer_.size() - taken_ < *length_) return std::nullopt;
  const std::string_view message = std::string_view(buffer_).substr(taken_, *length_);
  taken_ += *std::exchange(length_, std::nullopt);
  return message;
}

}  // namespace ff::lsp
