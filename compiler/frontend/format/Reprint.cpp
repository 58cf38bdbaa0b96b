#include "compiler/frontend/format/Reprint.h"

#include <algorithm>
#include <utility>

#include "compiler/frontend/format/Spelling.h"
#include "compiler/frontend/source/LineBreaks.h"
#include "runtime/support/Unicode.h"

namespace ff {

void Reprint::replace(std::size_t depth, std::string_view text) {
  carryOver(depth);
  const Line line = lines_.take();
  add(depth, text);
  indents_.resize(depth);
  indents_.push_back(line.indent.width);
  done_ = line.content.range().end - file_.offset;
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

void Reprint::carryOver(std::size_t depth) {
  const Line& next = peek();
  Excerpt gap = file_.slice(done_, next.content.offset - file_.offset - done_);
  if (done_ > 0) takeRawLine(gap);

  // Where the comments start that sit right on top of the next line, and so belong to it.
  std::size_t top = out_.size();
  while (!gap.text.empty()) {
    const bool isWholeLine = findLineBreak(gap.text) < gap.text.size();
    const std::string_view line = takeRawLine(gap).text;
    const std::string_view comment = unicode::trim(line);
    if (comment.empty()) {
      isBlankDue_ |= isWholeLine;
      continue;
    }
    const std::size_t commentDepth = depthOfComment(line, depth);
    if (isBlankDue_) top = out_.size();
    add(commentDepth, comment);
    if (commentDepth > depth) top = out_.size();
  }

  if (next.kind != LineKind::Heading || isBlankDue_) return;
  if (top == out_.size()) {
    isBlankDue_ = true;
  } else if (top > 0 && out_[top] != '\n') {
    out_.insert(top, "\n");
  }
}

/// A comment goes with the next line, unless it is indented more, as the end of a block.
std::size_t Reprint::depthOfComment(std::string_view line, std::size_t nextDepth) const {
  const std::size_t indent = indentOf(line).width;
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
