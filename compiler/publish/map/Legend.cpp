#include "compiler/publish/map/Legend.h"

#include <fmt/format.h>

namespace ff::map {
namespace {

/// Each row is a rank. Unseen edges keep its keys in order, and the rows too.
class LegendWriter {
 public:
  void beginRow() {
    rows_ += "    {\n      rank=same\n";
    isRowEmpty_ = true;
  }

  void endRow() { rows_ += "    }\n"; }

  void addKey(std::string_view words, Attributes node, const Attributes& edge = unseen()) {
    node["label"] = fmt::format("\"{}\"", words);
    node["tooltip"] = "\"Legend\"";
    rows_ += fmt::format("      key{}{}\n", ++keys_, listOf(node));
    if (!std::exchange(isRowEmpty_, false)) {
      rows_ += fmt::format("      key{} -> key{}{}\n", keys_ - 1, keys_, listOf(edge));
    } else if (const int above = std::exchange(firstOfRow_, keys_); above != 0) {
      spine_ += fmt::format("    key{} -> key{} [style=invis, weight=9]\n", above, keys_);
    }
  }

  void addStroke(std::string_view words, const Attributes& edge, const Attributes& end) {
    addKey("", {{"shape", "point"}, {"style", "invis"}, {"width", "0.01"}});
    addKey(words, end, edge);
  }

  /// Graphviz would centre the legend and the start, and a browser opens a map at its corner. So an
  /// unseen straight line runs along the map's edge, and heavy edges hold both of them close to it.
  std::string anchors(const Legend& legend) const {
    if (legend.startId.empty()) return "";
    const int middle = (firstOfRow_ + keys_ + 1) / 2;
    // A sideways map stacks each row from the bottom up.
    const int outer = legend.isSideways ? keys_ : firstOfRow_;
    std::string text =
        fmt::format(R"(  margin_start [shape=point, style=invis]
  margin_end [shape=point, style=invis]
  key{} -> margin_start [style=invis, weight=1000]
  margin_start -> margin_end [style=invis, weight=1000, minlen={}]
  key{} -> "{}" [style=invis, weight=1000]
)",
                    outer, std::max<std::size_t>(legend.lastRow, 1), middle, legend.startId);
    // Otherwise these could be put on the far side of the line.
    for (const std::string& id : legend.otherRootIds)
      text += fmt::format("  key{} -> \"{}\" [style=invis, weight=0]\n", middle, id);
    return text;
  }

  std::string text() const { return rows_ + spine_; }

 private:
  static Attributes unseen() { return {{"style", "invis"}}; }

  std::string rows_;
  std::string spine_;
  int keys_ = 0;
  int firstOfRow_ = 0;
  bool isRowEmpty_ = true;
};

Attributes plainWords() { return {{"shape", "plaintext"}, {"style", "solid"}}; }

void addShades(playtest::Count games, LegendWriter& out) {
  out.beginRow();
  out.addKey(wordsBeforeShades(games), plainWords());
  for (const auto& [words, look] : keysOfShades()) out.addKey(words, look);
  out.endRow();
}

}  // namespace

Attributes Legend::lookOf(Mark mark) const {
  Attributes node;
  apply(mark, node);
  if (games > 0) applyVisits(0, node);
  return node;
}

std::string wordsBeforeShades(playtest::Count games) {
  return fmt::format("Of {} games, entered by:", fmt::group_digits(games));
}

std::vector<std::pair<std::string_view, Attributes>> keysOfShades() {
  std::vector<std::pair<std::string_view, Attributes>> keys;
  for (const Shade& shade : kShades)
    applyVisits(shade.share, keys.emplace_back(shade.meaning, Attributes()).second);
  applyDeaths(0.3, keys.emplace_back("† lost here", Attributes()).second);
  return keys;
}

std::string dotOf(const Legend& legend) {
  LegendWriter out;
  out.beginRow();
  for (const Mark mark : legend.marks) out.addKey(meaningOf(mark), legend.lookOf(mark));
  out.endRow();

  out.beginRow();
  for (const Stroke stroke : legend.strokes) {
    Attributes edge{{"minlen", "2"}};
    apply(stroke, edge);
    out.addStroke(meaningOf(stroke), edge, plainWords());
  }
  if (legend.hasSignposts) out.addStroke(kMeaningOfSignpost, {{"minlen", "2"}}, signpostLook());
  out.endRow();
  if (legend.games > 0) addShades(legend.games, out);

  const std::string title = htmlOf(legend.title, 50, 2);
  return fmt::format(R"(  subgraph cluster_legend {{
    graph [id=legend, tooltip=Legend, color="#d5d5d5", style=rounded, margin=12, fontsize=20]
    label=<<table border="0" cellpadding="4"><tr><td><b>{}</b></td></tr></table>>
    node [fontsize=11, height=0.25]
{}  }}
{})",
                     title.empty() ? "Map" : title, out.text(), out.anchors(legend));
}

}  // namespace ff::map
