#include "compiler/tools/lsp/workspace/OpenBooks.h"

#include <algorithm>
#include <utility>

#include "compiler/frontend/syntax/FileParts.h"
#include "compiler/tools/lsp/workspace/BookFinder.h"

namespace ff::lsp {
namespace {

/// Far more would only slow the editor down.
constexpr std::size_t kMaxProblemsInFile = 1'000;

std::string joinedUseLines(const Document& document) {
  std::string joined;
  for (const Excerpt line : useLinesOf(document.whole())) joined += line.text;
  return joined;
}

/// Errors go before warnings, if there is no room for all.
std::vector<Problem> mostSevere(const std::vector<Problem>& all) {
  if (all.size() <= kMaxProblemsInFile) return all;
  std::vector<Problem> kept;
  for (const Severity severity : {Severity::Error, Severity::Warning}) {
    for (const Problem& problem : all) {
      if (problem.severity == severity && kept.size() < kMaxProblemsInFile) kept.push_back(problem);
    }
  }
  return kept;
}

/// A file that two books share has its own mistakes in both.
void addNewProblems(const std::vector<Problem>& more, std::vector<Problem>& known) {
  const std::size_t count = known.size();
  for (Problem& problem : mostSevere(more)) {
    if (std::count(known.begin(), known.begin() + count, problem) == 0)
      known.push_back(std::move(problem));
  }
}

}  // namespace

void OpenBooks::fileChanged(const Path& key) {
  edited_.insert(key);
  for (auto& [mainFile, book] : books_) book.fileChanged(key);
}

void OpenBooks::filesMoved() {
  needsAssigning_ = true;
  for (auto& [mainFile, book] : books_) book.filesAppeared();
}

OpenBooks::Path OpenBooks::mainFileOf(const Document& document) {
  applyChanges();
  const auto file = openFiles_.find(document.key);
  return file != openFiles_.end() ? file->second.mainFile
                                  : BookFinder(workspace_).mainFilesOf(document).front();
}

std::vector<OpenBooks::Path> OpenBooks::mainFiles() {
  applyChanges();
  std::vector<Path> all;
  all.reserve(books_.size());
  for (const auto& [mainFile, book] : books_) all.push_back(mainFile);
  return all;
}

const Problems& OpenBooks::problems(PositionEncoding units) {
  applyChanges();
  bool hasChanged = std::exchange(hasLostBooks_, false);
  for (auto& [mainFile, book] : books_) hasChanged |= book.check(units);
  if (!hasChanged) return problems_;
  problems_.clear();
  for (const auto& [mainFile, book] : books_) {
    for (const auto& [uri, problems] : book.problems()) addNewProblems(problems, problems_[uri]);
  }
  return problems_;
}

/// Only a `use` line can move a file from one book to another.
void OpenBooks::applyChanges() {
  for (auto& [mainFile, book] : books_) needsAssigning_ |= book.noticeChangesOnDisk();
  for (const Path& key : std::exchange(edited_, {})) {
    const auto document = workspace_.opened().find(key);
    const auto file = openFiles_.find(key);
    needsAssigning_ |= document == workspace_.opened().end() || file == openFiles_.end() ||
                       file->second.useLines != joinedUseLines(*document->second);
  }
  if (std::exchange(needsAssigning_, false)) assignBooks();
}

void OpenBooks::assignBooks() {
  BookFinder finder(workspace_);
  std::set<Path> wanted;
  openFiles_.clear();
  for (const auto& [key, document] : workspace_.opened()) {
    const Path mainFile = finder.mainFilesOf(*document).front();
    openFiles_[key] = {mainFile, joinedUseLines(*document)};
    if (!document->isLibrary()) wanted.insert(mainFile);
  }
  hasLostBooks_ |=
      std::erase_if(books_, [&](const auto& book) { return !wanted.contains(book.first); }) > 0;
  for (const Path& mainFile : wanted) books_.try_emplace(mainFile, workspace_, mainFile);
}

}  // namespace ff::lsp
