#include "compiler/publish/source/Convert.h"

#include "compiler/frontend/format/PrintBook.h"
#include "compiler/frontend/format/RenameSections.h"

namespace ff {
namespace {

ast::File readAdventure(const std::filesystem::path& source, const FileReader& read) {
  Sources sources;
  Diagnostics alreadyShown;
  ast::Book book = loadBook(source, read, sources, alreadyShown);
  return {std::move(book.modules.back().declarations), std::move(book.sections)};
}

void dropNeedlessStart(ast::File& file) {
  std::erase_if(file.declarations, [&](const ast::Declaration& declaration) {
    const auto* start = std::get_if<ast::Start>(&declaration.node);
    return start != nullptr && start->section.text == file.sections.front().name.text;
  });
}

}  // namespace

std::string convertToBook(const std::filesystem::path& source, const FileReader& read) {
  ast::File file = readAdventure(source, read);
  dropNeedlessStart(file);
  renameSections(file);
  return printBook(file);
}

}  // namespace ff
