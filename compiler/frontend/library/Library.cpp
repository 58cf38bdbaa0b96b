#include "compiler/frontend/library/Library.h"

#include <algorithm>
#include <array>

#include "compiler/frontend/syntax/AstEncoding.h"

namespace ff {
namespace {

constexpr std::array kEncodedModules = {
#define FF_MODULE(name, bytes) LibraryModule{name, {bytes, sizeof(bytes) - 1}},
#include "stdlib/EncodedModules.def"
};

std::map<std::string, std::string> indexLibraries() {
  std::map<std::string, std::string> index;
  for (const LibraryModule& module : libraryModules()) {
    for (const std::string& name : namesDeclaredBy(module)) index.emplace(name, module.name);
  }
  for (const LibraryModule& script : stockScripts()) index.emplace(script.name, script.name);
  return index;
}

}  // namespace

std::vector<ast::Declaration> declarationsOf(const LibraryModule& module, std::uint32_t offset) {
  return decodeDeclarations(
      std::ranges::find(kEncodedModules, module.name, &LibraryModule::name)->text, offset);
}

std::vector<std::string> namesDeclaredBy(const LibraryModule& module) {
  std::vector<std::string> names;
  for (const ast::Declaration& declaration : declarationsOf(module, 0)) {
    if (!declaration.isPrivate)
      std::ranges::move(ast::namesDeclaredBy(declaration), std::back_inserter(names));
  }
  return names;
}

std::string libraryThatDeclares(const std::string& name) {
  static const std::map<std::string, std::string> kIndex = indexLibraries();
  const auto found = kIndex.find(name);
  return found == kIndex.end() ? "" : found->second;
}

}  // namespace ff
