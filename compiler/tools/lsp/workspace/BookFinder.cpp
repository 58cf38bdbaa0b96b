#include "compiler/tools/lsp/workspace/BookFinder.h"

#include <algorithm>

#include "compiler/driver/SourceFormat.h"
#include "compiler/driver/UseTargets.h"
#include "compiler/frontend/syntax/FileParts.h"

namespace ff::lsp {

namespace fs = std::filesystem;

namespace {

/// For a file outside the client's folders.
constexpr std::ptrdiff_t kFoldersAbove = 3;

/// How many folders above `folder` may hold its book.
std::ptrdiff_t roomAbove(const fs::path& folder, const std::set<fs::path>& bounds) {
  // The outermost comes first.
  for (const fs::path& bound : bounds) {
    const fs::path relative = folder.lexically_relative(bound);
    if (relative == ".") return 0;
    if (!relative.empty() && *relative.begin() != "..")
      return std::distance(relative.begin(), relative.end());
  }
  return kFoldersAbove;
}

}  // namespace

BookFinder::BookFinder(const Workspace& workspace) : workspace_(workspace) {
  for (const auto& [key, document] : workspace.opened()) {
    if (!document->isLibrary()) addNeighbours(document->source.path);
  }
}

std::vector<fs::path> BookFinder::mainFilesOf(const Document& document) {
  if (document.isLibrary()) return {document.source.path};
  addNeighbours(document.source.path);
  std::vector<Path> holders;
  std::ranges::copy_if(candidates_, std::back_inserter(holders),
                       [&](const Path& file) { return reachOf(file).contains(document.key); });
  // A file reaches more than any that it uses, unless that uses it in turn.
  std::ranges::stable_sort(holders, std::greater(), [&](const Path& file) {
    return std::pair(reachOf(file).size(), file.filename() == "book.ff");
  });

  std::vector<Path> mainFiles;
  for (const Path& file : holders) {
    const auto usesIt = [&, key = keyOf(file)](const Path& mainFile) {
      return reachOf(mainFile).contains(key);
    };
    if (std::ranges::none_of(mainFiles, usesIt)) mainFiles.push_back(file);
  }
  if (mainFiles.empty()) mainFiles.push_back(document.source.path);
  return mainFiles;
}

void BookFinder::addNeighbours(const Path& file) {
  candidates_.insert(file);
  Path folder = file.parent_path();
  for (auto left = roomAbove(folder, workspace_.folders); left >= 0; --left) {
    if (listedFolders_.insert(folder).second) {
      std::error_code error;
      for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        if (formatOf(entry->path()) == SourceFormat::Book) candidates_.insert(entry->path());
      }
    }
    folder = folder.parent_path();
  }
}

const std::set<fs::path>& BookFinder::reachOf(const Path& file) {
  const auto [entry, isNew] = reaches_.try_emplace(file);
  if (!isNew) return entry->second;
  for (std::vector<Path> waiting = {file}; !waiting.empty();) {
    const Path next = std::move(waiting.back());
    waiting.pop_back();
    if (entry->second.insert(keyOf(next)).second)
      std::ranges::copy(filesUsedBy(next), std::back_inserter(waiting));
  }
  return entry->second;
}

const std::vector<fs::path>& BookFinder::filesUsedBy(const Path& file) {
  const auto [entry, isNew] = uses_.try_emplace(file);
  if (!isNew) return entry->second;
  try {
    const DocumentPtr user = workspace_.load(file);
    for (const Excerpt line : useLinesOf(user->whole())) {
      if (std::optional<Path> used = fileUsedIn(line, *user, parser_))
        entry->second.push_back(std::move(*used));
    }
  } catch (const FileError&) {
    entry->second.clear();
  }
  return entry->second;
}

std::optional<fs::path> fileUsedIn(Excerpt line, const Document& user, LineParser& parser) {
  const Parsed<CodeLine> parsed = parser.code(line);
  const auto* declaration = std::get_if<ast::Declaration>(std::get_if<CodeLine>(&parsed));
  const auto* use = declaration != nullptr ? std::get_if<ast::Use>(&declaration->node) : nullptr;
  if (use == nullptr || !use->isFile) return std::nullopt;
  Diagnostics ignored;
  return findUsedFile(use->name, user.source.path.parent_path(), diskTree(), ignored);
}

}  // namespace ff::lsp
