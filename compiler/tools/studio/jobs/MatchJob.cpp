#include "compiler/frontend/syntax/Modules.h"
#include "compiler/tools/studio/jobs/Idleness.h"
#include "compiler/tools/studio/jobs/Job.h"
#include "runtime/arena/Commentary.h"
#include "runtime/arena/Json.h"

namespace ff::studio {
namespace {

/// `name` is a script's path, or a stock script's name.
Entrant entrantNamed(const std::string& name, const RootFolder& folder) {
  const LibraryModule* stock = findStockScript(name);
  const FileReader readStock = [&](const std::filesystem::path& /*path*/, std::size_t /*max*/) {
    return std::string(stock->text);
  };
  const std::filesystem::path path = stock != nullptr ? name + ".fight" : name;
  const Compilation compilation(path, {.read = stock != nullptr ? readStock : folder.reader()});
  if (compilation.hasErrors()) throw HasErrors(compilation);
  std::optional<Entrant> entrant =
      Entrant::of(path.stem().string(), std::get<Book>(Book::load(compilation.bytecode())));
  if (!entrant) throw std::invalid_argument(fmt::format("`{}` is not a fighter's script", name));
  return std::move(*entrant);
}

Json layoutOf(const Match& match) {
  const arena::StageLayout& layout = arena::layoutOf(match.stage);
  Json blockers = Json::array();
  for (const arena::Tile tile : layout.blockers) blockers.push_back({{"x", tile.x}, {"y", tile.y}});
  return {{"width", layout.width}, {"height", layout.height}, {"blockers", blockers}};
}

void addCommentary(Json& json, const BoutRecord& bout, const Match& match) {
  json["result"] = describeResult(match, bout);
  for (std::size_t index = 0; index < bout.turns.size(); ++index) {
    const TurnRecord& turn = bout.turns[index];
    Json& told = json["turns"][index];
    told["words"] = describeTurn(match, bout, index);
    told["whyIdle"] = explainIdleness(match, bout, index);
    told["rule"] = Json::array();
    for (const format::ScriptLine* line : match.entrants[turn.entrant]->ruleAt(turn.line))
      told["rule"].push_back(line->text()->str());
  }
}

}  // namespace

Json stageMatch(Job& job) {
  const Entrant first = entrantNamed(job.text("first"), job.folder());
  const Entrant second = entrantNamed(job.text("second"), job.folder());
  const arena::Stage stage =
      arena::findNamed(job.text("stage"), arena::kStages).value_or(first.stage());
  const Match match = playMatch({&first, &second}, stage, Detail::Turns);

  Json json = Json::parse(jsonOf(match));
  json["plan"] = layoutOf(match);
  json["entrants"] = {labelOf(0, match), labelOf(1, match)};
  for (std::size_t index = 0; index < match.bouts.size(); ++index)
    addCommentary(json["bouts"][index], match.bouts[index], match);
  return json;
}

}  // namespace ff::studio
