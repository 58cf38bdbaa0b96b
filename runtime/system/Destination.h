#pragma once

#include <filesystem>
#include <string_view>

// What a path that is to be written leads to.
namespace ff {

/// The name at the end of a chain of links, which need not exist.
std::filesystem::path followLinks(std::filesystem::path path);

/// Whether it can only be added to: a device, a pipe, or an open descriptor such as /dev/stdout,
/// whatever that is redirected to.
bool isStream(const std::filesystem::path& path);
/// Throws `FileError`.
void writeToStream(const std::filesystem::path& path, std::string_view bytes);

/// Each throws `FileError`.
[[noreturn]] void failToWrite(const std::filesystem::path& path, std::string_view reason);
[[noreturn]] void failToWrite(const std::filesystem::path& path, int error);

}  // namespace ff
