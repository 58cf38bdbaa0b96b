#include "compiler/tools/lsp/features/ScriptFeatures.h"

#include <algorithm>

#include "compiler/frontend/fightscript/ScriptLines.h"
#include "compiler/frontend/fightscript/ScriptWords.h"
#include "runtime/support/Numbers.h"

namespace ff::lsp {
namespace {

using fight::ScriptLine;
using fight::scriptLinesOf;
using fight::ScriptWord;
using Group = ScriptWord::Group;

std::optional<Highlight> highlightInScript(const Token& token) {
  if (token.role == TokenRole::Comment) return Highlight::Comment;
  if (token.role == TokenRole::Number) return Highlight::Number;
  if (token.isAnyOf({"|", "&"})) return Highlight::Operator;
  const ScriptWord* word = fight::findScriptWord(token.at.text);
  if (word == nullptr) return std::nullopt;
  switch (word->group) {
    case Group::Trigger:
    case Group::Default:
    case Group::Link: return Highlight::Keyword;
    case Group::MenuEvent:
    case Group::SightEvent: return Highlight::Type;
    case Group::Subject: return Highlight::Field;
    case Group::Select:
    case Group::Action:
    case Group::AimedAction: return Highlight::Procedure;
    default: return Highlight::Member;
  }
}

/// The lines that lead to the place where a word is being typed.
struct RuleSoFar {
  std::array<const ScriptLine*, 4> lines{};

  bool has(std::size_t level, std::string_view word) const {
    return lines.at(level) != nullptr &&
           std::ranges::any_of(lines.at(level)->tokens,
                               [&](const Token& token) { return token.is(word); });
  }

  bool isInMenu() const { return has(0, "MENU"); }

  std::vector<Group> namedThings() const {
    if (isInMenu()) return {has(1, "ARENA") ? Group::Stage : Group::Character};
    std::vector<Group> groups;
    if (has(1, "FIGHTER") || has(1, "DEFAULT")) groups.push_back(Group::Character);
    if (has(1, "OBJECT") || has(1, "DEFAULT")) groups.push_back(Group::Object);
    if (has(1, "PROJECTILE") || has(1, "DEFAULT")) groups.push_back(Group::Projectile);
    return groups;
  }
};

/// `before` is what has been written of the condition's line.
std::vector<Group> groupsInCondition(const RuleSoFar& rule, std::span<const Token> before) {
  if (before.empty() || before.back().is("|")) return {Group::Subject, Group::Default};
  if (before.back().isAnyOf({"&", "AND"})) return {Group::Subject};
  if (!before.back().isAnyOf({"IS", "OF"})) return {Group::Link};
  const Token& subject = before[before.size() - std::min<std::size_t>(before.size(), 2)];
  if (subject.is("DIRECTION")) return {Group::Direction};
  return subject.is("DISTANCE") ? std::vector<Group>() : rule.namedThings();
}

std::vector<Group> groupsAfter(const RuleSoFar& rule, std::size_t level,
                               std::span<const Token> before) {
  if (level == 2) return groupsInCondition(rule, before);
  if (level == 3 && before.empty())
    return rule.isInMenu() ? std::vector{Group::Select}
                           : std::vector{Group::Action, Group::AimedAction};
  if (level == 3) {
    const ScriptWord* verb = fight::findScriptWord(before.back().at.text);
    const bool takesAim = verb != nullptr && verb->group == Group::AimedAction;
    return takesAim ? std::vector{Group::Direction} : std::vector<Group>();
  }
  if (!before.empty() && !before.back().is("|")) return {};
  if (level == 0) return {Group::Trigger, Group::Default};
  return rule.isInMenu() ? std::vector{Group::MenuEvent}
                         : std::vector{Group::SightEvent, Group::Default};
}

/// Of the words in a group that fits, a few still do not.
bool fits(const ScriptWord& word, const RuleSoFar& rule, std::span<const Token> before) {
  if (word.isOld) return false;
  if (word.group == Group::Subject) return word.spelling == "NAME" || !rule.isInMenu();
  if (word.group != Group::Link) return true;
  return before.back().isAnyOf({"NAME", "DISTANCE", "DIRECTION"}) == (word.spelling == "IS");
}

}  // namespace

std::vector<HighlightedToken> highlightScript(Excerpt script) {
  std::vector<HighlightedToken> highlighted;
  for (const ScriptLine& line : scriptLinesOf(script)) {
    for (const Token& token : line.tokens) {
      if (const std::optional<Highlight> highlight = highlightInScript(token))
        highlighted.push_back({token.at.range(), *highlight});
    }
  }
  return highlighted;
}

std::vector<DocumentSymbol> outlineScript(Excerpt script) {
  constexpr std::array kKinds = {SymbolKind::Event, SymbolKind::Record, SymbolKind::Field};
  std::vector<DocumentSymbol> triggers;
  for (ScriptLine& line : scriptLinesOf(script)) {
    if (!line.hasWords()) continue;
    if (line.tokens.back().role == TokenRole::Comment) line.tokens.pop_back();
    const SourceRange range{line.tokens.front().at.offset, line.tokens.back().at.range().end};
    std::vector<DocumentSymbol>* siblings = &triggers;
    for (std::size_t level = 0; level < line.level; ++level) {
      siblings->back().extent.end = range.end;
      siblings = &siblings->back().children;
    }
    if (line.level == kKinds.size()) continue;
    siblings->push_back({script.text.substr(range.begin, range.end - range.begin), "",
                         kKinds.at(line.level), range, range});
  }
  return triggers;
}

Completion completeScript(Excerpt script, std::uint32_t offset, std::string_view trigger) {
  const Excerpt typed = script.narrowedTo(trailingWordOf(script.text.substr(0, offset)));
  const std::string probe = std::string(script.text.substr(0, typed.offset)).append(kPlaceholder);
  const std::vector<ScriptLine> lines = scriptLinesOf({probe});
  const ScriptLine& own = lines.back();
  const std::span<const Token> before = std::span(own.tokens).first(own.tokens.size() - 1);
  const bool isWelcome = trigger.empty() || (trigger == " " && !before.empty() &&
                                             before.back().role != TokenRole::Number);
  if (own.tokens.back().role == TokenRole::Comment || isDigits(typed.text) || !isWelcome) return {};

  RuleSoFar rule;
  for (const ScriptLine& line : lines) {
    if (line.hasWords()) rule.lines.at(line.level) = &line;
  }
  const std::vector<Group> groups = groupsAfter(rule, own.level, before);
  Completion completion{typed.range()};
  for (const ScriptWord& word : fight::scriptWords()) {
    if (std::ranges::count(groups, word.group) > 0 && fits(word, rule, before))
      completion.suggestions.push_back(
          {std::string(word.spelling), SuggestionKind::Keyword, word.meaning});
  }
  return completion;
}

std::optional<Hover> hoverInScript(Excerpt script, std::uint32_t offset) {
  for (const ScriptLine& line : scriptLinesOf(script)) {
    for (const Token& token : line.tokens) {
      if (offset < token.at.offset || token.at.range().end < offset) continue;
      if (const ScriptWord* word = fight::findScriptWord(token.at.text))
        return Hover{token.at.range(), "", "", word->meaning};
    }
  }
  return std::nullopt;
}

}  // namespace ff::lsp
