#include "runtime/hosts/ffvm/ArenaCommands.h"

#include <fmt/format.h>

#include <thread>

#include "runtime/arena/Animation.h"
#include "runtime/arena/Commentary.h"
#include "runtime/arena/Json.h"
#include "runtime/arena/Screen.h"
#include "runtime/hosts/ffvm/OpenFile.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

using arena::Stage;

std::vector<Entrant> openScripts(const std::vector<std::string>& paths) {
  std::vector<Entrant> entrants;
  entrants.reserve(paths.size());
  for (const std::string& path : paths) entrants.push_back(openScript(path));
  return entrants;
}

bool hasRoom(Stage stage, std::size_t entrants) {
  return std::cmp_less_equal(entrants, arena::layoutOf(stage).spawns.size());
}

std::string stagesWithRoomFor(std::size_t entrants) {
  std::vector<std::string_view> names;
  for (const Stage stage : arena::kStages) {
    if (hasRoom(stage, entrants)) names.push_back(nameOf(stage));
  }
  return fmt::to_string(fmt::join(names, ", "));
}

Stage stageNamed(const std::string& name) {
  for (const Stage stage : arena::kStages) {
    if (unicode::folded(nameOf(stage)) == unicode::folded(name)) return stage;
  }
  throw std::invalid_argument(
      fmt::format("no stage named `{}`; give `--stage` one of {}", name, stagesWithRoomFor(0)));
}

/// Only a file that ffc did not make can fail as it runs.
ExitCode reportingScriptErrors(const std::function<void()>& body) {
  try {
    body();
    return ExitCode::Done;
  } catch (const ScriptError& error) {
    print(stderr, fmt::format("ffvm: {}\n", unicode::printable(error.what())));
    return ExitCode::InputHasErrors;
  }
}

}  // namespace

ExitCode ArenaCommand::run() const {
  if (scripts.size() > arena::kMaxFighters) {
    throw std::invalid_argument(fmt::format(
        "a match takes at most {} scripts; for more, use `ffvm league`", arena::kMaxFighters));
  }
  std::vector<Entrant> entrants = openScripts(scripts);
  if (entrants.size() == 1) entrants.push_back(Entrant::dummy());
  const Stage chosen = stage ? stageNamed(*stage) : entrants.front().stage();
  if (!hasRoom(chosen, entrants.size())) {
    throw std::invalid_argument(
        fmt::format("{} has room for {} fighters, not {}; give `--stage` one of {}", nameOf(chosen),
                    arena::layoutOf(chosen).spawns.size(), entrants.size(),
                    stagesWithRoomFor(entrants.size())));
  }

  std::vector<const Entrant*> lineUp(entrants.size());
  std::ranges::transform(entrants, lineUp.begin(), [](const Entrant& each) { return &each; });
  return reportingScriptErrors([&] {
    const Match match = playMatch(lineUp, chosen, Detail::Turns);
    if (asJson) {
      print(stdout, jsonOf(match));
    } else if (Screen::isAvailable()) {
      animate(match, startsPaused);
      print(stdout, summaryOf(match));
    } else {
      print(stdout, logOf(match));
    }
  });
}

ExitCode LeagueCommand::run() const {
  const std::vector<Entrant> entrants = openScripts(scripts);
  if (entrants.size() < 2)
    throw std::invalid_argument("a league needs at least 2 scripts; for one, use `ffvm arena`");
  return reportingScriptErrors([&] {
    // WebAssembly has one core, and cannot start a thread.
    const League league =
        playLeague(entrants, std::min(threads, std::thread::hardware_concurrency()));
    print(stdout, asJson ? jsonOf(league, entrants) : tableOf(league, entrants));
  });
}

}  // namespace ff
