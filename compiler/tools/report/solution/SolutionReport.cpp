#include "compiler/tools/report/solution/SolutionReport.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "compiler/analysis/deep/Witness.h"
#include "runtime/support/JsonControls.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

using namespace analysis;
using Uncertainty = Solution::Uncertainty;
using Json = nlohmann::ordered_json;

constexpr int kBarWidth = 20;
constexpr std::size_t kMaxRowsShown = 40;
constexpr std::size_t kMaxStopsShown = 400;

struct Reason {
  std::string_view code;
  std::string_view words;
};

Reason reasonFor(Uncertainty uncertainty) {
  switch (uncertainty) {
    case Uncertainty::Settled:
      return {"settled", "the states may have no end, but those seen so far settle the answer"};
    case Uncertainty::OutOfStates:
      return {"max-states", "the search stopped at its limit, which --max-states can raise"};
    case Uncertainty::OutOfMemory:
      return {"max-memory", "the search stopped at its limit, which --max-memory can raise"};
    case Uncertainty::OutOfTime:
      return {"max-time", "the search stopped at its limit, which --max-time can raise"};
    case Uncertainty::Interrupted: return {"interrupted", "the search was interrupted"};
    case Uncertainty::TypedText:
      return {"typed-text", "the book looks at a text that the reader types"};
    default: return {"too-large", "part of the book is too large to work out"};
  }
}

std::string nameOf(const Book& book, Word section) {
  return section == 0 ? "set-up" : std::string(book.string(book.section(section - 1).name()));
}

std::string valueOf(const Book& book, const OddsByStat& odds, const OddsByStat::Row& row) {
  const TextPool texts(book);
  return Value(book, texts, odds.stat->type(), &row.value).shown() + (row.orMore ? "+" : "");
}

/// It is never rounded to a certainty, or to nothing.
std::string percent(double chance, int decimals) {
  const double least = std::pow(10.0, -decimals - 2);
  if (chance > 0 && chance < least) return fmt::format("{:.2g}%", 100 * chance);
  const bool isNearlySure = chance > 1 - least && chance < 1 - kPrecision;
  return fmt::format("{:.{}f}%", 100 * (isNearlySure ? 1 - least : chance), decimals);
}

std::string percent(ChanceBounds chance, int decimals) {
  if (chance.high - chance.low <= kPrecision) return percent(chance.low, decimals);
  // Outwards, so that they stay true.
  const double scale = std::pow(10.0, decimals + 2);
  return fmt::format("{} to {}", percent(std::floor(chance.low * scale) / scale, decimals),
                     percent(std::min(std::ceil(chance.high * scale) / scale, 1.0), decimals));
}

std::string padded(std::string_view text, int width) {
  return std::string(text) + std::string(std::max(width - unicode::width(text), 0), ' ');
}

std::string_view labelOf(const OddsByStat& odds) {
  const std::string_view label = flatbuffers::GetStringView(odds.stat->label());
  return label.empty() ? odds.stat->name()->string_view() : label;
}

std::string statsAsText(const Book& book, const OddsByStat& odds, const Painter& paint) {
  std::string text =
      fmt::format("\n{}\n", paint(Style::Bold, fmt::format("By starting {}", labelOf(odds))));
  const std::size_t stride = 1 + ((odds.rows.size() - 1) / kMaxRowsShown);
  for (std::size_t index = 0; index < odds.rows.size(); index += stride) {
    const OddsByStat::Row& row = odds.rows[index];
    std::string bar;
    for (int cell = 0; cell < kBarWidth; ++cell)
      bar += cell < std::lround(row.chance.low * kBarWidth) ? "█" : "░";
    text += fmt::format("  {:>5}  {}  {:>7}\n", paint(Style::Plain, valueOf(book, odds, row)),
                        paint(Style::Cyan, bar), percent(row.chance, 2));
  }
  return text;
}

/// The set-up is left out, unless it has choices or its dice change the chance.
std::vector<Solution::RouteStep> stopsToShow(const Book& book, const Solution& solution) {
  std::vector<Solution::RouteStep> route = solution.route;
  std::vector<std::string> stats;
  for (std::size_t index = 0; index < solution.routeStats.size(); ++index) {
    const OddsByStat& odds = solution.byStats[index];
    stats.push_back(
        fmt::format("{} {}", labelOf(odds), valueOf(book, odds, {solution.routeStats[index]})));
  }
  std::vector<std::string>& picks = route.front().visit.picks;
  if (!stats.empty()) picks.push_back(fmt::format("Start with {}", fmt::join(stats, ", ")));
  const bool changesChance =
      route.size() > 1 && std::abs(route[1].chance.low - route[0].chance.low) > kPrecision;
  if (picks.empty() && !changesChance) route.erase(route.begin());
  return route;
}

