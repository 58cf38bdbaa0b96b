#include "compiler/publish/map/Dot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <unordered_set>

#include "compiler/publish/map/DotNode.h"
#include "compiler/publish/map/LayoutPlan.h"
#include "compiler/publish/map/Legend.h"

namespace ff::map {
namespace {

/// The choices of more links than this would hide the shape of the book.
constexpr std::size_t kMaxLinksWithChoices = 400;
/// Past this, Graphviz is asked for a quicker layout with more bends and crossings.
constexpr std::size_t kMaxLinksLaidOutWithCare = 1'500;
constexpr std::size_t kMaxIdBytes = 2'000;

constexpr std::string_view kDefaults =
    R"(  graph [id=map, tooltip=" ", fontname="Arial,sans-serif", nodesep=0.25, pad=0.3]
  node [fontname="Arial,sans-serif", fontsize=13, fontcolor="#22262b", color="#6b7078",
        shape=box, style="filled,rounded", fillcolor="#ffffff",
        width=0.5, height=0.35, margin="0.1,0.04"]
  edge [fontname="Arial,sans-serif", fontsize=10, fontcolor="#555a62", color="#8b9098",
        arrowsize=0.7]
)";

class DotWriter {
 public:
  DotWriter(const StoryMap& map, const DrawOptions& options)
      : map_(map),
        plan_(planOf(map)),
        showsChoices_(options.showsChoices.value_or(map.links.size() <= kMaxLinksWithChoices)),
        legend_{.title = map.title, .isSideways = plan_.isSideways} {
    addNodes();
    if (options.playtest != nullptr) addTraffic(*options.playtest);
  }

  std::string write(bool hasLegend) {
    for (std::size_t index = 0; index < nodes_.size(); ++index) writeNode(index);
    for (std::size_t index = 0; index < map_.links.size(); ++index) writeLink(index);
    return fmt::format("digraph Map {{\n{}  graph{}\n{}{}}}\n", kDefaults, listOf(layout()),
                       hasLegend ? dotOf(legend_) : "", body_);
  }

 private:
  void addNodes() {
    std::unordered_set<std::string> taken;
    for (const Vertex& vertex : map_.vertices) {
      std::string id = idOf(vertex.name);
      // A book with errors may give two sections one name.
      if (vertex.kind != Vertex::Kind::Section || id.size() > kMaxIdBytes ||
          !taken.insert(id).second)
        id = fmt::format("place-{}", ids_.size());
      ids_.push_back(std::move(id));
      nodes_.push_back({&vertex});
    }
    for (std::size_t index = 0; index < map_.links.size(); ++index) {
      const Link& link = map_.links[index];
      nodes_[link.from].hasWayOn = true;
      if (plan_.routings[index] == Routing::Signpost)
        nodes_[link.to].farSources.push_back(map_.vertices[link.from].name);
    }
  }

  void addTraffic(const playtest::Tally& tally) {
    legend_.games = tally.outcomes().total();
    if (legend_.games == 0) return;
    const auto shareOf = [&](playtest::Count count) {
      return static_cast<double>(count) / static_cast<double>(legend_.games);
    };
    const auto sections = std::span(tally.sections).subspan(1);
    playtest::Count mostDeaths = 0;
    for (const auto& section : sections) mostDeaths = std::max(mostDeaths, section.outcomes.lose);
    for (std::size_t index = 0; index < sections.size(); ++index) {
      nodes_.at(index).traffic = {shareOf(sections[index].entered),
                                  shareOf(sections[index].outcomes.lose), shareOf(mostDeaths)};
    }
  }

  Attributes layout() const {
    Attributes graph = {{"rankdir", plan_.isSideways ? "LR" : "TB"},
                        {"ranksep", showsChoices_ ? "0.35" : "0.7"}};
    if (map_.links.size() > kMaxLinksLaidOutWithCare)
      graph.insert({{"mclimit", "0.2"}, {"nslimit", "0.3"}});
    return graph;
  }

