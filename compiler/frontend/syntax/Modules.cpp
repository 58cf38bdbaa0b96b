#include "compiler/frontend/syntax/Modules.h"

#include <algorithm>
#include <array>

namespace ff {
namespace {

constexpr std::array kModules = {
#define FF_MODULE(name, text) LibraryModule{name, {text, sizeof(text) - 1}},
#include "stdlib/Modules.def"
};

constexpr std::array kScripts = {
#define FF_MODULE(name, text) LibraryModule{name, {text, sizeof(text) - 1}},
#include "stdlib/Scripts.def"
};

const LibraryModule* findIn(std::span<const LibraryModule> files, std::string_view name) {
  const auto found = std::ranges::find(files, name, &LibraryModule::name);
  return found == files.end() ? nullptr : &*found;
}

}  // namespace

std::span<const LibraryModule> libraryModules() { return kModules; }

const LibraryModule* findLibraryModule(std::string_view name) { return findIn(kModules, name); }

std::span<const LibraryModule> stockScripts() { return kScripts; }

const LibraryModule* findStockScript(std::string_view name) { return findIn(kScripts, name); }

}  // namespace ff
