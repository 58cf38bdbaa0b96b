#include "compiler/tools/lsp/features/Hover.h"

#include <algorithm>

#include "compiler/frontend/source/LineBreaks.h"
#include "compiler/frontend/syntax/BuiltinNames.h"
#include "compiler/frontend/syntax/FileParts.h"
#include "compiler/tools/lsp/features/DiceHover.h"
#include "compiler/tools/lsp/features/ScriptFeatures.h"
#include "runtime/support/Unicode.h"

namespace ff::lsp {
namespace {

constexpr std::size_t kSectionLines = 8;
constexpr std::size_t kDeclarationLines = 24;
constexpr std::size_t kLineBytes = 400;

std::string shortened(std::string_view line) {
  std::size_t kept = 0;
  while (kept < std::min(line.size(), kLineBytes)) kept += unicode::first(line.substr(kept)).size;
  return std::string(line.substr(0, kept)) + (kept < line.size() ? "…" : "");
}

/// It leaves out blank ones, and ends each in LF.
std::string firstLinesOf(Excerpt text, std::size_t count) {
  std::string lines;
  while (!text.text.empty()) {
    const std::string_view line = unicode::trimEnd(takeRawLine(text).text);
    if (line.empty()) continue;
    if (count-- == 0) return lines + "…\n";
    lines += shortened(line) + '\n';
  }
  return lines;
}

/// The comment lines that stand directly above the line that holds `offset`.
std::string commentAbove(const Document& document, std::uint32_t offset) {
  std::string_view text = document.textOf({0, offset});
  std::string comment;
  for (std::size_t count = 0; count < kDeclarationLines; ++count) {
    text = withoutFinalLineBreak(text.substr(0, startOfLastLine(text)));
    const std::string_view above = unicode::trim(text.substr(startOfLastLine(text)));
    if (!isCommentLine(above)) break;
    comment.insert(0, shortened(above) + '\n');
  }
  return comment;
}

std::string listingOf(const Definition& definition, const BookIndex& index) {
  const auto [document, name] = index.locationOf(definition.range);
  if (definition.kind == Definition::Kind::Section)
    return firstLinesOf(contentOf(partAround(document->whole(), name.begin)), kSectionLines);

  Excerpt text = linesUpTo(document->whole(), name.begin).back().content;
  if (definition.kind == Definition::Kind::Record && !definition.parts.empty()) {
    const std::uint32_t lastField = index.locationOf(definition.parts.back()->range).range.begin;
    const Excerpt last = linesUpTo(document->whole(), lastField).back().content;
    text = document->whole().slice(text.offset, last.range().end - text.offset);
  }
  return commentAbove(*document, text.offset) + firstLinesOf(text, kDeclarationLines);
}

std::string noteOn(const Definition& definition, const BookIndex& index) {
  using enum Definition::Kind;
  const auto libraryOf = [&](const Definition& each) {
    return index.locationOf(each.range).document->source.library;
  };
  std::string note;
  const Definition::Kind kind = definition.kind;
  if (kind != Section && kind != Enum && kind != Record && kind != Procedure &&
      definition.type > model::kNothing) {
    note = fmt::format("`{}` is of type `{}`. ", definition.name,
                       index.book().types[definition.type].name);
  }
  if (definition.original != nullptr) {
    note += fmt::format("It overrides that of the library `{}`.", libraryOf(*definition.original));
  } else if (index.isInLibrary(definition)) {
    note += fmt::format("It is from the library `{}`.", libraryOf(definition));
  }
  return std::string(unicode::trimEnd(note));
}

std::string paragraphs(const std::string& first, const std::string& second) {
  return first + (first.empty() || second.empty() ? "" : "\n\n") + second;
}

}  // namespace

std::string Hover::asMarkdown() const {
  if (listing.empty()) return note;
  std::string fence = "```";
  while (listing.find(fence) != std::string::npos) fence += '`';
  return paragraphs(fmt::format("{0}{1}\n{2}\n{0}", fence, language, unicode::trimEnd(listing)),
                    note);
}

std::string Hover::asPlainText() const {
  return paragraphs(std::string(unicode::trimEnd(listing)), note);
}

std::optional<Hover> hoverAt(const Query& query, std::uint32_t offset) {
  if (query.document->isScript()) return hoverInScript(query.document->whole(), offset);
  const std::optional<Token> token = tokenAt(query.document->whole(), offset);
  if (!token) return std::nullopt;
  const NameContext context(query, {offset, offset});
  if (const std::optional<NameContext::Meaning> meaning = context.meaningAt(offset)) {
    const Definition& definition = *meaning->definition;
    return Hover{meaning->range, listingOf(definition, context.index()), "ff",
                 noteOn(definition, context.index())};
  }
  if (std::optional<Hover> odds = hoverOverDice(context, offset)) return odds;
  const Builtin* builtin = token->role == TokenRole::Name ? findBuiltin(token->at.text) : nullptr;
  if (builtin == nullptr) return std::nullopt;
  return Hover{token->at.range(), builtin->signature(), "text",
               fmt::format("{}, as in `{}`.", builtin->purpose, builtin->example)};
}

}  // namespace ff::lsp
