#include "compiler/driver/Library.h"

#include <algorithm>
#include <array>

#include "compiler/source/Overloaded.h"
#include "compiler/syntax/BookReader.h"

namespace ff {
namespace {

constexpr std::array kModules = {
#define FF_MODULE(name, text) LibraryModule{name, {text, sizeof(text) - 1}},
#include "stdlib/Modules.def"
};

std::map<std::string, std::string> indexModules() {
  std::map<std::string, std::string> index;
  LineParser parser;
  Diagnostics ignored;
  for (const LibraryModule& module : kModules) {
    const auto add = [&](const ast::Name& name) { index.emplace(name.text, module.name); };
    const Overloaded addNames{
        [&](const ast::Global& global) { add(global.binding.name); },
        [&](const ast::Items& items) { std::ranges::for_each(items.items, add, &ast::Item::name); },
        [&](const ast::Enum& type) {
          add(type.name);
          std::ranges::for_each(type.members, add);
        },
        [&](const ast::Record& record) { add(record.name); },
        [&](const ast::Procedure& procedure) { add(procedure.name); },
        [](const auto& /*nameless*/) {}};
    const ast::File file = readBookFile({module.text}, parser, ignored);
    for (const ast::Declaration& declaration : file.declarations)
      std::visit(addNames, declaration.node);
  }
  return index;
}

}  // namespace

std::span<const LibraryModule> libraryModules() { return kModules; }

const LibraryModule* findLibraryModule(std::string_view name) {
  const auto* found = std::ranges::find(kModules, name, &LibraryModule::name);
  return found == kModules.end() ? nullptr : found;
}

std::string LibraryIndex::moduleThatDeclares(const std::string& name) {
  if (!modulesByName_) modulesByName_ = indexModules();
  const auto found = modulesByName_->find(name);
  return found == modulesByName_->end() ? "" : found->second;
}

}  // namespace ff
