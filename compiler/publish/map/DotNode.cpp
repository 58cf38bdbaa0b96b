#include "compiler/publish/map/DotNode.h"

#include <fmt/format.h>

namespace ff::map {
namespace {

constexpr int kColumns = 22;
constexpr std::size_t kMaxSourcesNamed = 2;

Mark markOf(Outcome outcome) {
  if (outcome == Outcome::End) return Mark::End;
  return outcome == Outcome::Win ? Mark::Win : Mark::Lose;
}

Mark markOf(Vertex::Kind kind) {
  if (kind == Vertex::Kind::Section) return Mark::Section;
  return kind == Vertex::Kind::Trigger ? Mark::Trigger : Mark::Variable;
}

std::set<Mark> allMarksOf(const Vertex& vertex) {
  std::set<Mark> marks = {markOf(vertex.kind)};
  for (const Outcome outcome : vertex.endings) marks.insert(markOf(outcome));
  if (vertex.hasFight) marks.insert(Mark::Fight);
  if (vertex.isStart) marks.insert(Mark::Start);
  if (vertex.isUnwritten) marks.insert(Mark::Unwritten);
  if (vertex.isDeadEnd) marks.insert(Mark::DeadEnd);
  if (vertex.isUnreachable) marks.insert(Mark::Unreachable);
  return marks;
}

/// Its marks in words. A fight needs none as long as it has its own shape.
std::string tagsOf(const DotNode& node) {
  const std::set<Mark> drawn = node.marks();
  std::vector<std::string> tags;
  for (const Mark mark : allMarksOf(*node.vertex)) {
    if (mark < Mark::Fight || (mark == Mark::Fight && *drawn.rbegin() == mark)) continue;
    const bool isEnding = mark >= Mark::Lose && mark <= Mark::Win;
    tags.push_back(fmt::format("{}{}", isEnding && node.hasWayOn ? "may " : "", meaningOf(mark)));
  }
  return fmt::format("{}", fmt::join(tags, ", "));
}

std::string percentOf(double share) {
  if (share < 0.001) return "<0.1%";
  if (share > 0.995 && share < 1) return ">99%";
  return fmt::format("{:.{}f}%", 100 * share, share < 0.0995 ? 1 : 0);
}

std::string figuresOf(const Traffic& traffic) {
  if (traffic.visits == 0) return "never";
  return percentOf(traffic.visits) + (traffic.deaths > 0 ? " † " + percentOf(traffic.deaths) : "");
}

std::string sourcesOf(const std::vector<std::string_view>& names, std::size_t most) {
  if (names.empty()) return "";
  if (names.size() > most) return fmt::format("« {} sections", names.size());
  return fmt::format("« {}", fmt::join(names, ", "));
}

std::string labelOf(const DotNode& node) {
  std::vector<std::string> rows;
  const auto add = [&](std::string_view words, std::string_view open, std::string_view close) {
    const std::string html = htmlOf(words, kColumns, 2);
    if (!html.empty()) rows.push_back(fmt::format("<tr><td>{}{}{}</td></tr>", open, html, close));
  };
  add(sourcesOf(node.farSources, kMaxSourcesNamed), R"(<font point-size="9">)", "</font>");
  add(node.vertex->name.empty() ? "?" : node.vertex->name, "<b>", "</b>");
  add(node.vertex->title, R"(<font point-size="11">)", "</font>");
  add(tagsOf(node), R"(<font point-size="10"><i>)", "</i></font>");
  if (node.traffic) add(figuresOf(*node.traffic), R"(<font point-size="10">)", "</font>");
  if (rows.empty()) return "\"?\"";
  return fmt::format(R"(<<table border="0" cellpadding="0" cellspacing="1">{}</table>>)",
                     fmt::join(rows, ""));
}

std::string detailsOf(const DotNode& node) {
  const Vertex& vertex = *node.vertex;
  std::string details = vertex.name + (vertex.title.empty() ? "" : ": " + vertex.title);
  if (!vertex.file.empty()) details += " (" + vertex.file + ")";
  if (!node.farSources.empty()) details += " " + sourcesOf(node.farSources, node.farSources.size());
  return details;
}

}  // namespace

std::set<Mark> DotNode::marks() const {
  std::set<Mark> marks = allMarksOf(*vertex);
  // Where one procedure deals every wound, half of a book may lose.
  if (hasWayOn) marks.erase(Mark::Lose);
  // Of a shape's marks, only the last would be seen.
  if (marks.contains(Mark::Win) || marks.contains(Mark::End)) marks.erase(Mark::Lose);
  if (vertex->kind == Vertex::Kind::Trigger) marks = {Mark::Trigger};
  return marks;
}

Attributes DotNode::attributes() const {
  std::vector<std::string_view> classes;
  for (const Mark mark : allMarksOf(*vertex)) classes.push_back(nameOf(mark));
  Attributes node = {{"label", labelOf(*this)},
                     {"tooltip", tooltipOf(detailsOf(*this))},
                     {"class", fmt::format("\"{}\"", fmt::join(classes, " "))}};
  for (const Mark mark : marks()) apply(mark, node);
  if (traffic) applyVisits(traffic->visits, node);
  if (traffic && traffic->deaths > 0) applyDeaths(traffic->deaths / traffic->mostDeaths, node);
  return node;
}

}  // namespace ff::map
