#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace ff {

/// A file could not be read or written. The message is whole, and names the file.
class FileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Nothing if the file is longer than `maxBytes`.
std::optional<std::string> readFile(const std::filesystem::path& path, std::size_t maxBytes);

struct FileImage {
  std::string_view bytes;
  std::shared_ptr<const void> owner;
};

/// Quicker than `readFile` for a large file. Empty if it is longer than `maxBytes`.
FileImage readImage(const std::filesystem::path& path, std::size_t maxBytes);

/// Writes under a temporary name and then renames, so a failure leaves an earlier file whole.
void replaceFile(const std::filesystem::path& path, std::string_view bytes);

/// With its dot, in lower case.
std::string extensionOf(const std::filesystem::path& path);

}  // namespace ff
