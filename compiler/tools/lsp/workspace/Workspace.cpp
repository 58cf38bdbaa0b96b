#include "compiler/tools/lsp/workspace/Workspace.h"

#include <fmt/core.h>

#include <utility>

#include "compiler/frontend/source/Limits.h"
#include "compiler/tools/lsp/workspace/Uri.h"
#include "runtime/system/Files.h"

namespace ff::lsp {

namespace fs = std::filesystem;

namespace {

/// A buffer with no file is alone in a folder that does not exist.
fs::path standInFor(const std::string& uri, bool isScript) {
  return fmt::format("/unsaved-{:x}/untitled.{}", std::hash<std::string>()(uri),
                     isScript ? "fight" : "ff");
}

void writeReadOnly(const fs::path& path, const std::string& text) {
  if (fs::exists(path) && readFile(path, text.size()) == text) return;
  fs::create_directories(path.parent_path());
  fs::remove(path);  // A stale copy is read-only too.
  replaceFile(path, text);
  fs::permissions(path, fs::perms::owner_read | fs::perms::group_read | fs::perms::others_read);
}

}  // namespace

fs::path keyOf(const fs::path& path) {
  std::error_code error;
  fs::path key = fs::weakly_canonical(path, error);
  return error ? path : key;
}

DocumentPtr builtInDocument(const fs::path& fileName, std::string_view text) {
  Document document{.source = {fileName, fileName.stem().string()}, .key = fileName};
  document.replace({}, text);
  return std::make_shared<Document>(std::move(document));
}

Document& Workspace::open(const std::string& uri, bool isScript) {
  Document document = describe(pathOfUri(uri).value_or(standInFor(uri, isScript)));
  document.uri = uri;
  document.replace({}, "");
  close(uri);
  Document& buffer = *(buffers_[uri] = std::make_shared<Document>(std::move(document)));
  makeCurrent(uri);
  return buffer;
}

void Workspace::close(const std::string& uri) {
  const DocumentPtr document = findOpen(uri);
  if (!document) return;
  buffers_.erase(uri);
  if (opened_.at(document->key) != document) return;
  opened_.erase(document->key);
  for (const DocumentPtr& other : buffersOf(document->key)) makeCurrent(other->uri);
}

std::shared_ptr<Document> Workspace::findOpen(const std::string& uri) const {
  const auto found = buffers_.find(uri);
  return found != buffers_.end() ? found->second : nullptr;
}

std::vector<DocumentPtr> Workspace::buffersOf(const Path& key) const {
  std::vector<DocumentPtr> found;
  for (const auto& [uri, buffer] : buffers_) {
    if (buffer->key == key) found.push_back(buffer);
  }
  return found;
}

bool Workspace::makeCurrent(const std::string& uri) {
  const std::shared_ptr<Document> buffer = findOpen(uri);
  return buffer && std::exchange(opened_[buffer->key], buffer) != buffer;
}

DocumentPtr Workspace::load(const Path& path) const {
  Document document = describe(path);
  if (const auto found = opened_.find(document.key); found != opened_.end()) return found->second;
  std::error_code ignored;
  // Reading a pipe might never end.
  const std::optional<std::string> bytes =
      fs::is_other(path, ignored) ? std::nullopt : read_(path, kMaxSourceBytes);
  if (!bytes) throw FileError(fmt::format("`{}` is too large, or is not a file", path.string()));
  const std::size_t start = bytes->starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  document.replace({}, std::string_view(*bytes).substr(start));
  return std::make_shared<Document>(std::move(document));
}

DocumentPtr Workspace::loadUri(const std::string& uri) const {
  if (DocumentPtr document = findOpen(uri)) return document;
  if (const std::optional<Path> path = pathOfUri(uri)) return load(*path);
  throw FileError(fmt::format("`{}` is not open, and is not a file", uri));
}

std::optional<std::string> Workspace::read(const Path& path, std::size_t maxBytes) const {
  const auto found = opened_.find(keyOf(path));
  if (found == opened_.end()) return read_(path, maxBytes);
  const std::string& text = found->second->source.text;
  return text.size() <= maxBytes ? std::optional(bytesForCompiler(text)) : std::nullopt;
}

std::string Workspace::uriOf(const Path& path) const {
  const auto found = opened_.find(keyOf(path));
  return found != opened_.end() ? found->second->uri : uriOfPath(path);
}

std::optional<std::string> Workspace::uriOf(const Document& document) const {
  if (!document.uri.empty()) return document.uri;
  if (libraryFolder_.empty()) return std::nullopt;
  const Path copy = libraryFolder_ / document.source.path;
  try {
    writeReadOnly(copy, document.source.text);
    return uriOf(copy);
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

/// With no text yet.
Document Workspace::describe(const Path& path) const {
  Document document{.source = {path}, .uri = uriOfPath(path), .key = keyOf(path)};
  if (!libraryFolder_.empty() && document.key.parent_path() == keyOf(libraryFolder_))
    document.source.library = path.stem().string();
  return document;
}

}  // namespace ff::lsp