  void writeNode(std::size_t index) {
    Attributes node = nodes_[index].attributes();
    node["id"] = fmt::format("\"{}\"", ids_[index]);
    if (map_.vertices[index].isStart) {
      legend_.startId = ids_[index];
    } else if (plan_.rows[index] == 0) {
      legend_.otherRootIds.push_back(ids_[index]);
    }
    legend_.lastRow = std::max(legend_.lastRow, plan_.rows[index]);
    legend_.marks.merge(nodes_[index].marks());
    body_ += fmt::format("  \"{}\"{}\n", ids_[index], listOf(node));
  }

  void writeLink(std::size_t index) {
    const Link& link = map_.links[index];
    const Routing routing = plan_.routings[index];
    Attributes edge = {{"tooltip", tooltipOf(describe(link))}};
    if (const std::string label = labelOf(link); !label.empty()) {
      edge["label"] = label;
      edge["labeltooltip"] = edge["tooltip"];
    }
    const auto draw = [&](Stroke stroke) {
      apply(stroke, edge);
      legend_.strokes.insert(stroke);
    };
    draw(routing == Routing::Back ? Stroke::Back : Stroke::Plain);
    if (link.isComputed) draw(Stroke::Computed);

    std::string from = ids_[link.from];
    std::string to = routing == Routing::Signpost ? writeSignpost(index) : ids_[link.to];
    if (routing == Routing::Back) {
      // Graphviz ranks by the direction in the file, whichever end has the arrow.
      std::swap(from, to);
      edge["dir"] = "back";
    }
    body_ += fmt::format("  \"{}\" -> \"{}\"{}\n", from, to, listOf(edge));
  }

  /// Gives its id.
  std::string writeSignpost(std::size_t index) {
    const Link& link = map_.links[index];
    std::string id = fmt::format("signpost-{}", index);
    Attributes node = signpostLook();
    node.insert({{"label", fmt::format("<{}>", htmlOf("» " + map_.vertices[link.to].name, 24, 2))},
                 {"tooltip", tooltipOf(describe(link))},
                 {"class", fmt::format("\"signpost to-{}\"", ids_[link.to])},
                 {"href", fmt::format("\"#{}\"", ids_[link.to])}});
    body_ += fmt::format("  \"{}\"{}\n", id, listOf(node));
    legend_.hasSignposts = true;
    legend_.lastRow = std::max(legend_.lastRow, plan_.rows[link.from] + 1);
    return id;
  }

  std::string labelOf(const Link& link) const {
    if (!showsChoices_ || link.choices.empty()) return "";
    const std::string first = htmlOf(link.choices.front(), 20, 2);
    if (first.empty()) return "";
    return fmt::format(
        R"(<<table border="0" cellpadding="2" cellspacing="0"><tr><td balign="left">{}{}</td></tr></table>>)",
        first, link.choices.size() > 1 ? "<br/>or…" : "");
  }

  std::string describe(const Link& link) const {
    std::string words = map_.vertices[link.from].name + " → " + map_.vertices[link.to].name;
    if (!link.choices.empty()) words += fmt::format(": “{}”", fmt::join(link.choices, "”, “"));
    return words;
  }

  const StoryMap& map_;
  LayoutPlan plan_;
  bool showsChoices_;
  Legend legend_;
  /// These two are by place.
  std::vector<DotNode> nodes_;
  std::vector<std::string> ids_;
  std::string body_;
};

}  // namespace

std::string dotOf(const StoryMap& map, const DrawOptions& options) {
  return DotWriter(map, options).write(options.hasLegend);
}

std::string idOf(std::string_view section) {
  std::string id = "section-";
  for (const unsigned char byte : section) {
    const bool isPlain = byte < 0x80 && (std::isalnum(byte) != 0 || byte == '_');
    id += isPlain ? std::string(1, static_cast<char>(byte)) : fmt::format("-{:02x}", byte);
  }
  return id;
}

}  // namespace ff::map
