#include "compiler/syntax/ProseBuilder.h"

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

constexpr std::size_t kLongestMark = 3;

bool isInsideWord(char32_t code) { return unicode::isNamePart(code) && !unicode::isUnspaced(code); }

void addWords(ast::Text& text, std::string_view words, Emphasis emphasis) {
  if (words.empty()) return;
  if (text.empty() || text.back().insert || text.back().emphasis != emphasis) {
    text.push_back({.emphasis = emphasis});
  }
  text.back().words += words;
}

}  // namespace

void ProseBuilder::addMarkedUp(std::string_view words) {
  for (std::size_t at = words.find('*'); at != std::string_view::npos;) {
    const std::size_t end = std::min(words.find_first_not_of('*', at), words.size());
    if (end - at <= kLongestMark) marks_.push_back({text_.size() + at, end - at});
    at = words.find('*', end);
  }
  text_ += words;
}

void ProseBuilder::addInsert(ast::ExprPtr insert) {
  marks_.push_back({text_.size(), 1, std::move(insert)});
  text_ += 'x';
}

void ProseBuilder::addLineBreak() {
  while (text_.ends_with(' ')) text_.pop_back();
  text_ += '\n';
}

void ProseBuilder::joinLine(std::string_view next) {
  if (text_.empty() || endsLine()) return;
  if (!unicode::isUnspaced(unicode::last(text_).code) ||
      !unicode::isUnspaced(unicode::first(next).code)) {
    text_ += ' ';
  }
}

void ProseBuilder::trimEnd() { text_.resize(unicode::trimEnd(text_).size()); }

ast::Text ProseBuilder::finish() {
  ast::Text parts;
  if (marks_.empty() && !text_.empty()) {
    parts.push_back({std::move(text_)});
    return parts;
  }
  pairAsterisks();
  std::size_t emphasis = 0;
  std::size_t done = 0;
  for (Mark& mark : marks_) {
    const std::size_t used = mark.insert ? mark.length : mark.toggles;
    const std::size_t start = mark.at + mark.length - used;
    addWords(parts, std::string_view(text_).substr(done, start - done),
             static_cast<Emphasis>(emphasis));
    if (mark.insert) parts.push_back({"", std::move(mark.insert), static_cast<Emphasis>(emphasis)});
    emphasis ^= mark.toggles;
    done = start + used;
  }
  addWords(parts, std::string_view(text_).substr(done), Emphasis::None);
  return parts;
}

void ProseBuilder::pairAsterisks() {
  constexpr std::array<std::size_t, 2> kBits = {1, 2};
  std::array<Mark*, kLongestMark> openers{};  // By bit.
  for (Mark& mark : marks_) {
    if (mark.insert) continue;
    const bool closes = canClose(mark) && std::ranges::all_of(kBits, [&](std::size_t bit) {
                          return (mark.length & bit) == 0 || openers.at(bit) != nullptr;
                        });
    for (const std::size_t bit : kBits) {
      if ((mark.length & bit) == 0) continue;
      if (closes) {
        std::exchange(openers.at(bit), nullptr)->toggles |= bit;
        mark.toggles |= bit;
      } else if (canOpen(mark)) {
        openers.at(bit) = &mark;
      }
    }
  }
}

bool ProseBuilder::canOpen(const Mark& mark) const {
  const std::string_view before = std::string_view(text_).substr(0, mark.at);
  const std::string_view after = std::string_view(text_).substr(mark.at + mark.length);
  if (after.empty() || unicode::isBlank(unicode::first(after).code)) return false;
  return before.empty() || (!isInsideWord(unicode::last(before).code) && !before.ends_with(')'));
}

bool ProseBuilder::canClose(const Mark& mark) const {
  const std::string_view before = std::string_view(text_).substr(0, mark.at);
  const std::string_view after = std::string_view(text_).substr(mark.at + mark.length);
  if (before.empty() || unicode::isBlank(unicode::last(before).code)) return false;
  return after.empty() || (!isInsideWord(unicode::first(after).code) && !after.starts_with('('));
}

}  // namespace ff
