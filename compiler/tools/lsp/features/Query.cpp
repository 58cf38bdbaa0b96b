#include "compiler/tools/lsp/features/Query.h"

#include <ranges>

#include "compiler/frontend/syntax/BuiltinNames.h"
#include "compiler/frontend/syntax/FileParts.h"

namespace ff::lsp {

NameContext::NameContext(const Query& query, SourceRange range) : document_(query.document) {
  const auto focus = [&](const Document& document, Excerpt section) {
    return &document == document_.get() && section.offset <= range.end &&
           range.begin <= section.range().end;
  };
  // A book that is past a limit may stop short of the file.
  for (const std::filesystem::path& mainFile : {query.mainFile, document_->source.path}) {
    index_ = std::make_unique<BookIndex>(query.workspace, mainFile, focus, std::array{document_});
    if (index_->startOf(*document_)) break;
  }
  start_ = index_->startOf(*document_).value();
  for (const Definition& definition : index_->definitions().all()) {
    if (definition.owner != nullptr && !definition.isLocal()) parts_[definition.name] = &definition;
  }
}

std::optional<NameContext::Meaning> NameContext::meaningAt(std::uint32_t offset) const {
  if (std::optional<Meaning> checked = checkedMeaningAt(offset)) return checked;
  const std::optional<Token> token = tokenAt(document_->whole(), offset);
  if (!token) return std::nullopt;
  if (token->role == TokenRole::Name && !isBuiltIn(token->at.text)) {
    const std::string name = ast::sectionNameOf(token->at.text);
    for (const Definition* local : localsInSight(offset)) {
      if (local->name == name) return Meaning{token->at.range(), local, true};
    }
  }
  return meaningOf(*token);
}

std::optional<NameContext::Meaning> NameContext::meaningOf(const Token& token) const {
  std::optional<Meaning> checked = checkedMeaningAt(token.at.offset);
  if (checked && checked->range == token.at.range()) return checked;
  const Definition* guessed = guess(token);
  if (guessed == nullptr) return std::nullopt;
  return Meaning{token.at.range(), guessed, true};
}

std::vector<const Definition*> NameContext::localsInSight(std::uint32_t offset) const {
  const std::vector<Line> lines = linesUpTo(document_->whole(), offset);
  std::vector<const Definition*> locals;
  std::size_t shallowest = std::string::npos;
  for (const Line& line : std::views::reverse(lines)) {
    if (line.indent.width > shallowest) continue;
    // A `let` serves the lines after it, and a loop or a `def` its own line and those under it.
    const std::vector<Token> tokens = tokensOf(line).tokens;
    const bool isLet = tokens.size() > 1 && tokens[1].is("let");
    const bool isInSight = isLet ? &line != &lines.back() : line.indent.width < shallowest;
    shallowest = line.indent.width;
    if (!isInSight) continue;
    const auto [begin, end] = line.content.range();
    for (const Mention& mention : index_->mentionsIn({inBook(begin), inBook(end)})) {
      const Definition& local = *mention.definition;
      if (mention.isDeclaration() && local.isLocal() && mention.range.end < inBook(offset))
        locals.push_back(&local);
    }
  }
  return locals;
}

std::optional<NameContext::Meaning> NameContext::checkedMeaningAt(std::uint32_t offset) const {
  const Mention* mention = index_->mentionAt(inBook(offset));
  if (mention == nullptr) return std::nullopt;
  return Meaning{{mention->range.begin - start_, mention->range.end - start_}, mention->definition};
}

const Definition* NameContext::guess(const Token& token) const {
  const Definitions& definitions = index_->definitions();
  const bool isValue = token.role == TokenRole::Name;
  if (!isValue && token.role != TokenRole::Section && token.role != TokenRole::Type &&
      token.role != TokenRole::Field)
    return nullptr;
  const std::string name = ast::sectionNameOf(token.at.text);
  if (token.role == TokenRole::Section) return definitions.findSection(name);

  const auto part = parts_.find(name);
  const Definition* member = part != parts_.end() ? part->second : nullptr;
  if (token.role == TokenRole::Field) return member;
  const Definition* global = definitions.findGlobal(name);
  if (isBuiltIn(name)) return nullptr;
  if (global != nullptr || !isValue) return global;
  if (member != nullptr && member->kind == Definition::Kind::Member) return member;
  return definitions.findSection(name);
}

}  // namespace ff::lsp
