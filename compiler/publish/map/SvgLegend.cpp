#include "compiler/publish/map/SvgLegend.h"

#include <fmt/format.h>

#include "compiler/publish/map/SvgShapes.h"

namespace ff::map {
namespace {

/// Sets keys side by side, in rows.
class KeyRows {
 public:
  void addWords(std::string_view words, int size = kSize, std::string_view colour = "#22262b") {
    drawn_.svg +=
        fmt::format(R"(<text x="{}" y="{}" font-size="{}" fill="{}" text-anchor="start">{}</text>)",
                    left_, middle() + size / 3, size, colour, xmlOf(words));
    advance(widthOfText(words, size));
  }

  void addShape(std::string_view words, Attributes look) {
    const SvgNode key(std::move(look), {{std::string(words), kSize}});
    const int half = key.height() / 2;
    drawn_.svg += key.draw({left_, middle() - half, left_ + key.width(), middle() + half});
    advance(key.width());
  }

  void addLine(const Attributes& look) {
    constexpr int kLength = 30;
    drawn_.svg += svgLineOf(fmt::format("M{} {}h{}", left_, middle(), kLength), false, look);
    advance(kLength);
  }

  void endRow() {
    left_ = 0;
    drawn_.height += kRowHeight;
  }

  SvgLegend finish() && {
    drawn_.svg = fmt::format("<g id=\"legend\"><title>Legend</title>{}</g>\n", drawn_.svg);
    drawn_.height += kRowHeight / 2;
    return std::move(drawn_);
  }

 private:
  static constexpr int kSize = 11;
  static constexpr int kRowHeight = 36;

  int middle() const { return drawn_.height + kRowHeight / 2; }

  void advance(int width) {
    left_ += width + kSize;
    drawn_.width = std::max(drawn_.width, left_);
  }

  SvgLegend drawn_;
  int left_ = 0;
};

void addShadeKeys(playtest::Count games, KeyRows& rows) {
  rows.addWords(wordsBeforeShades(games));
  for (const auto& [words, look] : keysOfShades()) rows.addShape(words, look);
  rows.endRow();
}

}  // namespace

SvgLegend svgOf(const Legend& legend) {
  KeyRows rows;
  const std::vector<std::string> title = linesOf(legend.title, 70, 1);
  rows.addWords(title.empty() ? "Map" : title.front(), 20);
  rows.endRow();

  for (const Mark mark : legend.marks) rows.addShape(meaningOf(mark), legend.lookOf(mark));
  rows.endRow();

  for (const Stroke stroke : legend.strokes) {
    Attributes look;
    apply(stroke, look);
    rows.addLine(look);
    rows.addWords(meaningOf(stroke));
  }
  if (legend.hasSignposts)
    rows.addWords(kMeaningOfSignpost, 11, valueOf(signpostLook(), "fontcolor", ""));
  rows.endRow();
  if (legend.games > 0) addShadeKeys(legend.games, rows);
  return std::move(rows).finish();
}

}  // namespace ff::map
