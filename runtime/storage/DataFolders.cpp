#include "runtime/storage/DataFolders.h"

#include <cstdlib>
#include <sstream>

#include "runtime/system/Files.h"

namespace ff {
namespace {

std::string environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

std::filesystem::path userDataFolder() {
  const std::filesystem::path chosen = environmentVariable("XDG_DATA_HOME");
  if (chosen.is_absolute()) return chosen / "turnto";
  const std::filesystem::path home = environmentVariable("HOME");
  if (home.empty()) throw FileError("there is no folder for books and saves; set HOME");
  return home / ".local/share/turnto";
}

std::vector<std::filesystem::path> systemDataFolders() {
  const std::string chosen = environmentVariable("XDG_DATA_DIRS");
  std::istringstream list(chosen.empty() ? "/usr/local/share:/usr/share" : chosen);
  std::vector<std::filesystem::path> folders;
  for (std::string folder; std::getline(list, folder, ':');) {
    if (folder.starts_with('/')) folders.push_back(std::filesystem::path(folder) / "turnto");
  }
  if (const std::string own = environmentVariable("TURNTO_SHARE"); !own.empty())
    folders.emplace_back(own);
  return folders;
}

}  // namespace ff
