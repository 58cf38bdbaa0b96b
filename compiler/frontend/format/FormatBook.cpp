#include "compiler/frontend/format/FormatBook.h"

#include <utility>

#include "compiler/frontend/format/Reprint.h"
#include "compiler/frontend/format/TreePrinter.h"
#include "compiler/frontend/source/LineBreaks.h"
#include "compiler/frontend/syntax/AstDump.h"
#include "compiler/frontend/syntax/BookReader.h"
#include "compiler/frontend/syntax/StoryReader.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

std::string trailingComment(std::string_view line, std::size_t start) {
  return start == std::string_view::npos ? "" : "  " + std::string(line.substr(start));
}

Excerpt trimmed(Excerpt excerpt) { return excerpt.narrowedTo(unicode::trim(excerpt.text)); }

/// Takes the options off the front of `rest`, and prints them in the order that they have there.
std::string takeOptions(Excerpt& rest, std::vector<PrintedOption> options) {
  std::erase_if(options, [](const PrintedOption& option) { return option.range.end == 0; });
  std::string printed;
  for (auto next = options.begin(); rest.text.starts_with('[');) {
    std::size_t close = rest.text.find(']');
    if (unicode::folded(rest.text.substr(1, close - 1)) == "once") {
      printed += " [once]";
    } else {
      close = rest.text.find(']', next->range.end - rest.offset);
      printed += " " + next->text;
      ++next;
    }
    rest = trimmed(rest.slice(close + 1));
  }
  return printed;
}

/// Prints the tree in step with the lines that it was read from.
class Formatter : TreePrinter {
 public:
  explicit Formatter(Excerpt source) : TreePrinter(CodePrinter(source)), out_(source) {}

  std::string printFile(const ast::File& file) {
    for (const ast::Declaration& declaration : file.declarations) print(declaration);
    for (const ast::Section& section : file.sections) {
      printHeading(section);
      print(section.body);
    }
    copyStory();
    return out_.finish();
  }

 private:
  void printHeading(const ast::Section& section) {
    const std::string_view written = nextLine().text;
    const std::size_t comment = findComment(written);
    const std::size_t colon = written.find(':');
    const std::string title(
        colon < comment ? unicode::trim(written.substr(0, comment).substr(colon + 1)) : "");
    out_.replace(0, CodePrinter::heading(section) + (title.empty() ? "" : ": " + title) +
                        trailingComment(written, comment));
  }

  void printCode(std::string_view line) override {
    const std::string_view written = nextLine().text;
    if (findLineBreak(written) < written.size()) {
      out_.keep(depth());
      return;
    }
    out_.replace(depth(), std::string(line) + trailingComment(written, findCommentInCode(written)));
  }

  /// The tree does not say where a paragraph ends, so it is copied once the next line is known.
  void printParagraph(const ast::Paragraph& /*paragraph*/, SourceRange range,
                      const ast::Statement* /*previous*/) override {
    copyStory(range.begin);
    storyDepth_ = depth();
  }

  bool printChoice(const ast::Choice& choice, const ast::Statement* jump) override {
    const Excerpt written = nextLine();
    const bool endsInJump = jump != nullptr && jump->range.begin < written.range().end;
    const std::size_t end =
        endsInJump ? jump->range.begin - written.offset : std::string_view::npos;
    Excerpt label = trimmed(written.slice(0, end).slice(1));

    std::string line = "*" + takeOptions(label, code().options(choice.options));
    line.append(" ").append(label.text);
    if (endsInJump) line += " " + code().jump(std::get<ast::Jump>(jump->node));
    out_.replace(depth(), line);
    return endsInJump;
  }

  /// The next that is not story.
  Excerpt nextLine() {
    copyStory();
    return out_.peek().content;
  }

  void copyStory(std::size_t end = std::string_view::npos) {
    while (out_.peek().isStory() && out_.peek().content.offset < end) {
      const Line& line = out_.peek();
      out_.replace(storyDepth_, line.kind == LineKind::SceneBreak ? "* * *" : line.content.text);
    }
  }

  Reprint out_;
  std::size_t storyDepth_ = 0;
};

}  // namespace

std::optional<std::string> formatBook(Excerpt file, Diagnostics& diagnostics) {
  LineParser parser;
  ast::File tree = readBookFile(file, parser, diagnostics);
  if (diagnostics.count(Severity::Error) > 0) return std::nullopt;

  std::string formatted = Formatter(file).printFile(tree);
  const std::string meaning = dumpAst(std::exchange(tree, {}));
  Diagnostics again;
  if (dumpAst(readBookFile({formatted}, parser, again)) != meaning ||
      again.count(Severity::Error) > 0) {
    diagnostics.report(Code::Syntax, file.slice(0, 0).range(),
                       "this file cannot be formatted without changing its meaning; please report "
                       "that as a fault in ffc");
    return std::nullopt;
  }
  return formatted;
}

}  // namespace ff
