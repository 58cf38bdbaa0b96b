#include "compiler/publish/map/Marks.h"

#include <fmt/core.h>

#include <algorithm>

namespace ff::map {
namespace {

/// What is empty is left as it was.
struct MarkStyle {
  std::string_view name;
  std::string_view meaning;
  std::string_view shape;
  std::string_view style;
  std::string_view fill;
  std::string_view border;
  std::string_view ink;
};

// clang-format off
constexpr std::array kLooks = {
    MarkStyle{"section",     "section"},
    MarkStyle{"trigger",     "at any time", "tab",      "filled",        "#efe6f7", "#77559b"},
    MarkStyle{"variable",    "variable",    "cylinder", "filled",        "#efe6f7", "#77559b"},
    MarkStyle{"procedure",   "procedure",   "trapezium", "filled",       "#efe6f7", "#77559b"},
    MarkStyle{"fight",       "fight",       "hexagon",  "filled",        "#ffdfae", "#b36200"},
    MarkStyle{"lose",        "lose",        "octagon",  "filled",        "#47302f", "#47302f", "#ffffff"},
    MarkStyle{"end",         "end",         "ellipse",  "filled",        "#e2e0da", "#6b7078"},
    MarkStyle{"win",         "win",         "box",      "filled",        "#c9ebc5", "#24742f"},
    MarkStyle{"start",       "start",       "",         "",              "",        "#22262b"},
    MarkStyle{"unwritten",   "not written", "note",     "filled,dotted", "#fff8d1"},
    MarkStyle{"dead-end",    "dead end",    "box",      "filled,diagonals", "",     "#c0281e"},
    MarkStyle{"unreachable", "unreachable", "",         "filled,dashed", "#f4f4f4", "#767676", "#666666"},
};
// clang-format on

const MarkStyle& lookOf(Mark mark) { return kLooks.at(static_cast<std::size_t>(mark)); }

void setIfAny(Attributes& attributes, std::string_view name, std::string_view value) {
  if (!value.empty()) attributes[name] = fmt::format("\"{}\"", value);
}

}  // namespace

std::string_view nameOf(Mark mark) { return lookOf(mark).name; }

std::string_view meaningOf(Mark mark) { return lookOf(mark).meaning; }

std::string_view meaningOf(Stroke stroke) {
  if (stroke == Stroke::Computed) return "computed jump";
  return stroke == Stroke::Back ? "way back" : "choice or jump";
}

void apply(Mark mark, Attributes& node) {
  const MarkStyle& look = lookOf(mark);
  setIfAny(node, "shape", look.shape);
  setIfAny(node, "style", look.style);
  setIfAny(node, "fillcolor", look.fill);
  setIfAny(node, "color", look.border);
  setIfAny(node, "fontcolor", look.ink);
  // These shapes grow well beyond their text as it is.
  if (mark == Mark::Fight || mark == Mark::Lose || mark == Mark::End) node["margin"] = "0.01";
  if (mark == Mark::Win) node["peripheries"] = "2";
  if (mark == Mark::Start) node["penwidth"] = "3";
}

void apply(Stroke stroke, Attributes& edge) {
  if (stroke == Stroke::Back) {
    edge["arrowhead"] = edge["arrowtail"] = "empty";
    setIfAny(edge, "color", "#6f9fd0");
  } else if (stroke == Stroke::Computed) {
    edge["style"] = "dashed";
    setIfAny(edge, "color", "#77559b");
  }
}

Attributes signpostLook() {
  return {{"shape", "plaintext"}, {"style", "solid"}, {"margin", "0.03"},
          {"height", "0.2"},      {"fontsize", "11"}, {"fontcolor", "\"#1f5c99\""}};
}

void applyVisits(double share, Attributes& node) {
  setIfAny(node, "fillcolor", std::ranges::lower_bound(kShades, share, {}, &Shade::share)->colour);
  node.erase("fontcolor");
}

void applyDeaths(double share, Attributes& node) {
  constexpr double kThinnest = 1.5;
  constexpr double kThickest = 6;
  setIfAny(node, "color", "#c0281e");
  node["penwidth"] = fmt::format("{:.1f}", kThinnest + ((kThickest - kThinnest) * share));
}

}  // namespace ff::map
