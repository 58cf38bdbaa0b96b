#include "compiler/tools/lsp/workspace/WatchedBook.h"

#include <algorithm>
#include <utility>

namespace ff::lsp {
namespace {

/// Puts diagnostics into the client's terms.
class ProblemList {
 public:
  ProblemList(const Sources& sources, const Workspace& workspace, PositionEncoding units)
      : sources_(sources), workspace_(workspace), units_(units) {}

  void add(const Diagnostic& diagnostic) {
    Problem problem{diagnostic.code, diagnostic.severity, {}, diagnostic.message};
    const SourceRange range = diagnostic.range;
    if (diagnostic.replacement)
      problem.fixes.push_back(Fix::replace(range, *diagnostic.replacement));
    std::ranges::copy(diagnostic.fixes, std::back_inserter(problem.fixes));
    const std::uint32_t offset = fileAt(range).offset;
    for (Fix& fix : problem.fixes) {
      if (fix.hasRange()) fix.range = {fix.range.begin - offset, fix.range.end - offset};
    }
    problem.span = spanOf(range);
    if (const auto& note = diagnostic.note)
      problem.note = {fileAt(note->range).uri, spanOf(note->range), note->message};
    problems_[fileAt(range).uri].push_back(std::move(problem));
  }

  Problems take() { return std::move(problems_); }

 private:
  struct File {
    std::string uri;
    Locator locator;
    std::uint32_t offset = 0;
  };

  File& fileAt(SourceRange range) {
    const SourceFile& source = sources_.fileAt(range.begin);
    if (const auto found = files_.find(source.index); found != files_.end()) return found->second;
    File file{workspace_.uriOf(source.path), {source, units_}, source.offset};
    return files_.emplace(source.index, std::move(file)).first->second;
  }

  ClientRange spanOf(SourceRange range) {
    File& file = fileAt(range);
    return file.locator.spanOf({range.begin - file.offset, range.end - file.offset});
  }

  const Sources& sources_;
  const Workspace& workspace_;
  PositionEncoding units_;
  std::map<std::uint32_t, File> files_;
  Problems problems_;
};

bool lacksFile(const Diagnostic& diagnostic) {
  return diagnostic.code == Code::BadUse || diagnostic.code == Code::BadPicture;
}

}  // namespace

void WatchedBook::fileChanged(const Path& key) {
  if (files_.contains(key)) changed_.insert(key);
}

void WatchedBook::filesAppeared() {
  needsReload_ |= !live_ || std::ranges::any_of(live_->diagnostics().all(), lacksFile);
}

bool WatchedBook::noticeChangesOnDisk() {
  bool hasNoticed = false;
  for (auto& [path, known] : missing_) {
    const Stamp stamp = stampOf(path);
    hasNoticed |= std::exchange(known, stamp) != stamp;
  }
  needsReload_ |= hasNoticed;
  for (auto& [key, file] : files_) {
    if (workspace_.opened().contains(key)) continue;
    const Stamp stamp = stampOf(file.path);
    if (std::exchange(file.stamp, stamp) == stamp) continue;
    changed_.insert(key);
    hasNoticed = true;
  }
  return hasNoticed;
}

bool WatchedBook::check(PositionEncoding units) {
  const std::set<Path> changed = std::exchange(changed_, {});
  const bool needsReload = std::exchange(needsReload_, false);
  if (changed.empty() && !needsReload) return false;
  problems_.clear();
  missing_.clear();
  try {
    if (live_ && !needsReload && changed.size() == 1) {
      live_->fileChanged(Path(files_.at(*changed.begin()).path));
    } else {
      live_.reset();
      files_.clear();
      live_.emplace(mainFile_, CompileOptions{.read = std::bind_front(&WatchedBook::read, this)});
    }
  } catch (const FileError&) {
    live_.reset();
    return true;
  }
  ProblemList list(live_->sources(), workspace_, units);
  for (const Diagnostic& diagnostic : live_->diagnostics().all()) {
    list.add(diagnostic);
    if (lacksFile(diagnostic)) watchMissingFile(diagnostic);
  }
  problems_ = list.take();
  return true;
}

WatchedBook::Stamp WatchedBook::stampOf(const Path& path) {
  std::error_code ignored;
  return {std::filesystem::last_write_time(path, ignored),
          std::filesystem::file_size(path, ignored)};
}

/// Its folder is watched too, since the file may appear under another spelling of its name.
void WatchedBook::watchMissingFile(const Diagnostic& diagnostic) {
  const auto [begin, end] = diagnostic.range;
  const SourceFile& user = live_->sources().fileAt(begin);
  std::string name = user.text.substr(begin - user.offset, end - begin);
  std::erase(name, '"');
  std::ranges::replace(name, '\\', '/');
  const Path file = user.path.parent_path() / name;
  for (const Path& path : {file, file.parent_path()}) missing_.emplace(path, stampOf(path));
}

std::optional<std::string> WatchedBook::read(const Path& path, std::size_t maxBytes) {
  files_[keyOf(path)] = {path, stampOf(path)};
  return workspace_.read(path, maxBytes);
}

}  // namespace ff::lsp
