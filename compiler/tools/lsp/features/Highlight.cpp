#include "compiler/tools/lsp/features/Highlight.h"

#include "compiler/frontend/syntax/BuiltinNames.h"
#include "compiler/frontend/syntax/FileParts.h"
#include "compiler/tools/lsp/features/ScriptFeatures.h"

namespace ff::lsp {
namespace {

/// Editors ask again after every edit. In a longer stretch, the names inside sections are looked up
/// without the checker, so that the next edit's diagnostics do not wait for it.
constexpr std::size_t kMaxCheckedBytes = 128 * 1024;

std::pair<Highlight, unsigned> highlightOf(Definition::Kind kind) {
  using enum Definition::Kind;
  switch (kind) {
    case Section: return {Highlight::Section, 0};
    case Constant:
    case Script:
    case Item: return {Highlight::Variable, kIsReadOnly};
    case Enum:
    case Record: return {Highlight::Type, 0};
    case Procedure:
    case Action: return {Highlight::Procedure, 0};
    case Member: return {Highlight::Member, 0};
    case Field: return {Highlight::Field, 0};
    case Parameter: return {Highlight::Parameter, 0};
    case Variable:
    case Stat:
    case Local: break;
  }
  return {Highlight::Variable, 0};
}

HighlightedToken highlightUndeclared(const Token& name) {
  const SourceRange range = name.at.range();
  if (findBuiltin(name.at.text) != nullptr) return {range, Highlight::Procedure, kIsFromLibrary};
  return {range, name.isAnyOf(kBuiltinValues) ? Highlight::Keyword : Highlight::Variable};
}

std::optional<HighlightedToken> highlightByRole(const Token& token) {
  const auto as = [&](Highlight highlight, unsigned modifiers = 0) {
    return HighlightedToken{token.at.range(), highlight, modifiers};
  };
  switch (token.role) {
    case TokenRole::Marker:
    case TokenRole::Lint: return as(Highlight::Marker);
    case TokenRole::Comment: return as(Highlight::Comment);
    case TokenRole::Text:
    case TokenRole::Key:
    case TokenRole::Path: return as(Highlight::String);
    case TokenRole::Number: return as(Highlight::Number);
    case TokenRole::Dice: return as(Highlight::Dice);
    case TokenRole::Keyword:
    case TokenRole::Option: return as(Highlight::Keyword);
    case TokenRole::Name: return highlightUndeclared(token);
    case TokenRole::NewName: return as(Highlight::Variable, kIsDeclaration);
    case TokenRole::Section: return as(Highlight::Section);
    case TokenRole::Field: return as(Highlight::Field);
    case TokenRole::Argument: return as(Highlight::Parameter);
    case TokenRole::Type:
      return as(Highlight::Type, token.isAnyOf(kBuiltinTypes) ? kIsFromLibrary : 0);
    case TokenRole::Module: return as(Highlight::Type, kIsFromLibrary);
    case TokenRole::Sign: break;
  }
  if (token.isAnyOf({"(", ")", "[", "]", ",", ".", ":"})) return std::nullopt;
  return as(Highlight::Operator);
}

std::optional<HighlightedToken> highlightToken(const Token& token, const NameContext& context) {
  const std::optional<NameContext::Meaning> meaning = context.meaningOf(token);
  if (!meaning || token.role == TokenRole::Path) return highlightByRole(token);
  const Definition& definition = *meaning->definition;
  auto [highlight, modifiers] = highlightOf(definition.kind);
  if (definition.range.begin == context.inBook(token.at.offset)) modifiers |= kIsDeclaration;
  if (context.index().isInLibrary(definition)) modifiers |= kIsFromLibrary;
  return HighlightedToken{token.at.range(), highlight, modifiers};
}

std::vector<HighlightedToken> highlightBook(const Query& query, SourceRange range) {
  const Excerpt file = query.document->whole();
  const std::uint32_t begin = partAround(file, range.begin).offset;
  const std::uint32_t end = partAround(file, range.end).range().end;
  const bool isShort = range.end - range.begin <= kMaxCheckedBytes;
  const NameContext context(query, isShort ? range : SourceRange{});

  std::vector<HighlightedToken> highlighted;
  for (const Token& token : tokensIn(file.slice(begin, end - begin))) {
    if (const std::optional<HighlightedToken> each = highlightToken(token, context))
      highlighted.push_back(*each);
  }
  return highlighted;
}

}  // namespace

std::vector<HighlightedToken> highlight(const Query& query, SourceRange range) {
  std::vector<HighlightedToken> tokens = query.document->isScript()
                                             ? highlightScript(query.document->whole())
                                             : highlightBook(query, range);
  std::erase_if(tokens, [&](const HighlightedToken& token) {
    return token.range.end <= range.begin || range.end <= token.range.begin;
  });
  return tokens;
}

}  // namespace ff::lsp
