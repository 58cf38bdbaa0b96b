#include "compiler/tools/lsp/features/QuickFixes.h"

#include "compiler/frontend/syntax/FileParts.h"

namespace ff::lsp {
namespace {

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

/// It goes after the other `use` lines, or else at the top.
QuickFix addUse(const std::string& library, const Document& document) {
  const std::string line = "~ use " + library;
  const std::string title = fmt::format("Add `{}`", line);
  if (const std::vector<Excerpt> uses = useLinesOf(document.whole()); !uses.empty()) {
    const std::uint32_t end = uses.back().range().end;
    return {title, {{end, end}, document.withOwnLineEnds("\n" + line)}};
  }
  const std::uint32_t top =
      document.source.text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  const bool joinsDeclarations = document.whole().text.substr(top).starts_with('~');
  return {title,
          {{top, top}, document.withOwnLineEnds(line + (joinsDeclarations ? "\n" : "\n\n"))}};
}

}  // namespace

std::vector<QuickFix> fixesFor(const Problem& problem, SourceRange range, const Document& document,
                               LibraryIndex& libraries) {
  std::vector<QuickFix> fixes;
  const std::string name = ast::sectionNameOf(document.textOf(range));
  if (problem.code == Code::UnknownName) {
    const std::optional<Token> token = tokenAt(document.whole(), range.end);
    const bool isGlobal =
        token && (token->role == TokenRole::Name || token->role == TokenRole::Type);
    if (const std::string library = isGlobal ? libraries.moduleThatDeclares(name) : "";
        !library.empty())
      fixes.push_back(addUse(library, document));
  }
  if (problem.replacement)
    fixes.push_back(
        {fmt::format("Change to `{}`", *problem.replacement), {range, *problem.replacement}});
  if (problem.code == Code::DanglingSection && leadingWordOf(name) == name)
    fixes.push_back(createSection(name, range.begin, document));
  return fixes;
}

}  // namespace ff::lsp
