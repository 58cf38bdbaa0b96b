#include "compiler/frontend/format/Reprint.h"

#include <algorithm>
#include <utility>

#include "compiler/frontend/format/Spelling.h"
#include "runtime/support/Unicode.h"

namespace ff {

void Reprint::replace(std::size_t depth, std::string_view text) {
  carryOver(depth);
  const Line line = lines_.take();
  add(depth, text);
  indents_.resize(depth);
  indents_.push_back(line.indent.width);
  takeComments();
}

void Reprint::keep(std::size_t depth) {
  const std::size_t oldIndent = peek().indent.width;
  Excerpt rest = peek().content;
  std::string text(unicode::trim(takeRawLine(rest).text));
  while (!rest.text.empty()) {
    const std::string_view line = takeRawLine(rest).text;
    const std::size_t hang = std::max(indentOf(line).width, oldIndent) - oldIndent;
    text.append("\n").append((depth * kIndentWidth) + hang, ' ').append(unicode::trim(line));
  }
  replace(depth, text);
}

std::string Reprint::finish() {
  carryOver(0);
  return std::move(out_);
}

void Reprint::takeComments() {
  comments_.clear();
  while (peek().kind == LineKind::Comment) comments_.push_back(lines_.take());
}

void Reprint::carryOver(std::size_t depth) {
  // Where the comments start that sit right on top of the next line, and so belong to it.
  std::size_t top = out_.size();
  for (const Line& comment : comments_) {
    const std::size_t commentDepth = depthOfComment(comment, depth);
    isBlankDue_ = comment.followsBlank;
    if (isBlankDue_) top = out_.size();
    add(commentDepth, comment.content.text);
    if (commentDepth > depth) top = out_.size();
  }

  isBlankDue_ = peek().followsBlank;
  if (peek().kind != LineKind::Heading || isBlankDue_) return;
  if (top == out_.size()) {
    isBlankDue_ = true;
  } else if (top > 0 && out_[top] != '\n') {
    out_.insert(top, "\n");
  }
}

/// A comment goes with the next line, unless it is indented more, as the end of a block.
std::size_t Reprint::depthOfComment(const Line& comment, std::size_t nextDepth) const {
  const std::size_t indent = comment.indent.width;
  if (indent <= peek().indent.width) return nextDepth;
  const std::size_t blocksAround =
      std::ranges::count_if(indents_, [&](std::size_t block) { return block < indent; });
  return std::max(blocksAround, nextDepth);
}

void Reprint::add(std::size_t depth, std::string_view text) {
  if (std::exchange(isBlankDue_, false) && !out_.empty()) out_ += '\n';
  out_.append(depth * kIndentWidth, ' ').append(text).append("\n");
}

}  // namespace ff
