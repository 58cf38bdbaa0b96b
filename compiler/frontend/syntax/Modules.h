#pragma once

#include <span>
#include <string_view>

namespace ff {

/// A file of stdlib/.
struct LibraryModule {
  std::string_view name;
  std::string_view text;

  /// `ffc` itself adds such a one, to a book that it prints or converts.
  bool isAddedByTools() const { return name.ends_with("paper") || name == "twine"; }
};

std::span<const LibraryModule> libraryModules();
/// Null if there is none.
const LibraryModule* findLibraryModule(std::string_view name);

/// The FightScripts of stdlib/, one for each character.
std::span<const LibraryModule> stockScripts();
/// Null if there is none.
const LibraryModule* findStockScript(std::string_view name);

}  // namespace ff
