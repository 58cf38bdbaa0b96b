#include <map>
#include <set>

#include "compiler/driver/SourceFormat.h"
#include "compiler/print/ExpressionPrinter.h"
#include "compiler/studio/jobs/Job.h"
#include "compiler/studio/jobs/Manuscript.h"
#include "compiler/syntax/BookReader.h"
#include "compiler/syntax/Modules.h"
#include "runtime/support/Unicode.h"
#include "vm/arena/Terms.h"

namespace ff::studio {
namespace {

namespace fs = std::filesystem;

/// What a file says before its first section.
struct Head {
  struct Use {
    /// From the root.
    std::string path;
    LineEdit line;
  };

  std::map<std::string, std::string> about;
  std::vector<Use> uses;
};
using Heads = std::map<std::string, Head>;

std::string wordsOf(const ast::ExprPtr& expr) {
  std::string words;
  if (const auto* literal = expr ? std::get_if<ast::TextLiteral>(&expr->node) : nullptr) {
    for (const ast::TextPart& part : literal->text) words += part.words;
  }
  return words;
}

Head headOf(const Manuscript& file, LineParser& parser) {
  Head head;
  Diagnostics ignored;
  const ast::File syntax = readBookFile(file.head(), parser, ignored);
  for (const ast::Declaration& declaration : syntax.declarations) {
    if (const auto* about = std::get_if<ast::About>(&declaration.node))
      head.about[about->field] = wordsOf(about->text);
    const auto* use = std::get_if<ast::Use>(&declaration.node);
    if (use == nullptr || !use->isFile) continue;
    const Manuscript::Entry& line = file.entryAt(use->name.range.begin);
    head.uses.push_back({(fs::path(file.path()).parent_path() / use->name.text).lexically_normal(),
                         {file.path(), line.number, line.end, std::string(line.content.text)}});
  }
  return head;
}

Heads headsIn(const Folder& folder) {
  Heads heads;
  LineParser parser;
  for (const std::string& path : folder.sources()) {
    try {
      heads[path] =
          formatOf(path) == SourceFormat::Book ? headOf(Manuscript(folder, path), parser) : Head{};
    } catch (const FileError&) {
      // It is still listed, and opening it tells the writer what is wrong.
      heads[path] = {};
    }
  }
  return heads;
}

/// `main`, and then all that it uses.
std::vector<std::string> filesOf(const std::string& main, const Heads& heads) {
  std::vector files = {main};
  std::set seen = {main};
  for (std::size_t index = 0; index < files.size(); ++index) {
    for (const Head::Use& use : heads.at(files[index]).uses) {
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
  const std::size_t comment = findCommentInCode(line.text);
  return fmt::format("~ use {}{}\n", quotedFrom(line.path, path),
                     comment < line.text.size() ? "  " + line.text.substr(comment) : "");
}

}  // namespace

Json surveyFolder(Job& job) {
  Heads heads = headsIn(job.folder());
  std::set<std::string> parts;
  for (const auto& [path, head] : heads) {
    for (const Head::Use& use : head.uses) parts.insert(use.path);
  }

  Json survey = {{"books", Json::array()}};
  for (auto& [path, head] : heads) {
    if (parts.contains(path) && !head.about.contains("title")) continue;
    survey["books"].push_back({{"path", path},
                               {"title", head.about["title"]},
                               {"description", head.about["description"]},
                               {"files", filesOf(path, heads)}});
  }
  for (const LibraryModule& script : stockScripts()) survey["scripts"].push_back(script.name);
  for (const arena::Stage stage : arena::kStages) survey["stages"].push_back(nameOf(stage));
  return survey;
}

Json relinkFile(Job& job) {
  const std::optional<std::string> from = optionalText(job.order(), "from");
  const std::optional<std::string> to = optionalText(job.order(), "to");
  if (!from) {
    const Manuscript main(job.folder(), job.text("book"));
    const LineEdit edit = main.addDeclaration("use", quotedFrom(main.path(), job.text("to")));
    return {{"edits", std::vector{edit}}};
  }

  std::vector<LineEdit> edits;
  for (const auto& [path, head] : headsIn(job.folder())) {
    for (const auto& [used, line] : head.uses) {
      if (unicode::normalized(used) == unicode::normalized(*from))
        edits.push_back({path, line.from, line.to, to ? useLineFor(line, *to) : ""});
    }
  }
  return {{"edits", edits}};
}

}  // namespace ff::studio
