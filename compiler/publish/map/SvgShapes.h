#pragma once

#include "compiler/publish/map/DotNode.h"

// What Graphviz would draw for the attributes of Marks.h, for the maps that it does not lay out.
namespace ff::map {

struct Box {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

/// A place or a key of the legend: a shape with a label in it.
class SvgNode {
 public:
  SvgNode(Attributes look, const std::vector<LabelRow>& label);

  /// The least that it needs.
  int width() const;
  int height() const;
  std::string draw(Box box) const;

 private:
  Attributes look_;
  /// A row for each line.
  std::vector<LabelRow> lines_;
};

/// A guess, since the reader's font is not known. It is seldom too small.
int widthOfText(std::string_view text, int size);

/// `course` is a path's data, and its arrowhead points left or right.
std::string svgLineOf(std::string_view course, bool pointsLeft, const Attributes& look);

/// Without its quotes.
std::string_view valueOf(const Attributes& look, std::string_view name, std::string_view usual);

}  // namespace ff::map
