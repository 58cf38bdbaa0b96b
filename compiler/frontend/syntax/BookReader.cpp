#include "compiler/frontend/syntax/BookReader.h"

#include <algorithm>
#include <utility>

#include "compiler/frontend/source/Limits.h"
#include "compiler/frontend/source/LineBreaks.h"
#include "compiler/frontend/source/Overloaded.h"
#include "compiler/frontend/source/Speller.h"
#include "compiler/frontend/syntax/Keywords.h"
#include "compiler/frontend/syntax/StoryReader.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

/// Null for a line that takes no body.
template <typename Variant>
ast::Block* bodyOf(Variant& variant) {
  return std::visit(Overloaded{[](ast::If& chain) { return &chain.branches.back().body; },
                               [](auto& node) -> ast::Block* {
                                 if constexpr (requires { node.body; }) return &node.body;
                                 return nullptr;
                               }},
                    variant);
}

template <typename Node>
Node* lastOf(ast::Block& block) {
  return block.empty() ? nullptr : std::get_if<Node>(&block.back().node);
}

/// By the rules that is prose, but none can stand before the first section.
bool lacksSpaceAfterTilde(const Line& line) {
  return line.isStory() && line.content.text.starts_with('~');
}

/// A misspelt `else` or `setup` reads as a lone name.
std::optional<Diagnostic> findMisspeltOpener(const ast::Statement& statement) {
  const auto* lone = std::get_if<ast::Evaluate>(&statement.node);
  const auto* word = lone != nullptr ? std::get_if<ast::NameRef>(&lone->expression->node) : nullptr;
  if (word == nullptr) return std::nullopt;
  Speller speller(word->name);
  for (const Keyword& keyword : allKeywords()) {
    if (keyword.has(Keyword::OpensBlock | Keyword::StandsAlone)) speller.consider(keyword.word);
  }
  const std::optional<std::string>& meant = speller.guess();
  if (!meant) return std::nullopt;
  return Diagnostic(Code::Syntax, statement.range, "no statement starts with `{}`", word->name)
      .suggest(meant);
}

class BookReader {
 public:
  BookReader(Excerpt file, LineParser& parser, Diagnostics& diagnostics)
      : source_(file), scanner_(file), parser_(parser), diagnostics_(diagnostics) {}

  ast::File read(bool readsBodies) {
    readPreamble();
    while (scanner_.peek().kind == LineKind::Heading && file_.sections.size() <= kMaxSections)
      readSection(readsBodies);
    return std::move(file_);
  }

  std::optional<ast::Block> readBodyAlone() {
    isInPreamble_ = false;
    ast::Block body = readBody();
    return file_.isDamaged ? std::nullopt : std::optional(std::move(body));
  }

 private:
  void readPreamble() {
    ast::Block strays = readBlock({scanner_, diagnostics_});
    isInPreamble_ = false;
    bool hasReportedStory = false;
    for (ast::Statement& stray : strays) {
      // What should have been indented under a line has had its error there.
      const bool isUnindented =
          !emptyOpeners_.empty() && emptyOpeners_.front().content.offset < stray.range.begin;
      if (isUnindented && !std::holds_alternative<ast::Broken>(stray.node)) continue;
      if (std::optional<ast::Broken> broken = asDeclaration(stray)) {
        file_.declarations.push_back({stray.range, std::move(*broken)});
      } else if (!std::exchange(hasReportedStory, true)) {
        refuse(stray.range,
               "this stands before the first section, where only declarations can; put a heading "
               "such as "
               "`== start` above it, or indent it under a `~ setup` or a `~ def`");
      }
    }
  }

