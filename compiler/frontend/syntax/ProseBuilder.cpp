#include "compiler/frontend/syntax/ProseBuilder.h"

#include <algorithm>
#include <utility>

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

constexpr std::size_t kLongestMark = 3;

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
    if (end - at <= kLongestMark) asterisks_.push_back({text_.size() + at, end - at});
    at = words.find('*', end);
  }
  text_ += words;
}

void ProseBuilder::addInsert(ast::ExprPtr insert) {
  inserts_.push_back(std::move(insert));
  text_ += kInsertPlaceholder;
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
  if (asterisks_.empty() && inserts_.empty() && !text_.empty()) {
    parts.push_back({std::move(text_)});
    return parts;
  }
  pairAsterisks(text_, asterisks_);
  std::size_t emphasis = 0;
  std::size_t done = 0;
  auto insert = inserts_.begin();
  const auto addUpTo = [&](std::size_t end) {
    std::string_view words = std::string_view(text_).substr(done, end - done);
    for (; insert != inserts_.end(); ++insert) {
      const std::size_t at = words.find(kInsertPlaceholder);
      if (at == std::string_view::npos) break;
      addWords(parts, words.substr(0, at), static_cast<Emphasis>(emphasis));
      parts.push_back({"", std::move(*insert), static_cast<Emphasis>(emphasis)});
      words.remove_prefix(at + 1);
    }
    addWords(parts, words, static_cast<Emphasis>(emphasis));
  };
  for (const AsteriskRun& run : asterisks_) {
    addUpTo(run.at + run.length - run.toggles);
    emphasis ^= run.toggles;
    done = run.at + run.length;
  }
  addUpTo(text_.size());
  return parts;
}

}  // namespace ff
