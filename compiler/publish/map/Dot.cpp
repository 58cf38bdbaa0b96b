#include "compiler/publish/map/Dot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "compiler/publish/map/DotNode.h"
#include "compiler/publish/map/LayoutPlan.h"
#include "compiler/publish/map/Legend.h"

namespace ff::map {
namespace {

/// The choices of more links than this would hide the shape of the book.
constexpr std::size_t kMaxLinksWithChoices = 400;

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
        legend_{.title = map.title, .isSideways = plan_.isSideways},
        nodes_(nodesOf(map, plan_.routings, options.playtest)) {
    if (options.playtest != nullptr) legend_.games = options.playtest->outcomes().total();
  }

  std::string write(bool hasLegend) {
    for (std::size_t index = 0; index < nodes_.size(); ++index) writeNode(index);
    for (std::size_t index = 0; index < map_.links.size(); ++index) writeLink(index);
    return fmt::format("digraph Map {{\n{}  graph{}\n{}{}}}\n", kDefaults, listOf(layout()),
                       hasLegend ? dotOf(legend_) : "", body_);
  }

 private:
  Attributes layout() const {
    Attributes graph = {{"rankdir", plan_.isSideways ? "LR" : "TB"},
                        {"ranksep", showsChoices_ ? "0.35" : "0.7"}};
    // Graphviz is asked for a quicker layout, with more bends and crossings.
    if (isLarge(map_)) graph.insert({{"mclimit", "0.2"}, {"nslimit", "0.3"}});
    return graph;
  }

  void writeNode(std::size_t index) {
    if (map_.vertices[index].isStart) {
      legend_.startId = nodes_[index].id;
    } else if (plan_.rows[index] == 0) {
      legend_.otherRootIds.push_back(nodes_[index].id);
    }
    legend_.lastRow = std::max(legend_.lastRow, plan_.rows[index]);
    legend_.marks.merge(nodes_[index].marks());
    body_ += fmt::format("  \"{}\"{}\n", nodes_[index].id, listOf(nodes_[index].attributes()));
  }

  void writeLink(std::size_t index) {
    const Link& link = map_.links[index];
    const Routing routing = plan_.routings[index];
    Attributes edge = {{"tooltip", tooltipOf(describe(map_, link))}};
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

    std::string from = nodes_[link.from].id;
    std::string to = routing == Routing::Signpost ? writeSignpost(index) : nodes_[link.to].id;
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
                 {"tooltip", tooltipOf(describe(map_, link))},
                 {"class", fmt::format("\"signpost to-{}\"", nodes_[link.to].id)},
                 {"href", fmt::format("\"#{}\"", nodes_[link.to].id)}});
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

  const StoryMap& map_;
  LayoutPlan plan_;
  bool showsChoices_;
  Legend legend_;
  std::vector<DotNode> nodes_;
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
