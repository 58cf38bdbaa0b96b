#include "compiler/publish/map/Svg.h"

#include <fmt/format.h>

#include "compiler/publish/map/SvgLegend.h"
#include "compiler/publish/map/SvgShapes.h"
#include "compiler/publish/map/TreeLayout.h"

namespace ff::map {
namespace {

constexpr int kPageMargin = 20;
/// Between one place and the next below it.
constexpr int kSpacing = 12;
constexpr int kSignpostSize = 11;
constexpr int kSignpostHeight = 14;
constexpr int kChoiceSize = 10;
constexpr int kChoiceColumns = 20;
/// Between two columns: for lines, and for the choices on them.
constexpr int kGap = 56;
constexpr int kGapForChoices = kGap + kChoiceColumns * kChoiceSize / 2;
/// How far from a place its branches part.
constexpr int kStem = 14;

/// A browser's time goes on the number of elements, so it writes as few as it can.
class LargeMapWriter {
 public:
  LargeMapWriter(const StoryMap& map, const DrawOptions& options)
      : map_(map),
        showsChoices_(options.showsChoices.value_or(false)),
        layout_(map, showsChoices_),
        nodes_(nodesOf(map, layout_.routings(), options.playtest)),
        linksFrom_(map.vertices.size()),
        legend_{.title = map.title} {
    if (options.playtest != nullptr) legend_.games = options.playtest->outcomes().total();
    for (std::size_t index = 0; index < map.links.size(); ++index)
      linksFrom_[map.links[index].from].push_back(index);
  }

  std::string write(bool hasLegend) && {
    std::vector<Extent> extents;
    extents.reserve(nodes_.size());
    for (std::size_t vertex = 0; vertex < nodes_.size(); ++vertex)
      extents.push_back(extentOf(vertex));
    positions_ = layout_.place(extents, showsChoices_ ? kGapForChoices : kGap);

    int width = 0;
    int height = 0;
    for (std::size_t vertex = 0; vertex < nodes_.size(); ++vertex) {
      writePlace(vertex);
      width = std::max(width, positions_[vertex].right + kGap / 2);
      height = std::max(height, positions_[vertex].middle + extents[vertex].below);
    }
    const SvgLegend legend = hasLegend ? svgOf(legend_) : SvgLegend();
    return fmt::format(
        R"svg(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">
<g id="map" class="graph" font-family="Arial,sans-serif" text-anchor="middle" fill="#22262b" text-rendering="geometricPrecision">
<polygon fill="white" points="0,0 {0},0 {0},{1} 0,{1}"/>
<g transform="translate({2} {2})">
{3}<g transform="translate(0 {4})">
{5}</g>
</g>
</g>
</svg>
)svg",
        std::max(width, legend.width) + 2 * kPageMargin, legend.height + height + 2 * kPageMargin,
        kPageMargin, legend.svg, legend.height, body_);
  }

 private:
  SvgNode shapeOf(std::size_t vertex) const {
    return {nodes_[vertex].look(), nodes_[vertex].label()};
  }

  bool isSignpost(std::size_t link) const { return layout_.routings()[link] == Routing::Signpost; }

  /// A place's signposts are listed below it.
  Extent extentOf(std::size_t vertex) const {
    const SvgNode shape = shapeOf(vertex);
    Extent extent{shape.width(), shape.height() / 2, shape.height() / 2 + kSpacing};
    for (const std::size_t link : linksFrom_[vertex]) {
      if (!isSignpost(link)) continue;
      extent.width = std::max(extent.width, widthOfText(signOf(map_.links[link]), kSignpostSize));
      extent.below += kSignpostHeight;
    }
    return extent;
  }