  /// For a statement before the first section that was probably meant to declare something.
  std::optional<ast::Broken> asDeclaration(ast::Statement& stray) {
    if (auto* broken = std::get_if<ast::Broken>(&stray.node)) return std::move(*broken);
    if (const auto* let = std::get_if<ast::Let>(&stray.node)) {
      refuse(stray.range, "`let` is for inside a section or a procedure; write `~ var` here")
          .offer(Fix::replace({stray.range.begin, let->binding.name.range.begin}, "var "));
      return ast::Broken{{let->binding.name}};
    }
    const auto* assign = std::get_if<ast::Assign>(&stray.node);
    const auto* target =
        assign != nullptr ? std::get_if<ast::NameRef>(&assign->target->node) : nullptr;
    if (target == nullptr || assign->op) return std::nullopt;
    const std::string& name = target->name;
    const Keyword* keyword = findKeyword(name, Keyword::Declaration);
    const bool isAbout =
        keyword != nullptr && keyword->word == name && keyword->has(Keyword::TakesText);
    refuse(stray.range,
           isAbout ? fmt::format(R"(`{0}` takes no `=`; write `~ {0} "…"`)", name)
                   : fmt::format("only declarations stand before the first section; write `~ var "
                                 "{} = …` for a new variable, or indent this under `~ setup`",
                                 name))
        .offer(isAbout ? Fix::replace({assign->target->range.end, assign->value->range.begin}, " ")
                       : Fix::enclose(assign->target->range, "var ", ""));
    return ast::Broken{{{name, assign->target->range}}};
  }

  void readSection(bool readsBody) {
    const Excerpt heading = scanner_.peek().content;
    Parsed<ast::Section> parsed = readHeading(heading, parser_, diagnostics_);
    ast::Block body = readsBody ? readBody() : skipBody();
    ast::Section section;
    if (auto* error = std::get_if<SyntaxError>(&parsed)) {
      const ast::Broken broken = recover(*error);
      section.name = broken.names.empty() ? ast::Name{"", heading.range()} : broken.names.front();
      section.isNameGuessed = true;
      body.push_back({heading.range(), ast::Broken{}});
    } else {
      section = std::get<ast::Section>(std::move(parsed));
    }
    section.body = std::move(body);
    section.extent = {heading.offset, scanner_.peek().content.offset};
    file_.sections.push_back(std::move(section));
  }

  /// These two start at a heading, and stop at the next.
  ast::Block readBody() {
    emptyOpeners_.clear();
    scanner_.take();
    return readBlock({scanner_, diagnostics_});
  }

  ast::Block skipBody() {
    const std::size_t start = scanner_.peek().content.range().end - source_.offset;
    scanner_ = LineScanner(source_.slice(findHeading(source_.text, start)));
    return {};
  }

  ast::Block readBlock(BlockLines lines) {
    ast::Block block;
    if (lines.wasSkipped()) block.push_back({lines.peek().content.range(), ast::Broken{}});
    while (lines.hasMore()) {
      if (isInPreamble_ && lines.isTopLevel() && lacksSpaceAfterTilde(lines.peek())) {
        const Line line = lines.take();
        const SourceRange tilde = line.content.slice(0, 1).range();
        refuse(tilde, "no space follows this `~`; add one").offer(Fix::replace(tilde, "~ "));
        readCode(line, lines, block);
      } else if (lines.peek().isStory()) {
        block.push_back(readParagraph(lines, parser_, diagnostics_));
      } else if (const Line line = lines.take(); line.kind == LineKind::Choice) {
        readChoice(line, lines, block);
      } else if (line.kind == LineKind::Jump) {
        readJump(line, block);
      } else {
        readCode(line, lines, block);
      }
    }
    file_.isDamaged |= std::ranges::any_of(block, [](const ast::Statement& statement) {
      return std::holds_alternative<ast::Broken>(statement.node);
    });
    return block;
  }

  void readJump(const Line& line, ast::Block& block) {
    Parsed<ast::Jump> parsed = parser_.jump(line.content);
    if (auto* error = std::get_if<SyntaxError>(&parsed)) {
      block.push_back({line.content.range(), recover(*error)});
    } else {
      block.push_back({line.content.range(), std::get<ast::Jump>(std::move(parsed))});
    }
  }

