#pragma once

#include <vector>

#include "compiler/frontend/syntax/Lines.h"

namespace ff {

/// Builds a new file as it goes through the lines of an old one, and carries over what stands
/// between them: comments, and one blank line for each run of them. A heading always gets one.
class Reprint {
 public:
  explicit Reprint(Excerpt file) : lines_(file, LineScanner::KeepComments) { takeComments(); }

  const Line& peek() const { return lines_.peek(); }
  /// Puts `text` in the place of the next line.
  void replace(std::size_t depth, std::string_view text);
  /// Copies the next line. The lines that continue it move as far as its first does.
  void keep(std::size_t depth);
  /// The new file, once every line has been replaced. Its lines end in LF.
  std::string finish();

 private:
  void takeComments();
  /// All that stands between the last line and the next, which has that depth.
  void carryOver(std::size_t depth);
  std::size_t depthOfComment(const Line& comment, std::size_t nextDepth) const;
  void add(std::size_t depth, std::string_view text);

  LineScanner lines_;
  /// Those between the last line and the next.
  std::vector<Line> comments_;
  /// How far the old file indents each block that is open, outermost first.
  std::vector<std::size_t> indents_;
  bool isBlankDue_ = false;
  std::string out_;
};

}  // namespace ff