  void writePlace(std::size_t vertex) {
    const DotNode& node = nodes_[vertex];
    const SvgNode shape = shapeOf(vertex);
    const auto [left, right, middle] = positions_[vertex];
    int bottom = middle + shape.height() / 2;
    body_ += fmt::format("<g id=\"{}\" class=\"node {}\"><title>{}</title>{}</g>\n", node.id,
                         node.classes(), xmlOf(node.tooltip()),
                         shape.draw({left, bottom - shape.height(), right, bottom}));
    legend_.marks.merge(node.marks());
    for (const std::size_t link : linksFrom_[vertex]) {
      if (isSignpost(link)) {
        bottom += kSignpostHeight;
        writeSignpost(map_.links[link], (left + right) / 2, bottom - 1);
      } else {
        writeLine(map_.links[link], layout_.routings()[link]);
      }
    }
  }

  void writeSignpost(const Link& link, int centre, int baseline) {
    legend_.hasSignposts = true;
    body_ += fmt::format(
        R"(<a href="#{0}"><title>{1}</title><text class="signpost to-{0}" x="{2}" y="{3}" font-size="{4}" fill="{5}">{6}</text></a>)"
        "\n",
        nodes_[link.to].id, xmlOf(describe(map_, link)), centre, baseline, kSignpostSize,
        valueOf(signpostLook_, "fontcolor", ""), xmlOf(signOf(link)));
  }

  void writeLine(const Link& link, Routing routing) {
    Attributes look;
    const auto draw = [&](Stroke stroke) {
      apply(stroke, look);
      legend_.strokes.insert(stroke);
    };
    draw(routing == Routing::Back ? Stroke::Back : Stroke::Plain);
    if (link.isComputed) draw(Stroke::Computed);

    const Position to = positions_[link.to];
    std::string svg = svgLineOf(courseOf(link), to.left <= positions_[link.from].left, look);
    if (const std::string choice = choiceOf(link); !choice.empty()) {
      svg += fmt::format(R"(<text x="{}" y="{}" font-size="{}" text-anchor="end">{}</text>)",
                         to.left - 8, to.middle - 4, kChoiceSize, xmlOf(choice));
    }
    body_ += fmt::format("<g class=\"edge\"><title>{}</title>{}</g>\n", xmlOf(describe(map_, link)),
                         svg);
  }

  /// A branch is square, and any other line curved. Those meet a place a little off its middle, so
  /// that they do not hide its branches.
  std::string courseOf(const Link& link) const {
    constexpr int kAside = 5;
    const Position from = positions_[link.from];
    const Position to = positions_[link.to];
    if (layout_.isBranch(link))
      return fmt::format("M{} {}h{}V{}H{}", from.right, from.middle, kStem, to.middle, to.left);
    const int aside = to.middle < from.middle ? -kAside : kAside;
    const int start = to.left < from.left ? from.left : from.right;
    const int end = to.left > from.left ? to.left : to.right;
    const int turn = start == end ? start + kGap * 2 / 3 : (start + end) / 2;
    const int first = from.middle + aside;
    const int last = to.middle == from.middle && start != end ? first : to.middle - aside;
    return fmt::format("M{0} {1}C{2} {1} {2} {4} {3} {4}", start, first, turn, end, last);
  }

  std::string choiceOf(const Link& link) const {
    if (!showsChoices_ || link.choices.empty()) return "";
    return fmt::format("{}", fmt::join(linesOf(link.choices.front(), kChoiceColumns, 1), ""));
  }

  std::string signOf(const Link& link) const {
    const std::string choice = choiceOf(link);
    return fmt::format("{}{}» {}", choice, choice.empty() ? "" : " ",
                       fmt::join(linesOf(map_.vertices[link.to].name, kLabelColumns, 1), ""));
  }

  const StoryMap& map_;
  bool showsChoices_;
  TreeLayout layout_;
  const Attributes signpostLook_ = signpostLook();
  // These three are by place.
  std::vector<DotNode> nodes_;
  std::vector<std::vector<std::size_t>> linksFrom_;
  std::vector<Position> positions_;
  Legend legend_;
  std::string body_;
};

}  // namespace

std::string svgOf(const StoryMap& map, const DrawOptions& options, const Layout& layOut) {
  if (isLarge(map)) return LargeMapWriter(map, options).write(options.hasLegend);
  return layOut(dotOf(map, options));
}

}  // namespace ff::map
