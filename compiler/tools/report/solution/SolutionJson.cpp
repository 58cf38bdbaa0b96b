#include <nlohmann/json.hpp>

#include "compiler/tools/report/solution/SolutionReport.h"
#include "compiler/tools/report/solution/Wording.h"
#include "runtime/support/JsonControls.h"

namespace ff {
namespace {

using namespace analysis;
using namespace wording;
using Json = nlohmann::ordered_json;

std::string_view codeOf(Ending::Kind kind) {
  switch (kind) {
    case Ending::Kind::Win: return "win";
    case Ending::Kind::End: return "end";
    case Ending::Kind::Lose: return "lose";
    case Ending::Kind::Error: return "error";
    case Ending::Kind::Unfinished: break;
  }
  return "unfinished";
}

std::string_view codeOf(Obstacle::Kind kind) {
  switch (kind) {
    case Obstacle::Kind::Variable: return "variable";
    case Obstacle::Kind::Items: return "items";
    case Obstacle::Kind::OnceChoices: return "once";
    case Obstacle::Kind::TypedText: return "typed-text";
    case Obstacle::Kind::TooLarge: break;
  }
  return "too-large";
}

Json sectionAsJson(const Book& book, Word section) {
  return section == 0 ? Json() : Json(nameOf(book, section));
}

Json estimateAsJson(const Estimate& estimate) {
  return {{"value", estimate.value},
          {"low", estimate.low},
          {"high", estimate.high},
          {"games", estimate.games}};
}

Json withOdds(Json row, const Odds& odds) {
  row["lower"] = odds.bounds.low;
  row["upper"] = odds.bounds.high;
  if (odds.estimate) row["estimate"] = estimateAsJson(*odds.estimate);
  return row;
}

void addReview(Json& json, const Book& book, const Solution& solution) {
  const Review& review = solution.review;
  for (const auto& [ending, odds, atRandom] : review.endings) {
    Json row = withOdds(
        {{"section", sectionAsJson(book, ending.section)}, {"outcome", codeOf(ending.kind)}}, odds);
    if (solution.isUndecided(odds)) row["undecided"] = true;
    if (atRandom) row["random"] = withOdds(Json::object(), *atRandom);
    json["by_ending"].push_back(std::move(row));
  }
  for (const CostlyChoice& choice : review.choices) {
    json["costly_choices"].push_back({{"section", sectionAsJson(book, choice.section)},
                                      {"file", choice.line.file},
                                      {"line", choice.line.number},
                                      {"text", choice.label},
                                      {"before", choice.before},
                                      {"after", choice.after},
                                      {"fatal", choice.isFatal}});
  }
  if (review.needs) {
    json["needs"] = {{"sections", namesOf(book, review.needs->sections)}, {"items", Json::array()}};
    for (const Word item : review.needs->items)
      json["needs"]["items"].push_back(book.data().items()->Get(item - 1)->name()->str());
  }
  for (const Obstacle& obstacle : review.obstacles) {
    Json row = {{"kind", codeOf(obstacle.kind)}, {"lines", Json::array()}};
    if (!obstacle.name.empty()) row["name"] = obstacle.name;
    if (obstacle.values > 0) row["values"] = obstacle.values;
    for (const BookLine& line : obstacle.lines)
      row["lines"].push_back({{"file", line.file}, {"line", line.number}});
    json["obstacles"].push_back(std::move(row));
  }
}

}  // namespace

std::string solutionAsJson(const Book& book, const Solution& solution, Policy policy) {
  Json json = {{"lower", solution.chance.low},
               {"upper", solution.chance.high},
               {"exact", solution.uncertainty == Solution::Uncertainty::None},
               {"states", solution.states},
               {"policy", policy == Policy::Best ? "best" : "random"},
               {"endings", namesOf(book, solution.endings)},
               {"by_stats", Json::object()}};
  if (solution.uncertainty != Solution::Uncertainty::None)
    json["reason"] = reasonFor(solution.uncertainty).code;
  if (solution.estimate) json["estimate"] = estimateAsJson(*solution.estimate);
  if (solution.lacksLogic) json["untranslated"] = true;
  if (solution.hasSeveralEnds) json["several_ends"] = true;
  for (const OddsByStat& odds : solution.byStats) {
    for (const OddsByStat::Row& row : odds.rows) {
      json["by_stats"][odds.stat->name()->str()].push_back(withOdds(
          {{"value", valueOf(book, odds, row)}, {"share", row.share}}, {row.chance, row.estimate}));
    }
  }
  for (const auto& [visit, chance] : solution.route) {
    if (visit.section == 0 && visit.picks.empty()) continue;
    json["route"].push_back({{"section", sectionAsJson(book, visit.section)},
                             {"choices", visit.picks},
                             {"lower", chance.low},
                             {"upper", chance.high}});
  }
  for (std::size_t index = 0; index < solution.routeStats.size(); ++index) {
    const OddsByStat& odds = solution.byStats[index];
    json["route_stats"][odds.stat->name()->str()] =
        valueOf(book, odds, {solution.routeStats[index]});
  }
  addReview(json, book, solution);
  return withControlsEscaped(json.dump(-1, ' ', false, Json::error_handler_t::replace)) + "\n";
}

}  // namespace ff
