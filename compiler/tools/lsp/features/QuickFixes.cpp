#include "compiler/tools/lsp/features/QuickFixes.h"

#include <algorithm>

#include "compiler/frontend/library/Library.h"
#include "compiler/frontend/syntax/FileParts.h"
#include "runtime/support/Unicode.h"

namespace ff::lsp {
namespace {

constexpr std::size_t kMaxQuotedCharacters = 40;

/// For a title.
std::string quotedBriefly(std::string_view text) {
  std::size_t size = 0;
  for (std::size_t count = 0; size < text.size() && count < kMaxQuotedCharacters; ++count)
    size += unicode::first(text.substr(size)).size;
  return fmt::format("`{}{}`", text.substr(0, size), size < text.size() ? "…" : "");
}

/// With the space or the comma that would be left over, or else with all of a line that has no
/// more.
QuickFix removal(SourceRange range, const Document& document) {
  const std::string_view text = document.whole().text;
  const std::string_view removed = unicode::trim(document.textOf(range));
  if (removed.empty()) return {"Remove the space", {range, ""}};
  const auto start =
      static_cast<std::uint32_t>(text.substr(0, range.begin).find_last_of("\r\n") + 1);
  const auto end =
      static_cast<std::uint32_t>(std::min(text.find_first_of("\r\n", range.end), text.size()));
  std::string_view before = document.textOf({start, range.begin});
  const std::string_view after = document.textOf({range.end, end});
  if (unicode::trim(after).empty() &&
      (unicode::trim(before).empty() || unicode::trim(before) == "~")) {
    const std::size_t next = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
    return {"Remove this line",
            {{start, static_cast<std::uint32_t>(std::min(next, text.size()))}, ""}};
  }
  if (after.empty() || std::string_view(" ,)]").find(after.front()) != std::string_view::npos) {
    before = unicode::trimEnd(before);
    if (before.ends_with(',') && !after.starts_with(' ')) before.remove_suffix(1);
  }
  return {"Remove " + quotedBriefly(removed),
          {{start + static_cast<std::uint32_t>(before.size()), range.end}, ""}};
}

QuickFix replacement(SourceRange range, const std::string& text, const Document& document) {
  const std::string_view old = document.textOf(range);
  if (text.empty()) return removal(range, document);
  if (unicode::trim(text).empty())
    return {"Remove " + quotedBriefly(unicode::trim(old)), {range, text}};
  if (old.empty()) return {"Add " + quotedBriefly(unicode::trim(text)), {range, text}};
  if (unicode::trimEnd(text) == old)
    return {"Add a space after " + quotedBriefly(old), {range, text}};
  return {"Change to " + quotedBriefly(unicode::trim(text)), {range, text}};
}

/// It goes after the section that leads to it, or else at the end of the file.
QuickFix createSection(const std::string& name, std::uint32_t jump, const Document& document) {
  const Excerpt file = document.whole();
  const bool isInSection = jump >= preambleOf(file).range().end;
  const std::uint32_t end =
      contentOf(partAround(file, isInSection ? jump : file.range().end)).range().end;
  const std::string section = fmt::format("\n\n== {}\nThis is not written yet.\n~ end", name);
  return {fmt::format("Create the section `{}`", name),
          {{end, end}, document.withOwnLineEnds(section)}};
}

/// It goes after the last line that starts the same way. Failing that a `use` goes at the top, and
/// anything else after the other declarations.
QuickFix declaration(const std::string& line, const Document& document) {
  const std::string title = "Add " + quotedBriefly(line);
  const std::string_view keyword =
      leadingWordOf(unicode::trimStart(std::string_view(line).substr(1)));
  const std::uint32_t top =
      document.source.text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  std::optional<Line> alike;
  std::optional<Line> last;
  for (LineScanner lines(preambleOf(document.whole().slice(top)));
       lines.peek().kind != LineKind::EndOfFile;) {
    last = lines.take();
    if (last->indent.width == 0 && startsWithKeyword(*last, {keyword})) alike = last;
  }
  if (alike || (last && keyword != "use")) {
    const Line& above = alike ? *alike : *last;
    const std::uint32_t end = above.content.range().end;
    const char* gap = above.indent.width > 0 ? "\n\n" : "\n";
    return {title, {{end, end}, document.withOwnLineEnds(gap + line)}};
  }
  const bool joinsDeclarations = document.whole().text.substr(top).starts_with('~');
  return {title,
          {{top, top}, document.withOwnLineEnds(line + (joinsDeclarations ? "\n" : "\n\n"))}};
}

std::optional<QuickFix> wordRemoval(std::string_view word, const Line& line,
                                    const Document& document) {
  for (const Token& token : tokensOf(line).tokens) {
    if (token.is(word)) return removal(token.at.range(), document);
  }
  return std::nullopt;
}

/// Nothing for a line that is continued, or one among the declarations already.
std::optional<QuickFix> hoisting(const Line& line, const Document& document) {
  const auto [text, offset] = line.content;
  if (text.find_first_of("\r\n") != std::string_view::npos ||
      offset < preambleOf(document.whole()).range().end)
    return std::nullopt;
  QuickFix fix = declaration(std::string(text), document);
  fix.title = "Move it before the first section";
  fix.edits.push_back(removal(line.content.range(), document).edits.front());
  return fix;
}

/// `offset` is the problem's.
std::optional<QuickFix> quickFixOf(const Fix& fix, std::uint32_t offset, const Document& document) {
  const std::string old(document.textOf(fix.range));
  switch (fix.kind) {
    case Fix::Kind::Replace: return replacement(fix.range, fix.text, document);
    case Fix::Kind::Enclose: return replacement(fix.range, fix.text + old + fix.closer, document);
    case Fix::Kind::Escape:
      return QuickFix{
          fmt::format("Keep {} as text", quotedBriefly(old)), {fix.range, "\\" + old}, false};
    case Fix::Kind::Declare: return declaration(fix.text, document);
    case Fix::Kind::RemoveWord:
    case Fix::Kind::Hoist: break;
  }
  const std::vector<Line> lines = linesUpTo(document.whole(), offset);
  if (lines.empty()) return std::nullopt;
  return fix.kind == Fix::Kind::Hoist ? hoisting(lines.back(), document)
                                      : wordRemoval(fix.text, lines.back(), document);
}

}  // namespace

std::vector<QuickFix> fixesFor(const Problem& problem, SourceRange range,
                               const Document& document) {
  std::vector<QuickFix> fixes;
  const std::string name = ast::sectionNameOf(document.textOf(range));
  if (problem.code == Code::UnknownName) {
    const std::optional<Token> token = tokenAt(document.whole(), range.end);
    const bool isGlobal =
        token && (token->role == TokenRole::Name || token->role == TokenRole::Type);
    if (const std::string library = isGlobal ? libraryThatDeclares(name) : ""; !library.empty())
      fixes.push_back(declaration("~ use " + library, document));
  }
  for (const Fix& fix : problem.fixes) {
    if (std::optional<QuickFix> made = quickFixOf(fix, range.begin, document))
      fixes.push_back(std::move(*made));
  }
  if (problem.code == Code::DanglingSection && leadingWordOf(name) == name)
    fixes.push_back(createSection(name, range.begin, document));
  return fixes;
}

}  // namespace ff::lsp
