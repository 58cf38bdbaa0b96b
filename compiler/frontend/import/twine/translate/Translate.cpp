#include "compiler/frontend/import/twine/translate/Translate.h"

#include <algorithm>

#include "compiler/frontend/import/twine/Words.h"
#include "compiler/frontend/import/twine/translate/Declarations.h"
#include "compiler/frontend/import/twine/translate/Inference.h"
#include "compiler/frontend/import/twine/translate/PageGraph.h"
#include "compiler/frontend/import/twine/translate/PageWriter.h"
#include "compiler/frontend/import/twine/translate/Pages.h"
#include "compiler/frontend/source/Speller.h"
#include "runtime/support/Unicode.h"

namespace ff::twine {
namespace {

/// A story that does not name its format shows it by its macros.
Format formatOf(const Story& story) {
  const std::string name = unicode::folded(story.format.text);
  if (name.starts_with("harlowe")) return Format::Harlowe;
  if (name.starts_with("sugarcube")) return Format::SugarCube;
  if (!name.empty()) return Format::Other;
  const bool hasTags = std::ranges::any_of(story.passages, [](const Passage& passage) {
    const std::string_view text = passage.text.view();
    return !passage.hasTag("script") &&
           ((holds(text, "<<") && holds(text, ">>")) || holds(text, "][$") || holds(text, "[img["));
  });
  return hasTags ? Format::SugarCube : Format::Harlowe;
}

/// After an error, the first passage stands in for it.
const Passage& findStart(const Story& story, const Passages& passages, Diagnostics& diagnostics) {
  const std::string name = story.start ? story.start->text : "Start";
  if (const Passage* start = passages.find(name)) return *start;
  Speller speller(name);
  for (const Passage* passage : passages.with(Role::None)) speller.consider(passage->name.text);
  const Passage& first = *passages.with(Role::None).front();
  if (story.start) {
    diagnostics
        .report(Code::BadStory, story.start->range,
                "the story starts at `{}`, but no passage has that name", name)
        .suggest(speller.guess(), "write that passage, or change the name")
        .replacement.reset();
  } else {
    diagnostics.report(Code::BadStory, story.range,
                       "the story has no start; choose one in Twine, name a passage `Start`, or "
                       "give `StoryData` a `\"start\"`");
  }
  return speller.guess() ? *passages.find(*speller.guess()) : first;
}

std::vector<const Passage*> passagesOf(const std::vector<Page>& pages) {
  std::vector<const Passage*> passages;
  for (const Page& page : std::span(pages).subspan(1)) passages.push_back(page.passage);
  return passages;
}

class Translator {
 public:
  Translator(const Story& story, Passages& passages, const Passage& start, Findings& findings)
      : story_(story),
        passages_(passages),
        findings_(findings),
        pages_(makePages(passages, start, findings)),
        graph_(pages_),
        names_(passages, passagesOf(pages_)),
        variables_(names_),
        code_(passages.format(), variables_, names_),
        pictures_(findings),
        writer_(code_, variables_, names_, pictures_, findings) {}

  ast::File run() && {
    variables_.mayBeUnset = [&](const std::string& name) { return graph_.mayBeUnset(name); };
    inferTypes(pages_, variables_, code_);
    variables_.startNaming();
    leaveScriptsOut();
    ast::Block setup = writePages();
    if (hasScript_) {
      code_.moveTo(story_.range);
      setup.push_back({story_.range, ast::Comment{"For what is at the top of this file."}});
      setup.push_back({story_.range, ast::Evaluate{code_.callLibrary("untranslated_links")}});
    }
    file_.declarations = declare({story_, passages_, pages_, variables_, names_, code_},
                                 std::move(writer_.procedures), std::move(setup), file_.sections);
    if (!hasEnding_) allowCircle();
    file_.pictures = std::move(pictures_.embedded);
    return std::move(file_);
  }

 private:
  void leaveScriptsOut() {
    if (passages_.format() == Format::Other) {
      findings_.warn(Code::Untranslated, story_.format.range,
                     "only the text and the links of a {} story are read; its logic is translated "
                     "only from Harlowe and SugarCube",
                     story_.format.text);
      file_.comment =
          fmt::format("The logic of this {} story is not translated.\n", story_.format.text);
      hasScript_ = true;
    }
    for (const Passage* sheet : passages_.with(Role::Stylesheet)) {
      const std::string_view rules = unicode::trim(sheet->text.view());
      if (!rules.empty())
        findings_.noteDropped(sheet->text.placeOf(rules.substr(0, 1)), "the stylesheet");
    }
    for (const Passage* script : passages_.with(Role::Script)) {
      const std::string_view code = unicode::trim(script->text.view());
      if (code.empty()) continue;
      if (passages_.markup().onlyStyles(code)) {
        findings_.noteDropped(script->text.placeOf(code), "a script of settings");
        continue;
      }
      file_.comment += findings_.reportScript(script->text.placeOf(code)) + "\n";
      hasScript_ = true;
    }
  }

  /// Gives the first, which is the book's set-up.
  ast::Block writePages() {
    const std::vector<bool> isReached = graph_.reached();
    ast::Block setup;
    for (std::size_t index = 0; index < pages_.size(); ++index) {
      const Passage* passage = pages_[index].passage;
      findings_.isInSetup = passage == nullptr;
      auto [body, canEnd] = writer_.write(pages_[index]);
      if (passage == nullptr) {
        setup = std::move(body);
        continue;
      }
      hasEnding_ |= isReached[index] && canEnd;
      file_.sections.push_back({.name = {names_.ofSection(*passage), passage->name.range},
                                .body = std::move(body),
                                .extent = passage->extent});
    }
    return setup;
  }

  /// Many stories have no ending but a link that begins them again.
  void allowCircle() {
    const std::vector<bool> leadsToStart = graph_.leadingToStart();
    for (std::size_t index = 1; index < pages_.size(); ++index) {
      ast::Section& section = file_.sections[index - 1];
      if (leadsToStart[index])
        section.allowed = {{std::string(infoOf(Code::NoEnding).name), section.name.range}};
    }
  }

  const Story& story_;
  Passages& passages_;
  Findings& findings_;
  std::vector<Page> pages_;
  PageGraph graph_;
  Names names_;
  Variables variables_;
  ExpressionWriter code_;
  Pictures pictures_;
  PageWriter writer_;
  ast::File file_;
  bool hasScript_ = false;
  bool hasEnding_ = false;
};

}  // namespace

ast::File translate(const Story& story, Diagnostics& diagnostics) {
  const std::size_t earlierErrors = diagnostics.count(Severity::Error);
  Findings findings(diagnostics);
  Passages passages(story, formatOf(story), findings);
  if (passages.with(Role::None).empty()) return {};
  const Passage& start = findStart(story, passages, diagnostics);
  ast::File file = Translator(story, passages, start, findings).run();
  findings.reportDropped();
  file.isDamaged = diagnostics.count(Severity::Error) > earlierErrors;
  return file;
}

}  // namespace ff::twine
