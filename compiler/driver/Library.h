#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace ff {

/// A file of stdlib/.
struct LibraryModule {
  std::string_view name;
  std::string_view text;
};

std::span<const LibraryModule> libraryModules();
/// Null if there is none.
const LibraryModule* findLibraryModule(std::string_view name);

/// The FightScripts of stdlib/, one for each character.
std::span<const LibraryModule> stockScripts();
/// Null if there is none.
const LibraryModule* findStockScript(std::string_view name);

/// Knows which module declares a name. It parses them all, but only once it is asked.
class LibraryIndex {
 public:
  /// Empty if none does.
  std::string moduleThatDeclares(const std::string& name);

 private:
  std::optional<std::map<std::string, std::string>> modulesByName_;
};

}  // namespace ff
