#include "compiler/tools/lsp/features/Completion.h"

#include <algorithm>

#include "compiler/driver/SourceFormat.h"
#include "compiler/frontend/source/LineBreaks.h"
#include "compiler/frontend/syntax/FileParts.h"
#include "compiler/frontend/syntax/Keywords.h"
#include "compiler/frontend/syntax/Modules.h"
#include "compiler/tools/lsp/features/NameSuggestions.h"
#include "compiler/tools/lsp/features/ScriptFeatures.h"
#include "runtime/support/Numbers.h"

namespace ff::lsp {

namespace fs = std::filesystem;

namespace {

using Suggestions = std::vector<Suggestion>;

Suggestions keywords(std::span<const std::string_view> words) {
  Suggestions suggestions;
  for (const std::string_view word : words) suggestions.push_back({std::string(word)});
  return suggestions;
}

Suggestions keywords(std::initializer_list<std::string_view> words) {
  return keywords(std::span(words));
}

Suggestions infixOperators() {
  std::vector<std::string_view> words = wordsAt(Keyword::Operator);
  std::erase(words, "not");
  return keywords(words);
}

Suggestions declarationWords() {
  std::vector<std::string_view> words = wordsAt(Keyword::Declaration);
  // It is only for libraries.
  std::erase(words, "private");
  return keywords(words);
}

Suggestions modules() {
  Suggestions suggestions;
  for (const LibraryModule& module : libraryModules()) {
    if (module.isAddedByTools()) continue;
    suggestions.push_back(
        {std::string(module.name), SuggestionKind::Module, "library", Likelihood::InBook});
  }
  for (const LibraryModule& script : stockScripts())
    suggestions.push_back({std::string(script.name), SuggestionKind::Module, "stock script"});
  return suggestions;
}

Suggestions lints() {
  Suggestions suggestions;
  for (const CodeInfo& code : kCodes) {
    if (code.severity == Severity::Warning)
      suggestions.push_back(
          {std::string(code.name), SuggestionKind::Value, std::string(code.summary)});
  }
  return suggestions;
}

/// Those beside the file, and in the folders beside it.
Suggestions filesNear(const fs::path& file) {
  Suggestions suggestions;
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(file.parent_path(), fs::directory_options::skip_permission_denied, error),
       end;
       entry != end; entry.increment(error)) {
    const fs::path& path = entry->path();
    if (entry.depth() > 0 || path.filename().string().starts_with('.'))
      entry.disable_recursion_pending();
    const std::optional<SourceFormat> format = formatOf(path);
    if (path != file && (format == SourceFormat::Book || format == SourceFormat::FightScript))
      suggestions.push_back({path.lexically_relative(file.parent_path()), SuggestionKind::File});
  }
  return suggestions;
}

/// The line as far as the cursor, with the placeholder for the word that is being typed.
class Cursor {
 public:
  Cursor(const Query& query, std::uint32_t offset) : query_(query) {
    const Excerpt part = partAround(query.document->whole(), offset);
    const std::string_view before = part.text.substr(0, offset - part.offset);
    word_ = part.narrowedTo(trailingWordOf(before));
    text_ = std::string(before.substr(0, before.size() - word_.text.size())).append(kPlaceholder);
    const Excerpt probe{text_, part.offset};
    const std::vector<Line> lines = linesUpTo(probe, word_.offset);
    if (lines.empty()) return;
    line_ = lines.back();
    cut_ = tokensOf(line_);
    isInCode_ = !cut_.tokens.empty() && cut_.tokens.back().at.range().end == probe.range().end;
    isDeclaration_ =
        lines.front().kind != LineKind::Heading && line_.indent.width <= lines.front().indent.width;
  }

  Completion complete(std::string_view trigger) const {
    if (!isInCode_) return {};
    const Token& token = cut_.tokens.back();
    const bool isSure = token.role == TokenRole::Section || token.role == TokenRole::Module;
    if ((trigger == " " && !isSure) || (trigger == "\"" && token.role != TokenRole::Path))
      return {};
    if (token.role == TokenRole::Path && token.at.text.starts_with('"'))
      return {{token.at.offset + 1, word_.range().end}, filesNear(query_.document->source.path)};
    if (token.role == TokenRole::Lint) return {{startOfLint(), word_.range().end}, lints()};
    const bool isNumber = !word_.text.empty() && isDigit(word_.text.front());
    if (isNumber && token.role != TokenRole::Section) return {};
    return {word_.range(), suggestFor(token.role)};
  }