  void readChoice(const Line& line, const BlockLines& lines, ast::Block& block) {
    const SourceRange range = line.content.range();
    const bool hasBody = lines.hasMore() && lines.peek().indent.width > line.indent.width;
    auto [parsed, jump] = readChoiceLine(line.content, hasBody, parser_, diagnostics_);
    auto* closingJump = jump ? std::get_if<ast::Statement>(&*jump) : nullptr;
    const bool isSplit = !jump && reportSplitChoice(line, lines);
    ast::Block body = readBlock(lines.bodyOf(line));
    if (isSplit) body.push_back({range, ast::Broken{}});

    const bool hasWayOn = closingJump != nullptr || !body.empty();

    if (closingJump != nullptr) {
      if (!body.empty()) {
        refuse(closingJump->range,
               "this choice has both a jump and an indented body; move the jump to the end of the "
               "body");
      }
      refuseOpenJump(*closingJump);
      body.push_back(std::move(*closingJump));
    } else if (!hasWayOn && std::holds_alternative<ast::Choice>(parsed)) {
      SyntaxError noWayOn{
          {Code::Syntax, range,
           R"(this choice leads nowhere; end it with `-> section`, indent a body under it, or write `\*` if it is prose)"}};
      noWayOn.diagnostic.offer(Fix::escape(line.content.slice(0, 1).range()));
      body.push_back({range, recover(jump ? std::get<SyntaxError>(*jump) : noWayOn)});
    }

    ast::Choice choice;
    if (auto* error = std::get_if<SyntaxError>(&parsed)) {
      body.insert(body.begin(), ast::Statement{range, recover(*error)});
    } else {
      choice = std::get<ast::Choice>(std::move(parsed));
      if (choice.label.empty() && hasWayOn && !choice.options.isFallback)
        refuse(range, "this choice has no text; write what the reader picks");
    }
    choice.range = range;
    choice.body = std::move(body);
    if (lastOf<ast::Menu>(block) == nullptr) block.push_back({range, ast::Menu{}});
    lastOf<ast::Menu>(block)->choices.push_back(std::move(choice));
  }

  /// It looks as if it guarded the choice.
  void refuseOpenJump(const ast::Statement& closing) {
    const auto& jump = std::get<ast::Jump>(closing.node);
    const ast::Jump& last = jump.alternatives.empty() ? jump : jump.alternatives.back();
    if (!last.condition) return;
    refuse(
        last.condition->range,
        "this choice leads nowhere if the condition is false; add `else` and a section, or start "
        "the choice with `[if …]`");
  }

  /// A `\` at the end of a choice looks as if it continued the line. True after an error, which
  /// takes the line that was meant to end the choice.
  bool reportSplitChoice(const Line& line, const BlockLines& lines) {
    const std::string_view text = line.content.text;
    if (!isEscaped(text, text.size())) return false;
    Diagnostic split(
        Code::Syntax, line.content.slice(text.size() - 1).range(),
        R"(a choice's text is one line, and `\` does not continue it; put it all on this line, or write `\\` to show a backslash)");
    const Line& next = lines.peek();
    const bool endsBelow = next.kind == LineKind::Prose && !next.followsBlank &&
                           next.content.text.find("->") != std::string_view::npos;
    const bool isError = endsBelow || next.kind == LineKind::Heading ||
                         next.kind == LineKind::EndOfFile || next.indent.width <= line.indent.width;
    if (!isError) {
      split.code = Code::LooksLikeCode;
      split.severity = Severity::Warning;
    }
    split.offer(Fix::escape(split.range));
    diagnostics_.add(std::move(split));
    if (endsBelow) scanner_.take();
    return isError;
  }

  /// Most editors do not show such a break, so the line looks whole.
  void noteUnusualLineBreak(const Line& line, Diagnostic& error) const {
    const Excerpt after = source_.slice(line.content.range().end - source_.offset);
    const Excerpt rest = after.slice(findLineBreak(after.text));
    if (error.note || rest.text.empty() || rest.text.front() == '\n' || rest.text.front() == '\r')
      return;
    error.addNote(rest.slice(0, lengthOfLineBreak(rest.text)).range(),
                  fmt::format("the line ends here, at the invisible line break U+{:04X}",
                              std::uint32_t{unicode::first(rest.text).code}));
  }

