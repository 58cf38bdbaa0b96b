#pragma once

#include <optional>
#include <string>

// The protocol's framing on a stream: each message follows a header that gives its length.
namespace ff::lsp {

std::string framed(std::string_view message);

/// Finds the messages in a stream, however it is cut. After bytes that make no sense, it picks up
/// at the next header.
class FrameReader {
 public:
  void add(std::string_view bytes);

  /// The next whole message, which lasts until the next call. A header that has no usable length
  /// gives an empty one.
  std::optional<std::string_view> next();

 private:
  std::string buffer_;
  /// How much of the buffer is done with.
  std::size_t taken_ = 0;
  /// Of the message whose header has been taken.
  std::optional<std::size_t> length_;
};

}  // namespace ff::lsp
