#include "compiler/frontend/syntax/BlockLines.h"

#include <utility>

#include "compiler/frontend/source/Limits.h"

namespace ff {

BlockLines BlockLines::bodyOf(const Line& opener) const {
  BlockLines body(scanner_, diagnostics_);
  body.depth_ = depth_ + 1;
  body.opener_ = opener.indent;
  if (body.depth_ > kMaxNesting && body.hasMore()) {
    diagnostics_.report(
        Code::Limit, peek().content.range(),
        "blocks can be nested at most {} deep; move this one to a procedure or a section",
        kMaxNesting);
    while (body.hasMore()) scanner_.take();
    body.wasSkipped_ = true;
  }
  return body;
}

bool BlockLines::hasMore() const {
  const Line& line = peek();
  if (line.kind == LineKind::Heading || line.kind == LineKind::EndOfFile) return false;
  // A line that clashes is kept, so that taking it reports the clash.
  return isTopLevel() || line.indent.width > opener_.width || line.indent.clashesWith(opener_);
}

Line BlockLines::take() {
  checkAlignment(peek());
  return scanner_.take();
}

void BlockLines::checkAlignment(const Line& line) {
  const Indent& indent = line.indent;
  const bool mustAgree = level_ && !line.isStory();
  if (indent.clashesWith(opener_) || (mustAgree && indent.clashesWith(*level_))) {
    reportOnce(line,
               "this line is indented with tabs where its block has spaces, or the other way "
               "round; use one or the other");
  } else if (mustAgree && indent.width > level_->width) {
    reportOnce(
        line,
        "this line is indented, but no line above it opens a block; line it up with the others");
  } else if (level_ && !isTopLevel() && indent.width < (mustAgree ? level_->width : shallowest_)) {
    reportOnce(line,
               "this line is indented less than its block, but more than the block outside; line "
               "it up with one of them");
  } else if (!line.isStory()) {
    level_ = indent;
  }
  shallowest_ = std::min(shallowest_, indent.width);
}

/// Once for a run of lines that are out of line together.
void BlockLines::reportOnce(const Line& line, std::string_view problem) {
  if (std::exchange(lastReported_, line.indent.marks) != line.indent.marks) {
    diagnostics_.report(Code::Syntax, line.content.range(), "{}", problem);
  }
}

}  // namespace ff