  void readCode(const Line& line, const BlockLines& lines, ast::Block& block) {
    Parsed<CodeLine> parsed = parser_.code(line.content);
    if (auto* error = std::get_if<SyntaxError>(&parsed)) {
      noteUnusualLineBreak(line, error->diagnostic);
      addBroken(recover(*error), line, lines, block);
      return;
    }
    std::visit(
        Overloaded{[&](ast::Declaration& declaration) {
                     addDeclaration(std::move(declaration), line, lines, block);
                   },
                   [&](ast::Statement& statement) {
                     addStatement(std::move(statement), line, lines, block);
                   },
                   [&](ast::Branch& branch) { addBranch(std::move(branch), line, lines, block); },
                   [&](ast::Arm& /*arm*/) {
                     refuseUnlessAfterBroken(
                         line, block, "this `case` is not in a `match`; indent it under one");
                     addBroken({}, line, lines, block);
                   }},
        std::get<CodeLine>(parsed));
  }

  void addBroken(ast::Broken broken, const Line& line, const BlockLines& lines, ast::Block& block) {
    BlockLines body = lines.bodyOf(line);
    if (body.hasMore() && isArmOrField(body.peek())) {
      while (body.hasMore()) scanner_.take();
    }
    broken.body = readBlock(body);
    block.push_back({line.content.range(), std::move(broken)});
  }

  /// Such lines make sense only under the `match` or `record` that could not be read.
  bool isArmOrField(const Line& line) {
    if (line.kind != LineKind::Code) return false;
    Parsed<CodeLine> parsed = parser_.code(line.content);
    if (const auto* code = std::get_if<CodeLine>(&parsed))
      return std::holds_alternative<ast::Arm>(*code);
    return std::holds_alternative<ast::Binding>(parser_.field(line.content));
  }

  void addStatement(ast::Statement statement, const Line& line, const BlockLines& lines,
                    ast::Block& block) {
    if (std::optional<Diagnostic> misspelt = findMisspeltOpener(statement)) {
      SyntaxError error{std::move(*misspelt)};
      addBroken(recover(error), line, lines, block);
      return;
    }
    if (auto* match = std::get_if<ast::Match>(&statement.node)) {
      readArms(*match, line, lines.bodyOf(line));
    } else if (ast::Block* body = bodyOf(statement.node)) {
      *body = readNeededBody(line, lines);
    }
    block.push_back(std::move(statement));
  }

  void addBranch(ast::Branch branch, const Line& line, const BlockLines& lines, ast::Block& block) {
    auto* chain = lastOf<ast::If>(block);
    if (chain == nullptr || !chain->branches.back().condition) {
      refuseUnlessAfterBroken(line, block,
                              "no `if` or `elif` comes just before this; line it up with its `if`, "
                              "and indent all between them");
      addBroken({}, line, lines, block);
      return;
    }
    branch.body = readNeededBody(line, lines);
    chain->branches.push_back(std::move(branch));
  }

  void addDeclaration(ast::Declaration declaration, const Line& line, const BlockLines& lines,
                      ast::Block& block) {
    if (!isInPreamble_ || !lines.isTopLevel()) {
      if (const auto* global = std::get_if<ast::Global>(&declaration.node)) {
        refuse(declaration.range,
               "a declaration cannot stand inside a section or a block; move it before the file's "
               "first section, or write `~ let` for a local")
            .offer(Fix::hoist());
        file_.declarations.push_back({declaration.range, ast::Broken{{global->binding.name}}});
        block.push_back({declaration.range, ast::Broken{}});
        return;
      }
      refuse(declaration.range,
             "a declaration cannot stand inside a section or a block; move it before the file's "
             "first section")
          .offer(lines.peek().indent.width > line.indent.width ? std::nullopt
                                                               : std::optional(Fix::hoist()));
    }
    if (auto* record = std::get_if<ast::Record>(&declaration.node)) {
      if (!readFields(*record, line, lines.bodyOf(line)))
        declaration.node = ast::Broken{{record->name}};
    } else if (auto* procedure = std::get_if<ast::Procedure>(&declaration.node)) {
      // It may be empty, to silence a library's wording.
      procedure->body = readBlock(lines.bodyOf(line));
    } else if (auto* wording = std::get_if<ast::Wording>(&declaration.node)) {
      wording->body = readBlock(lines.bodyOf(line));
    } else if (ast::Block* body = bodyOf(declaration.node)) {
      *body = readNeededBody(line, lines);
    }
    file_.declarations.push_back(std::move(declaration));
  }