 private:
  Suggestions suggestFor(TokenRole role) const {
    switch (role) {
      case TokenRole::Option: return options();
      case TokenRole::Module: return modules();
      case TokenRole::Keyword: return jumpWords();
      case TokenRole::Section:
        return line_.kind == LineKind::Heading ? Suggestions() : names().sections();
      case TokenRole::Field: return names().parts();
      case TokenRole::Type: return names().types();
      case TokenRole::NewName:
        return cut_.tokens[1].is("override") ? names().overridable(before()) : Suggestions();
      case TokenRole::Name: return suggestInCode();
      default: return {};
    }
  }

  Suggestions suggestInCode() const {
    const Token& previous = before();
    if (previous.role == TokenRole::Keyword && previous.is("override"))
      return keywords(wordsAt(Keyword::Declaration, Keyword::Overridable));
    if (previous.role == TokenRole::Marker && previous.is("~")) {
      if (isDeclaration_) return declarationWords();
      Suggestions suggestions = names().statementStarts();
      std::ranges::move(keywords(wordsAt(Keyword::Statement)), std::back_inserter(suggestions));
      return suggestions;
    }
    if (previous.role == TokenRole::NewName)
      return before(2).isAnyOf({"for", "ref"}) ? keywords({"in"}) : Suggestions();
    const bool awaitsValue = previous.role == TokenRole::Keyword ||
                             previous.role == TokenRole::Option || previous.is("{") ||
                             (previous.role == TokenRole::Sign && !previous.isAnyOf({")", "]"}));
    // After a cost's amount comes what it is paid in.
    return awaitsValue || before(2).is("costs") ? names().values(cut_.tokens) : infixOperators();
  }

  Suggestions jumpWords() const {
    if (before().is(")")) return keywords({"among", "if", "then"});
    if (before(2).isAnyOf({"among", ",", ":"})) return keywords({"else"});
    return before(2).is("then") ? keywords({"if"}) : keywords({"if", "then"});
  }

  Suggestions options() const {
    if (line_.kind == LineKind::Heading) return keywords(wordsAt(Keyword::HeadingOption));
    if (line_.kind == LineKind::Choice) return keywords(wordsAt(Keyword::ChoiceOption));
    return keywords(
        wordsAt(cut_.tokens[1].is("stat") ? Keyword::StatOption : Keyword::ActionOption));
  }

  /// Checks the book with this line made whole, so that the checker says what fits here.
  NameSuggestions names() const {
    auto draft = std::make_shared<Document>(*query_.document);
    const std::size_t length = findLineBreak(draft->whole().text.substr(word_.offset));
    draft->replace({word_.offset, static_cast<std::uint32_t>(word_.offset + length)},
                   std::string(kPlaceholder) + cut_.closers);
    return {{query_.workspace, draft, query_.mainFile}, word_.offset};
  }

  /// A lint's code has hyphens in it.
  std::uint32_t startOfLint() const {
    std::size_t back = 0;
    while (before(back + 1).is("-") && before(back + 2).role == TokenRole::Lint) back += 2;
    return before(back).at.offset;
  }

  /// It stops at the line's first token.
  const Token& before(std::size_t distance = 1) const {
    return cut_.tokens[cut_.tokens.size() - std::min(distance + 1, cut_.tokens.size())];
  }

  const Query& query_;
  Excerpt word_;
  std::string text_;
  /// These two view `text_`.
  Line line_;
  TokenizedLine cut_;
  bool isInCode_ = false;
  bool isDeclaration_ = false;
};

}  // namespace

Completion complete(const Query& query, std::uint32_t offset, std::string_view trigger) {
  if (query.document->isScript()) return completeScript(query.document->whole(), offset, trigger);
  return Cursor(query, offset).complete(trigger);
}

}  // namespace ff::lsp
