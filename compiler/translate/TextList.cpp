#include "compiler/translate/TextList.h"

#include <fmt/format.h>

#include "compiler/translate/Markup.h"

namespace ff::translate {
namespace {

using sema::SourceText;

std::string ownerOf(const ast::Declaration& declaration) {
  if (const auto* about = std::get_if<ast::About>(&declaration.node)) return "~ " + about->field;
  if (const auto* action = std::get_if<ast::Action>(&declaration.node)) return action->name.text;
  if (std::holds_alternative<ast::When>(declaration.node)) return "~ when";
  const std::vector<std::string> names = ast::namesDeclaredBy(declaration);
  return names.empty() ? "~ setup" : names.front();
}

}  // namespace

TextList::TextList(const ast::Book& book, const Sources& sources)
    : sources_(sources), owners_{{0, "~ book"}} {
  for (const ast::Declaration& declaration : book.modules.back().declarations) {
    owners_[declaration.range.begin] = ownerOf(declaration);
    if (const auto* items = std::get_if<ast::Items>(&declaration.node)) {
      for (const ast::Item& item : items->items) owners_[item.name.range.begin] = item.name.text;
    }
  }
  for (const ast::Section& section : book.sections)
    owners_[section.extent.begin] = section.name.text;
}

ListedText* TextList::add(const SourceText& source) {
  const std::string_view library = sources_.fileAt(source.range.begin).library;
  const bool isInLibrary = !library.empty();
  // In a library, a text of one letter is a mark on a board.
  const bool mayBeMark = isInLibrary && source.kind == SourceText::Kind::Quoted;
  // A paper edition builds its own sentences, so their punctuation must be translated too.
  if (library != "paper" && countLetters(source) < (mayBeMark ? 2 : 1)) return nullptr;
  std::string words = markupOf(source);
  if (const auto met = byPlace_.find({source.range.begin, words}); met != byPlace_.end())
    return met->second;

  std::string context = contextOf(source, words);
  ListedText& text = texts_.emplace_back(ListedText{{std::move(context), std::move(words)},
                                                    source.kind,
                                                    source.range,
                                                    isInLibrary,
                                                    source.isNested});
  if (source.kind == SourceText::Kind::Quoted && source.text != nullptr) {
    for (const ast::TextPart& part : *source.text) text.pieces.push_back(part.words);
  }
  byPlace_.emplace(std::pair(source.range.begin, std::string_view(text.id.words)), &text);
  return &text;
}

std::string TextList::contextOf(const SourceText& source, const std::string& words) {
  const bool isKey = source.kind == SourceText::Kind::Key;
  const std::string& library = sources_.fileAt(source.range.begin).library;
  if (!library.empty()) return isKey ? fmt::format("~ use {}: key", library) : "~ use " + library;
  if (isKey) return std::string(kKeyContext);
  const std::string& owner = std::prev(owners_.upper_bound(source.range.begin))->second;
  const int count = source.isNested ? 1 : ++repeats_[{owner, words}];
  return count == 1 ? owner : fmt::format("{} #{}", owner, count);
}

}  // namespace ff::translate
