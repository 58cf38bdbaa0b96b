#pragma once

#include <filesystem>
#include <vector>

// Turnto's folders, by the XDG Base Directory Specification. They need not exist.
namespace ff {

/// For the user's books and saves. Throws `FileError` if they have no home.
std::filesystem::path userDataFolder();
/// For books that are installed for everyone, or that came in the npm package.
std::vector<std::filesystem::path> systemDataFolders();

}  // namespace ff
