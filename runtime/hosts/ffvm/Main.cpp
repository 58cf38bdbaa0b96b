#include <thread>

#include "runtime/hosts/ffvm/ArenaCommands.h"
#include "runtime/hosts/ffvm/PlayCommand.h"
#include "runtime/input/OpeningOptions.h"
#include "runtime/system/CommandLine.h"

namespace {

/// The game itself is on standard output, so `-` cannot stand for that, as it does for ffc.
std::string refuseDash(const std::string& file) {
  return file == "-" ? "`-` is not a file; give a name, or `./-` for a file called that" : "";
}

void describe(CLI::App& app, ff::PlayCommand& play) {
  ff::SessionOptions& session = play.session;
  app.add_option("BOOK", play.book, "A .ffb file, or a folder of them; by default, your shelf")
      ->type_name("");
  app.add_option("--seed", play.seed, "The same seed and choices give the same game")
      ->transform(ff::decimalFrom<std::uint64_t>(0))
      ->type_name("N");
  app.add_option("--dice", session.gameStart.dice, "Faces to use first, such as 3,4,6")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->transform(ff::decimalFrom<ff::Word>(1))
      ->type_name("FACES");
  ff::addOpeningOptions(app, session.gameStart.opening);
  app.add_option("--save", session.saveFile, "Keep this file up to date at every menu")
      ->check(refuseDash)
      ->type_name("FILE");
  app.add_option("--load", session.loadFile, "Resume a saved game")
      ->excludes("--dice", "--from", "--set")
      ->type_name("FILE");
  app.add_option("--record", session.recordFile, "Write the game's seed and choices")
      ->check(refuseDash)
      ->type_name("FILE");
  app.add_option("--replay", session.replayFile, "Play a recording, and then go on from its end")
      ->excludes("--dice", "--from", "--set", "--load")
      ->type_name("FILE");
  app.add_option("--max-steps", session.stepLimit, "Instructions allowed between two menus")
      ->transform(ff::decimalFrom<std::int64_t>(1))
      ->type_name("N");
  app.add_option("--history", play.historyFile, "Add the finished game to this CSV file")
      ->check(refuseDash)
      ->type_name("FILE");
  app.add_flag("--json", play.asJson, "Print one event a line, and read one answer a line");
}

CLI::App& describe(CLI::App& app, ff::ArenaCommand& arena) {
  CLI::App& command = *app.add_subcommand("arena", "Watch a match between FightScripts");
  command.add_option("SCRIPT", arena.scripts, "One to four compiled scripts")
      ->required()
      ->type_name("");
  command.add_option("--stage", arena.stage, "By default, the one that the first script selects")
      ->type_name("NAME");
  command.add_flag("--paused", arena.startsPaused, "Wait for a key before the first turn");
  command.add_flag("--json", arena.asJson, "Print the match's record");
  return command;
}

CLI::App& describe(CLI::App& app, ff::LeagueCommand& league) {
  CLI::App& command = *app.add_subcommand("league", "Match every script against every other");
  command.add_option("SCRIPT", league.scripts, "Two or more compiled scripts")
      ->required()
      ->type_name("");
  league.threads = std::thread::hardware_concurrency();
  command.add_option("--threads", league.threads, "By default, one for each core")
      ->transform(ff::decimalFrom<std::uint16_t>(1))
      ->type_name("T");
  command.add_flag("--json", league.asJson, "Print the table as one JSON object");
  return command;
}

}  // namespace

int main(int argc, char** argv) {
  return ff::runProgram("ffvm", [&] {
    ff::PlayCommand play;
    ff::ArenaCommand arena;
    ff::LeagueCommand league;

    CLI::App app("Plays a gamebook that ffc has compiled.", "ffvm");
    describe(app, play);
    app.require_subcommand(0, 1);
    const CLI::App& arenaLine = describe(app, arena);
    const CLI::App& leagueLine = describe(app, league);
    ff::addHelpCommand(app);
    for (CLI::App* command : app.get_subcommands({})) {
      for (CLI::Option* option : app.get_options()) command->excludes(option);
    }

    if (const auto exitCode = ff::parseCommandLine(app, argc, argv)) return *exitCode;
    if (arenaLine.parsed()) return arena.run();
    if (leagueLine.parsed()) return league.run();
    return play.run();
  });
}
