#include "compiler/frontend/fightscript/antlr/Indentation.h"

#include <fmt/format.h>

#include <map>
#include <span>

#include "vm/arena/Terms.h"

namespace ff::fight {
namespace {

constexpr std::size_t kDeepest = static_cast<std::size_t>(Level::Action);

void markSkippedBlocks(std::vector<TokenLine>& lines) {
  const TokenLine* opener = nullptr;
  for (TokenLine& line : lines) {
    if (line.words.empty()) continue;
    line.isSkipped = opener != nullptr && line.width() > opener->width();
    if (!line.isSkipped) opener = line.words.front()->getType() == Lexer::SKIPPED ? &line : nullptr;
  }
}

/// What a line most often adds to the indentation of the one above. Taking the first instead would
/// let one slip make every other line wrong.
std::string usualStepOf(const std::vector<TokenLine*>& lines) {
  std::map<std::string, int> counts;
  std::string usual = "  ";
  for (std::size_t index = 1; index < lines.size(); ++index) {
    const std::string& outer = lines[index - 1]->indent;
    const std::string& inner = lines[index]->indent;
    if (inner.size() == outer.size() || !inner.starts_with(outer)) continue;
    const std::string step = inner.substr(outer.size());
    const int count = ++counts[step];
    if (count > counts[usual]) usual = step;
  }
  return usual;
}

std::string describeBlanks(std::string_view blanks) {
  const auto count = [](auto number, std::string_view noun) {
    return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
  };
  const auto tabs = std::ranges::count(blanks, '\t');
  const auto spaces = std::ssize(blanks) - tabs;
  if (tabs == 0) return count(spaces, "space");
  return count(tabs, "tab") + (spaces == 0 ? "" : " and " + count(spaces, "space"));
}

class LevelAssigner {
 public:
  LevelAssigner(const Tokens& tokens, Diagnostics& diagnostics, std::string step)
      : tokens_(tokens), diagnostics_(diagnostics), step_(std::move(step)) {}

  void place(TokenLine& line) {
    const std::optional<std::size_t> steps = countSteps(line.indent);
    if (!steps) {
      refuse(line, fmt::format("this line is indented by {}, and each level of this script is {}",
                               describeBlanks(line.indent), describeBlanks(step_)));
    } else if (*steps > kDeepest && deepestAllowed_ > kDeepest) {
      refuse(line, "this line is on a fifth level, and nothing goes under an action");
    } else if (*steps > deepestAllowed_) {
      refuse(line, deepestAllowed_ == 0
                       ? "this line is indented, and has no trigger above it"
                       : "this line is more than one level deeper than the line above");
    } else {
      line.level = static_cast<Level>(*steps);
    }
    deepestAllowed_ = static_cast<std::size_t>(line.level) + 1;
  }

 private:
  std::optional<std::size_t> countSteps(std::string_view indent) const {
    std::size_t steps = 0;
    for (; indent.starts_with(step_); ++steps) indent.remove_prefix(step_.size());
    return indent.empty() ? std::optional(steps) : std::nullopt;
  }

  void refuse(TokenLine& line, std::string_view problem) {
    const std::optional<Level> usual = usualLevelOf(*line.words.front());
    const auto deepest = static_cast<Level>(std::min(deepestAllowed_, kDeepest));
    const std::size_t nearest = (line.width() + 1) / TokenLine{step_}.width();
    line.level = std::min(usual.value_or(static_cast<Level>(std::min(nearest, kDeepest))), deepest);
    line.isMisindented = true;
    diagnostics_.report(
        Code::Syntax, tokens_.excerptOf(line).range(), "{}; {}", problem,
        usual > deepest ? fmt::format("add {} above it", describe(deepest)) : advice(line.level));
  }

  std::string advice(Level level) const {
    if (level == Level::Trigger) return "start a trigger at the margin";
    std::string indent;
    for (int step = 0; step < static_cast<int>(level); ++step) indent += step_;
    return fmt::format("indent {} by {}", describe(level), describeBlanks(indent));
  }

  const Tokens& tokens_;
  Diagnostics& diagnostics_;
  std::string step_;
  std::size_t deepestAllowed_ = 0;
};

/// A script that was pasted with its margin earns one error, and not one for each line.
void removeSharedMargin(const std::vector<TokenLine*>& lines) {
  const std::string margin = lines.front()->indent;
  if (!std::ranges::all_of(lines, [&](auto* line) { return line->indent.starts_with(margin); }))
    return;
  for (TokenLine* line : std::span(lines).subspan(1)) line->indent.erase(0, margin.size());
}

}  // namespace

std::string_view describe(Level level) {
  return arena::entryFor(level, std::array{"a trigger", "an event", "a condition", "an action"});
}

void assignLevels(std::vector<TokenLine>& lines, const Tokens& tokens, Diagnostics& diagnostics) {
  markSkippedBlocks(lines);
  std::vector<TokenLine*> parsed;
  for (TokenLine& line : lines) {
    if (line.reachesParser()) parsed.push_back(&line);
  }
  if (parsed.empty()) return;
  LevelAssigner leveller(tokens, diagnostics, usualStepOf(parsed));
  removeSharedMargin(parsed);
  for (TokenLine* line : parsed) leveller.place(*line);
}

}  // namespace ff::fight