  ast::Block readNeededBody(const Line& line, const BlockLines& lines) {
    ast::Block body = readBlock(lines.bodyOf(line));
    if (body.empty()) {
      refuseEmpty(line, "nothing is indented under this line; indent what belongs to it");
      body.push_back({line.content.range(), ast::Broken{}});
    }
    return body;
  }

  void readArms(ast::Match& match, const Line& opener, BlockLines lines) {
    if (!lines.hasMore() && !lines.wasSkipped()) {
      refuseEmpty(opener, "this `match` has no arms; indent lines such as `~ case 1..3` under it");
    }
    bool hasElse = false;
    while (lines.hasMore()) {
      const Line line = lines.take();
      std::optional<ast::Arm> arm = readArmLine(line);
      if (arm && hasElse)
        refuse(line.content.range(), "`else` is a match's last arm; move this one above it");
      ast::Block body = readBlock(lines.bodyOf(line));
      if (!arm) continue;
      hasElse |= arm->cases.empty();
      arm->body = std::move(body);
      match.arms.push_back(std::move(*arm));
    }
  }

  std::optional<ast::Arm> readArmLine(const Line& line) {
    if (line.kind == LineKind::Code) {
      Parsed<CodeLine> parsed = parser_.code(line.content);
      if (auto* error = std::get_if<SyntaxError>(&parsed)) {
        recover(*error);
        return std::nullopt;
      }
      auto& code = std::get<CodeLine>(parsed);
      if (auto* arm = std::get_if<ast::Arm>(&code)) return std::move(*arm);
      if (auto* branch = std::get_if<ast::Branch>(&code); branch != nullptr && !branch->condition)
        return ast::Arm{};
    }
    refuse(line.content.range(),
           "only `~ case` and `~ else` can stand directly in a `match`; indent this under one");
    return std::nullopt;
  }

  /// False after an error.
  bool readFields(ast::Record& record, const Line& opener, BlockLines lines) {
    if (!lines.hasMore()) {
      refuseEmpty(opener,
                  "this record has no fields; indent lines such as `~ worth: int` under it");
      return false;
    }
    bool isWhole = true;
    while (lines.hasMore()) {
      Parsed<ast::Binding> field = parser_.field(lines.take().content);
      if (auto* error = std::get_if<SyntaxError>(&field)) {
        recover(*error);
        isWhole = false;
      } else {
        record.fields.push_back(std::get<ast::Binding>(std::move(field)));
      }
    }
    return isWhole;
  }

  ast::Broken recover(SyntaxError& error) {
    diagnostics_.add(std::move(error.diagnostic));
    file_.isDamaged = true;
    return std::move(error.broken);
  }

  Diagnostic& refuse(SourceRange range, std::string_view message) {
    file_.isDamaged = true;
    return diagnostics_.report(Code::Syntax, range, "{}", message);
  }

  void refuseEmpty(const Line& opener, std::string_view message) {
    refuse(opener.content.range(), message);
    emptyOpeners_.push_back(opener);
  }

  /// After a line that could not be read, or whose body is not indented, this one may well be
  /// right.
  void refuseUnlessAfterBroken(const Line& line, ast::Block& block, std::string_view message) {
    const bool followsEmpty =
        !emptyOpeners_.empty() && emptyOpeners_.back().indent.marks == line.indent.marks;
    if (lastOf<ast::Broken>(block) == nullptr && !followsEmpty)
      refuse(line.content.range(), message);
  }

  Excerpt source_;
  LineScanner scanner_;
  LineParser& parser_;
  Diagnostics& diagnostics_;
  ast::File file_;
  bool isInPreamble_ = true;
  /// The lines of this section, or of the preamble, that lack their bodies.
  std::vector<Line> emptyOpeners_;
};

}  // namespace

ast::File readBookFile(Excerpt file, LineParser& parser, Diagnostics& diagnostics) {
  return BookReader(file, parser, diagnostics).read(/*readsBodies=*/true);
}

ast::File readHeadings(Excerpt file, LineParser& parser, Diagnostics& diagnostics) {
  return BookReader(file, parser, diagnostics).read(/*readsBodies=*/false);
}

std::optional<ast::Block> readSectionBody(Excerpt section, LineParser& parser,
                                          Diagnostics& diagnostics) {
  return BookReader(section, parser, diagnostics).readBodyAlone();
}

}  // namespace ff
