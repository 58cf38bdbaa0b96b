#pragma once

#include <filesystem>
#include <string>
#include <vector>

// The files of an Adventure Book folder.
namespace ff {

/// The `adventure.txt` of a folder that has one, and otherwise `source` itself. Throws FileError
/// for a folder that seems to have only pages.
std::filesystem::path mainFileOf(const std::filesystem::path& source);

/// The names of the other `.txt` files beside `mainFile`, sorted.
std::vector<std::string> listPageFiles(const std::filesystem::path& mainFile);

/// Throws FileError if the file is a link that leads out of its folder.
void refuseLinkOutOfFolder(const std::filesystem::path& file);

}  // namespace ff
