#include "compiler/publish/map/DotNode.h"

#include <fmt/format.h>

#include <unordered_set>

#include "compiler/publish/map/Dot.h"

namespace ff::map {
namespace {

constexpr std::size_t kMaxIdBytes = 2'000;
constexpr std::size_t kMaxSourcesNamed = 2;

Mark markOf(Outcome outcome) {
  if (outcome == Outcome::End) return Mark::End;
  return outcome == Outcome::Win ? Mark::Win : Mark::Lose;
}

Mark markOf(Vertex::Kind kind) {
  if (kind == Vertex::Kind::Section) return Mark::Section;
  if (kind == Vertex::Kind::Procedure) return Mark::Procedure;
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

std::string htmlLabelOf(const std::vector<LabelRow>& label) {
  std::string rows;
  for (const auto& [words, size, face] : label) {
    std::string html = htmlOf(words, kLabelColumns, 2);
    if (html.empty()) continue;
    if (face == LabelRow::Face::Italic) html = fmt::format("<i>{}</i>", html);
    html = face == LabelRow::Face::Bold
               ? fmt::format("<b>{}</b>", html)
               : fmt::format(R"(<font point-size="{}">{}</font>)", size, html);
    rows += fmt::format("<tr><td>{}</td></tr>", html);
  }
  if (rows.empty()) return "\"?\"";
  return fmt::format(R"(<<table border="0" cellpadding="0" cellspacing="1">{}</table>>)", rows);
}

void addTraffic(const playtest::Tally& tally, std::vector<DotNode>& nodes) {
  const playtest::Count games = tally.outcomes().total();
  if (games == 0) return;
  const auto shareOf = [&](playtest::Count count) {
    return static_cast<double>(count) / static_cast<double>(games);
  };
  const auto sections = std::span(tally.sections).subspan(1);
  playtest::Count mostDeaths = 0;
  for (const auto& section : sections) mostDeaths = std::max(mostDeaths, section.outcomes.lose);
  for (std::size_t index = 0; index < sections.size(); ++index) {
    nodes.at(index).traffic = {shareOf(sections[index].entered),
                               shareOf(sections[index].outcomes.lose), shareOf(mostDeaths)};
  }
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

Attributes DotNode::look() const {
  Attributes node;
  for (const Mark mark : marks()) apply(mark, node);
  if (traffic) applyVisits(traffic->visits, node);
  if (traffic && traffic->deaths > 0) applyDeaths(traffic->deaths / traffic->mostDeaths, node);
  return node;
}

std::vector<LabelRow> DotNode::label() const {
  return {{sourcesOf(farSources, kMaxSourcesNamed), 9},
          {vertex->name.empty() ? "?" : vertex->name, 13, LabelRow::Face::Bold},
          {vertex->title, 11},
          {tagsOf(*this), 10, LabelRow::Face::Italic},
          {traffic ? figuresOf(*traffic) : "", 10}};
}

std::string DotNode::tooltip() const {
  std::string details = vertex->name + (vertex->title.empty() ? "" : ": " + vertex->title);
  if (!vertex->file.empty()) details += " (" + vertex->file + ")";
  if (!farSources.empty()) details += " " + sourcesOf(farSources, farSources.size());
  return details;
}

std::string DotNode::classes() const {
  std::vector<std::string_view> names;
  for (const Mark mark : allMarksOf(*vertex)) names.push_back(nameOf(mark));
  return fmt::format("{}", fmt::join(names, " "));
}

Attributes DotNode::attributes() const {
  Attributes node = look();
  node.insert({{"id", fmt::format("\"{}\"", id)},
               {"label", htmlLabelOf(label())},
               {"tooltip", tooltipOf(tooltip())},
               {"class", fmt::format("\"{}\"", classes())}});
  return node;
}

std::vector<DotNode> nodesOf(const StoryMap& map, const std::vector<Routing>& routings,
                             const playtest::Tally* playtest) {
  std::vector<DotNode> nodes;
  std::unordered_set<std::string> taken;
  for (const Vertex& vertex : map.vertices) {
    std::string id = idOf(vertex.name);
    // A book with errors may give two sections one name.
    if (vertex.kind != Vertex::Kind::Section || id.size() > kMaxIdBytes || !taken.insert(id).second)
      id = fmt::format("place-{}", nodes.size());
    nodes.push_back({&vertex, std::move(id)});
  }
  for (std::size_t index = 0; index < map.links.size(); ++index) {
    const Link& link = map.links[index];
    nodes[link.from].hasWayOn = true;
    if (routings[index] == Routing::Signpost)
      nodes[link.to].farSources.push_back(map.vertices[link.from].name);
  }
  if (playtest != nullptr) addTraffic(*playtest, nodes);
  return nodes;
}

std::string describe(const StoryMap& map, const Link& link) {
  std::string words = map.vertices[link.from].name + " → " + map.vertices[link.to].name;
  if (!link.choices.empty()) words += fmt::format(": “{}”", fmt::join(link.choices, "”, “"));
  return words;
}

}  // namespace ff::map