std::string routeAsText(const Book& book, std::span<const Solution::RouteStep> route,
                        const Painter& paint) {
  const std::span shown = route.first(std::min(route.size(), kMaxStopsShown));
  int width = 0;
  for (const Solution::RouteStep& stop : shown)
    width = std::max(width, unicode::width(nameOf(book, stop.visit.section)));

  std::string text = fmt::format(
      "\n{}{}\n", paint(Style::Bold, "The best route"),
      paint(Style::Dim, ", on the likeliest winning dice, with the chance from each section on"));
  for (const auto& [visit, chance] : shown) {
    const std::string name = nameOf(book, visit.section);
    text += fmt::format("  {}  {}", paint(Style::Dim, fmt::format("{:>6}", percent(chance, 1))),
                        paint(Style::Cyan, visit.picks.empty() ? name : padded(name, width)));
    text += visit.picks.empty()
                ? "\n"
                : fmt::format("  {}\n", paint(Style::Plain, describePicks(visit.picks)));
  }
  return shown.size() < route.size()
             ? text + fmt::format("  and {} more sections\n", route.size() - shown.size())
             : text;
}

}  // namespace

std::vector<std::string> namesOf(const Book& book, const std::vector<Word>& sections) {
  std::vector<std::string> names;
  names.reserve(sections.size());
  for (const Word section : sections) names.push_back(nameOf(book, section));
  return names;
}

std::string solutionAsJson(const Book& book, const Solution& solution, Policy policy) {
  Json json = {{"lower", solution.chance.low},
               {"upper", solution.chance.high},
               {"exact", solution.uncertainty == Uncertainty::None},
               {"states", solution.states},
               {"policy", policy == Policy::Best ? "best" : "random"},
               {"endings", namesOf(book, solution.endings)},
               {"by_stats", Json::object()}};
  if (solution.uncertainty != Uncertainty::None)
    json["reason"] = reasonFor(solution.uncertainty).code;
  for (const OddsByStat& odds : solution.byStats) {
    for (const OddsByStat::Row& row : odds.rows) {
      json["by_stats"][odds.stat->name()->str()].push_back({{"value", valueOf(book, odds, row)},
                                                            {"share", row.share},
                                                            {"lower", row.chance.low},
                                                            {"upper", row.chance.high}});
    }
  }
  for (const auto& [visit, chance] : solution.route) {
    if (visit.section == 0 && visit.picks.empty()) continue;
    json["route"].push_back(
        {{"section", visit.section == 0 ? Json() : Json(nameOf(book, visit.section))},
         {"choices", visit.picks},
         {"lower", chance.low},
         {"upper", chance.high}});
  }
  for (std::size_t index = 0; index < solution.routeStats.size(); ++index) {
    const OddsByStat& odds = solution.byStats[index];
    json["route_stats"][odds.stat->name()->str()] =
        valueOf(book, odds, {solution.routeStats[index]});
  }
  return withControlsEscaped(json.dump(-1, ' ', false, Json::error_handler_t::replace)) + "\n";
}

std::string solutionAsText(const Book& book, const Solution& solution, Policy policy,
                           const Painter& paint) {
  std::string text =
      fmt::format("Chance of winning {}: {}\n",
                  policy == Policy::Best ? "with the best play" : "by picking at random",
                  paint(Style::Green, percent(solution.chance, 7)));
  const std::string states = fmt::format("{} states", fmt::group_digits(solution.states));
  text += solution.uncertainty == Uncertainty::None
              ? paint(Style::Dim, fmt::format("This is exact ({}).", states))
              : paint(Style::Yellow, fmt::format("These are bounds: {} ({}).",
                                                 reasonFor(solution.uncertainty).words, states));
  if (policy == Policy::Best)
    text += "\n" +
            paint(Style::Dim,
                  "The best play is that of a reader who knows the book and sees every variable.");
  text += "\n";
  for (const OddsByStat& odds : solution.byStats) text += statsAsText(book, odds, paint);
  return solution.route.empty() ? text
                                : text + routeAsText(book, stopsToShow(book, solution), paint);
}

}  // namespace ff
