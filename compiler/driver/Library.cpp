#include "compiler/driver/Library.h"

namespace ff {
namespace {

std::map<std::string, std::string> indexModules() {
  std::map<std::string, std::string> index;
  for (const LibraryModule& module : libraryModules()) {
    for (const std::string& name : namesDeclaredBy(module)) index.emplace(name, module.name);
  }
  for (const LibraryModule& script : stockScripts()) index.emplace(script.name, script.name);
  return index;
}

const std::map<std::string, std::string>& sharedIndex() {
  static const std::map<std::string, std::string> kIndex = indexModules();
  return kIndex;
}

}  // namespace

std::string LibraryIndex::moduleThatDeclares(const std::string& name) {
  if (modulesByName_ == nullptr) modulesByName_ = &sharedIndex();
  const auto found = modulesByName_->find(name);
  return found == modulesByName_->end() ? "" : found->second;
}

}  // namespace ff
