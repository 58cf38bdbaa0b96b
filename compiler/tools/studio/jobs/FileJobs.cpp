#include <map>
#include <set>

#include "compiler/driver/SourceFormat.h"
#include "compiler/frontend/format/ExpressionPrinter.h"
#include "compiler/frontend/locale/Language.h"
#include "compiler/frontend/syntax/BookReader.h"
#include "compiler/frontend/syntax/Modules.h"
#include "compiler/frontend/syntax/Tokens.h"
#include "compiler/tools/lsp/features/ScriptRename.h"
#include "compiler/tools/studio/jobs/ClientRange.h"
#include "compiler/tools/studio/jobs/EditableSource.h"
#include "compiler/tools/studio/jobs/Job.h"
#include "runtime/support/Unicode.h"
#include "vm/arena/Terms.h"

namespace ff::studio {
namespace {

namespace fs = std::filesystem;

/// What a file says before its first section.
struct Preamble {
  struct Use {
    /// From the root.
    std::string path;
    LineEdit line;
  };

  std::map<std::string, std::string> about;
  std::vector<Use> uses;
};
using Preambles = std::map<std::string, Preamble>;

std::string wordsOf(const ast::ExprPtr& expr) {
  std::string words;
  if (const auto* literal = expr ? std::get_if<ast::TextLiteral>(&expr->node) : nullptr) {
    for (const ast::TextPart& part : literal->text) words += part.words;
  }
  return words;
}

Preamble headOf(const EditableSource& file, LineParser& parser) {
  Preamble head;
  Diagnostics ignored;
  const ast::File syntax = readBookFile(file.head(), parser, ignored);
  for (const ast::Declaration& declaration : syntax.declarations) {
    if (const auto* about = std::get_if<ast::About>(&declaration.node))
      head.about[about->field] = wordsOf(about->text);
    const auto* use = std::get_if<ast::Use>(&declaration.node);
    if (use == nullptr || !use->isFile) continue;
    const EditableSource::Entry& line = file.entryAt(use->name.range.begin);
    head.uses.push_back({(fs::path(file.path()).parent_path() / use->name.text).lexically_normal(),
                         {file.path(), line.number, line.end, std::string(line.content.text)}});
  }
  return head;
}

Preambles headsIn(const RootFolder& folder) {
  Preambles heads;
  LineParser parser;
  for (const std::string& path : folder.sources()) {
    if (!isInOwnLanguage(path)) continue;
    try {
      heads[path] = formatOf(path) == SourceFormat::Book
                        ? headOf(EditableSource(folder, path), parser)
                        : Preamble{};
    } catch (const FileError&) {
      // It is still listed, and opening it tells the writer what is wrong.
      heads[path] = {};
    }
  }
  return heads;
}

/// `main`, and then all that it uses.
std::vector<std::string> filesOf(const std::string& main, const Preambles& heads) {
  std::vector files = {main};
  std::set seen = {main};
  for (std::size_t index = 0; index < files.size(); ++index) {
    for (const Preamble::Use& use : heads.at(files[index]).uses) {
      if (heads.contains(use.path) && seen.insert(use.path).second) files.push_back(use.path);
    }
  }
  return files;
}

std::string quotedFrom(const fs::path& user, const fs::path& used) {
  return ExpressionPrinter::quoted(used.lexically_proximate(user.parent_path()).string());
}

/// It keeps its comment.
std::string useLineFor(const LineEdit& line, const std::string& path) {
  const std::string_view comment = commentIn({.kind = LineKind::Code, .content = {line.text}});
  return fmt::format("~ use {}{}{}\n", quotedFrom(line.path, path), comment.empty() ? "" : "  ",
                     comment);
}

/// The files that no other uses, and those that have a title.
std::vector<std::string> mainFilesAmong(const Preambles& heads) {
  std::set<std::string> parts;
  for (const auto& [path, head] : heads) {
    for (const Preamble::Use& use : head.uses) parts.insert(use.path);
  }
  std::vector<std::string> paths;
  for (const auto& [path, head] : heads) {
    if (!parts.contains(path) || head.about.contains("title")) paths.push_back(path);
  }
  return paths;
}

/// As the language server's text edits, each with its path. `users` are the files that use it.
Json mentionsOfScript(const RootFolder& folder, const Preambles& heads,
                      const std::set<std::string>& users, const fs::path& from,
                      const fs::path& to) {
  std::vector<fs::path> mainFiles;
  for (const std::string& path : mainFilesAmong(heads)) {
    const auto isUser = [&](const std::string& file) { return users.contains(file); };
    if (std::ranges::any_of(filesOf(path, heads), isUser))
      mainFiles.push_back(folder.root() / path);
  }
  const auto [name, places] =
      lsp::planScriptRename(lsp::Workspace(folder.reader(), {}), mainFiles, from, to);

  Json mentions = Json::array();
  for (const auto& [document, range] : places) {
    const lsp::ClientRange span =
        lsp::Locator(document->source, lsp::PositionEncoding::Utf16).spanOf(range);
    mentions.push_back({{"path", document->key.lexically_relative(folder.root()).string()},
                        {"range", rangeAsJson(span)},
                        {"newText", name}});
  }
  return mentions;
}

}  // namespace

Json surveyFolder(Job& job) {
  Preambles heads = headsIn(job.folder());
  Json survey = {{"books", Json::array()}};
  for (const std::string& path : mainFilesAmong(heads)) {
    Preamble& head = heads.at(path);
    survey["books"].push_back({{"path", path},
                               {"title", head.about["title"]},
                               {"description", head.about["description"]},
                               {"language", readLanguageTag(head.about["language"]).value_or("")},
                               {"files", filesOf(path, heads)}});
  }
  for (const LibraryModule& script : stockScripts()) survey["scripts"].push_back(script.name);
  for (const arena::Stage stage : arena::kStages) survey["stages"].push_back(nameOf(stage));
  for (const Importer& importer : importers()) {
    const std::span parts = importer.partExtensions;
    survey["importers"].push_back({{"name", importer.name},
                                   {"extension", importer.extension},
                                   {"mainFile", importer.mainFile},
                                   {"partExtensions", std::vector(parts.begin(), parts.end())}});
  }
  return survey;
}

Json relinkFile(Job& job) {
  const std::optional<std::string> from = optionalText(job.order(), "from");
  const std::optional<std::string> to = optionalText(job.order(), "to");
  if (!from) {
    const EditableSource main(job.folder(), job.text("book"));
    const LineEdit edit = main.addDeclaration("use", quotedFrom(main.path(), job.text("to")));
    return {{"edits", std::vector{edit}}, {"mentions", Json::array()}};
  }

  const Preambles heads = headsIn(job.folder());
  std::vector<LineEdit> edits;
  std::set<std::string> users;
  for (const auto& [path, head] : heads) {
    for (const auto& [used, line] : head.uses) {
      if (unicode::normalized(used) != unicode::normalized(*from)) continue;
      edits.push_back({path, line.from, line.to, to ? useLineFor(line, *to) : ""});
      users.insert(path);
    }
  }
  const bool renamesScript = to && formatOf(*from) == SourceFormat::FightScript;
  return {{"edits", edits},
          {"mentions", renamesScript ? mentionsOfScript(job.folder(), heads, users, *from, *to)
                                     : Json::array()}};
}

}  // namespace ff::studio
