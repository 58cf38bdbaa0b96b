#include <random>

#include "runtime/ffvm/PlayCommand.h"
#include "runtime/game/OpeningOptions.h"
#include "runtime/support/CommandLine.h"

int main(int argc, char** argv) {
  return ff::runProgram("ffvm", [&] {
    ff::PlayCommand play;
    std::random_device entropy;
    play.game.seed = std::uint64_t{entropy()} << 32 | entropy();

    CLI::App app("Plays a gamebook that ffc has compiled.", "ffvm");
    app.add_option("BOOK", play.book, "A .ffb file")->required()->type_name("");
    app.add_option("--seed", play.game.seed, "The same seed and choices give the same game")
        ->transform(ff::decimalFrom<std::uint64_t>(0))
        ->type_name("N");
    app.add_option("--dice", play.game.dice, "Faces to use first, such as 3,4,6")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->transform(ff::decimalFrom<ff::Word>(1))
        ->type_name("FACES");
    ff::addOpeningOptions(app, play.opening);
    app.add_option("--max-steps", play.game.stepLimit, "Instructions allowed between two menus")
        ->transform(ff::decimalFrom<std::int64_t>(1))
        ->type_name("N");
    app.add_flag("--json", play.asJson, "Print one event a line, and read one answer a line");

    if (const auto exitCode = ff::parseCommandLine(app, argc, argv)) return *exitCode;
    return play.run();
  });
}
