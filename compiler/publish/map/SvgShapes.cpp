#include "compiler/publish/map/SvgShapes.h"

#include <fmt/format.h>

#include "runtime/support/Unicode.h"

namespace ff::map {
namespace {

/// How far a slanted or a rounded side reaches in.
constexpr int kCorner = 7;
constexpr int kLeading = 2;

bool hasStyle(const Attributes& look, std::string_view style) {
  return valueOf(look, "style", "rounded").find(style) != std::string_view::npos;
}

std::string dashesOf(const Attributes& look) {
  if (hasStyle(look, "dashed")) return R"( stroke-dasharray="5,2")";
  return hasStyle(look, "dotted") ? R"( stroke-dasharray="1,5")" : "";
}

/// A path's data. It starts at the top left corner of the box, and all else is relative.
std::string outlineOf(const Attributes& look, Box box) {
  const int width = box.right - box.left;
  const int height = box.bottom - box.top;
  const auto path = [&](std::string_view moves) {
    // {w} and {h} are the whole sides, and {x} and {y} those less two corners.
    return fmt::format("M{} {}", box.left, box.top) +
           fmt::format(fmt::runtime(moves), fmt::arg("w", width), fmt::arg("h", height),
                       fmt::arg("x", width - 2 * kCorner), fmt::arg("y", height - 2 * kCorner),
                       fmt::arg("c", kCorner), fmt::arg("rx", width / 2.0),
                       fmt::arg("ry", height / 2.0));
  };
  const std::string_view shape = valueOf(look, "shape", "box");
  if (shape == "hexagon") return path("m{c} 0h{x}l{c} {ry} -{c} {ry}h-{x}l-{c} -{ry}z");
  if (shape == "octagon") return path("m{c} 0h{x}l{c} {c}v{y}l-{c} {c}h-{x}l-{c} -{c}v-{y}z");
  if (shape == "ellipse") return path("m0 {ry}a{rx} {ry} 0 0 1 {w} 0a{rx} {ry} 0 0 1 -{w} 0z");
  if (shape == "trapezium") return path("m{c} 0h{x}l{c} {h}h-{w}z");
  if (shape == "tab") return path("h{w}v{h}h-{w}zv-4h12v4");
  if (shape == "note") return path("h{x}h{c}l{c} {c}v{y}v{c}h-{w}z");
  if (shape == "cylinder")
    return path("a{rx} 3 0 0 1 {w} 0v{h}a{rx} 3 0 0 1 -{w} 0za{rx} 3 0 0 0 {w} 0");
  if (hasStyle(look, "diagonals"))
    return path("h{w}v{h}h-{w}zm0 {c}l{c} -{c}m{x} 0l{c} {c}m0 {y}l-{c} {c}m-{x} 0l-{c} -{c}");
  if (!hasStyle(look, "rounded")) return path("h{w}v{h}h-{w}z");
  return path(
      "m{c} 0h{x}q{c} 0 {c} {c}v{y}q0 {c} -{c} {c}h-{x}q-{c} 0 -{c} -{c}v-{y}q0 -{c} {c} -{c}z");
}

}  // namespace

SvgNode::SvgNode(Attributes look, const std::vector<LabelRow>& label) : look_(std::move(look)) {
  for (const LabelRow& row : label) {
    for (std::string& line : linesOf(row.words, kLabelColumns, 2))
      lines_.push_back({std::move(line), row.size, row.face});
  }
}

int SvgNode::width() const {
  int width = 0;
  for (const LabelRow& line : lines_) width = std::max(width, widthOfText(line.words, line.size));
  return (valueOf(look_, "shape", "") == "ellipse" ? width * 5 / 4 : width) + 3 * kCorner;
}

int SvgNode::height() const {
  int height = 2 * kCorner;
  for (const LabelRow& line : lines_) height += line.size + kLeading;
  return height / 2 * 2;
}

std::string SvgNode::draw(Box box) const {
  const auto border = [&](Box around, std::string_view fill) {
    const std::string_view thickness = valueOf(look_, "penwidth", "");
    return fmt::format(R"(<path fill="{}" stroke="{}"{}{} d="{}"/>)", fill,
                       valueOf(look_, "color", "#6b7078"),
                       thickness.empty() ? "" : fmt::format(R"( stroke-width="{}")", thickness),
                       dashesOf(look_), outlineOf(look_, around));
  };
  std::string svg = border(box, valueOf(look_, "fillcolor", "#ffffff"));
  if (look_.contains("peripheries"))
    svg += border({box.left + 3, box.top + 3, box.right - 3, box.bottom - 3}, "none");

  const std::string_view ink = valueOf(look_, "fontcolor", "");
  int baseline = box.top + kCorner - 3;
  for (const auto& [words, size, face] : lines_) {
    baseline += size + kLeading;
    svg += fmt::format(R"(<text x="{}" y="{}" font-size="{}"{}{}{}>{}</text>)",
                       (box.left + box.right) / 2, baseline, size,
                       face == LabelRow::Face::Bold ? R"( font-weight="bold")" : "",
                       face == LabelRow::Face::Italic ? R"( font-style="italic")" : "",
                       ink.empty() ? "" : fmt::format(R"( fill="{}")", ink), xmlOf(words));
  }
  return svg;
}

int widthOfText(std::string_view text, int size) { return unicode::width(text) * size * 3 / 5; }

std::string svgLineOf(std::string_view course, bool pointsLeft, const Attributes& look) {
  const int length = pointsLeft ? -6 : 6;
  return fmt::format(R"(<path fill="none" stroke="{}"{} d="{}m{} -3l{} 3 {} 3{}"/>)",
                     valueOf(look, "color", "#8b9098"), dashesOf(look), course, -length, length,
                     -length, look.contains("arrowhead") ? "z" : "");
}

std::string_view valueOf(const Attributes& look, std::string_view name, std::string_view usual) {
  const auto found = look.find(name);
  if (found == look.end()) return usual;
  const std::string_view value = found->second;
  return value.starts_with('"') ? value.substr(1, value.size() - 2) : value;
}

}  // namespace ff::map
