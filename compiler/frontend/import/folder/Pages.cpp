#include "compiler/frontend/import/folder/Pages.h"

#include "compiler/frontend/import/folder/Entries.h"
#include "runtime/support/Unicode.h"

namespace ff::folder {
namespace {

std::string_view withoutExtension(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  const bool hasOne = dot != std::string_view::npos && unicode::folded(name.substr(dot)) == ".txt";
  return hasOne ? name.substr(0, dot) : name;
}

/// Such a file may copy or quote a page.
bool isNamedLikeStray(std::string_view name) {
  const std::string folded = unicode::folded(name);
  return folded.find_first_of(".#~") == 0 || folded.starts_with("readme");
}

bool readsLikePage(std::string_view bytes) {
  if (bytes.find('\0') != std::string_view::npos) return false;
  for (Excerpt rest{bytes}; !rest.text.empty();) {
    const std::string_view line = takeLine(rest).text;
    if (line.starts_with("story:") || line.starts_with("choice:")) return true;
  }
  return false;
}

}  // namespace

Pages::Pages(const PageFiles& files, SourceRange origin, Diagnostics& diagnostics)
    : source_(files), origin_(origin), diagnostics_(diagnostics) {
  // Of `a.TXT` and `a.txt`, the second is sorted last and wins.
  for (const std::string& name : files.names) files_[nameIn(withoutExtension(name))] = {name};
  for (auto file = files_.begin(); file != files_.end(); ++file)
    byFoldedName_.emplace(unicode::folded(file->first), file);
  unexamined_ = files_.begin();
}

std::optional<ast::Name> Pages::find(Excerpt mention) {
  if (!has(nameIn(mention.text))) mention = mention.narrowedTo(withoutExtension(mention.text));
  ast::Name name{nameIn(mention.text), mention.range()};
  const auto page = has(name.text) ? files_.find(name.text) : findInAnyCase(name);
  if (page != files_.end()) {
    open(page, name.range);
    if (page->second.state == File::State::Failed) return std::nullopt;
    return ast::Name{page->first, name.range};
  }
  if (name.text.find_first_of("/\\") == std::string::npos) return name;
  diagnostics_.report(Code::BadPage, name.range,
                      "`{}` is a path, and a page must lie beside adventure.txt; put the file "
                      "there, and give only its name",
                      name.text);
  return std::nullopt;
}

Pages::Files::iterator Pages::findInAnyCase(const ast::Name& name) {
  const auto [first, last] = byFoldedName_.equal_range(unicode::folded(name.text));
  if (first == last || std::next(first) != last) return files_.end();
  const auto page = first->second;
  diagnostics_
      .report(Code::PageCase, name.range, "`{}` differs from its file's name in letter case",
              name.text)
      .suggest(page->first);
  return page;
}

void Pages::open(Files::iterator page, SourceRange use) {
  auto& [name, file] = *page;
  if (file.state != File::State::Unopened) return;
  const std::optional<Excerpt> text = source_.open(file.fileName, use);
  file.state = text ? File::State::Open : File::State::Failed;
  if (text) waiting_.push({name, *text});
}

std::optional<Page> Pages::next() {
  for (; waiting_.empty() && unexamined_ != files_.end(); ++unexamined_) {
    const File& file = unexamined_->second;
    if (file.state == File::State::Unopened && !isNamedLikeStray(file.fileName) &&
        readsLikePage(source_.peek(file.fileName))) {
      open(unexamined_, origin_);
    }
  }
  if (waiting_.empty()) return std::nullopt;
  Page page = std::move(waiting_.front());
  waiting_.pop();
  return page;
}

}  // namespace ff::folder
