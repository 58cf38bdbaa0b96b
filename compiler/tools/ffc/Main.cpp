#include "compiler/frontend/import/Importer.h"
#include "compiler/frontend/source/Speller.h"
#include "compiler/publish/exporters/Exporter.h"
#include "compiler/tools/ffc/CheckCommand.h"
#include "compiler/tools/ffc/CompileCommand.h"
#include "compiler/tools/ffc/ConvertCommand.h"
#include "compiler/tools/ffc/DiceCommand.h"
#include "compiler/tools/ffc/DumpCommand.h"
#include "compiler/tools/ffc/ExportCommand.h"
#include "compiler/tools/ffc/FormatCommand.h"
#include "compiler/tools/ffc/LspCommand.h"
#include "compiler/tools/ffc/NewCommand.h"
#include "compiler/tools/ffc/PlaytestCommand.h"
#include "compiler/tools/ffc/SolveCommand.h"
#include "compiler/tools/ffc/StudioCommand.h"
#include "compiler/tools/ffc/TranslateCommand.h"
#include "runtime/input/OpeningOptions.h"
#include "runtime/system/CommandLine.h"

namespace {

constexpr const char* kDraftHelp = "Make a jump to an unwritten section a warning";
constexpr const char* kForceHelp = "Replace OUT even if ffc did not make it";

std::string sourceHelp() { return "A .ff book, a .fight script, " + ff::listImporters(); }

std::string importHelp() {
  std::string help = ff::listImporters();
  help.front() = static_cast<char>(std::toupper(help.front()));
  return help;
}

std::vector<std::string> exporterNames() {
  std::vector<std::string> names;
  for (const ff::Exporter& exporter : ff::exporters()) names.emplace_back(exporter.name);
  return names;
}

template <typename Integer>
CLI::Option* addNumber(CLI::App& command, const char* name, Integer& value, int min,
                       const char* help) {
  return command.add_option(name, value, help)
      ->transform(ff::decimalFrom<Integer>(min))
      ->capture_default_str()
      ->type_name("N");
}

CLI::Option* addThreads(CLI::App& command, unsigned& threads) {
  return addNumber(command, "--threads", threads, 1, "By default, one for each core")
      ->default_str("");
}

std::array<CLI::Option*, 2> addLimits(CLI::App& command, ff::SearchLimits& limits) {
  return {
      command.add_option("--max-states", limits.maxStates, "Stop the search after so many states")
          ->transform(ff::decimalFrom<std::uint64_t>(1))
          ->capture_default_str()
          ->type_name("N"),
      command.add_option("--max-memory", limits.maxMemory, "Stop the search at this much memory")
          ->capture_default_str()
          ->type_name("SIZE")};
}

void addTimedLimits(CLI::App& command, ff::SearchLimits& limits, const std::string& timeHelp) {
  for (CLI::Option* limit : addLimits(command, limits))
    limit->each([&](const std::string& /*value*/) { limits.defaultTime.reset(); });
  command.add_option("--max-time", limits.maxTime, timeHelp + "; 60 unless another limit is given")
      ->type_name("SECONDS");
}

void addPolicy(CLI::App& command, std::string& policy) {
  command.add_option("--policy", policy, "How the reader picks")
      ->check(CLI::IsMember({"best", "random"}))
      ->type_name("");
}

void describe(CLI::App& command, ff::CheckCommand& check) {
  command.add_option("SOURCE", check.sources, sourceHelp())->required()->type_name("");
  CLI::Option* deep = command.add_flag(
      "--deep", check.isDeep, "Also find what no game can do, and what can go wrong in one");
  for (CLI::Option* limit : addLimits(command, check.limits))
    limit->needs(deep)->each([&](const std::string& /*value*/) { check.isLimitGiven = true; });
  addThreads(command, check.limits.threads)->needs(deep);
  command.add_option("--lang", check.language, "Check this translation, such as fr")
      ->type_name("TAG");
  command.add_flag("--paper", check.isOnPaper, "Also find what cannot be printed");
  command.add_flag("--strict", check.isStrict, "Fail on warnings too");
  command.add_flag("--draft", check.isDraft, kDraftHelp);
  command.add_option("--format", check.format, "The form of the report")
      ->check(CLI::IsMember({"text", "json", "sarif", "github"}))
      ->type_name("");
}

void describe(CLI::App& command, ff::DumpCommand& dump) {
  command.add_option("SOURCE", dump.source, sourceHelp())->required()->type_name("");
  command.add_flag("--draft", dump.isDraft, kDraftHelp);
  CLI::App& stage = *command.add_option_group("Stage")->require_option(1);
  stage.add_flag("--ast", dump.showsAst, "The book as it was read");
  stage.add_flag("--ir", dump.showsIr, "Its functions, as blocks of instructions");
  stage.add_flag("--paper", dump.showsPaper, "Its paper edition, as plain text");
  stage.add_flag("--bytecode")->description("Its instructions; SOURCE may be a .ffb file");
}

void describe(CLI::App& command, ff::DiceCommand& dice) {
  command.add_option("EXPR", dice.expression, "Such as 2d6+3 or \"4d6kh3 >= 15\"")
      ->required()
      ->type_name("");
  command.add_option("--set", dice.settings, "The value of a name in EXPR")
      ->allow_extra_args(false)
      ->type_name("NAME=N");
  command.add_flag("--json", dice.asJson, "Print one JSON object");
  CLI::Option* roll = command.add_flag("--roll", dice.rolls, "Roll once, and show the faces");
  command.add_option("--seed", dice.seed, "The same seed gives the same roll")
      ->transform(ff::decimalFrom<std::uint64_t>(0))
      ->needs(roll)
      ->type_name("N");
}

void describe(CLI::App& command, ff::PlaytestCommand& playtest) {
  ff::playtest::Options& options = playtest.options;
  command.add_option("SOURCE", playtest.source, sourceHelp())->required()->type_name("");
  addNumber(command, "--runs", options.runs, 1, "How many games to play")
      ->each([&](const std::string& /*value*/) { playtest.hasRuns = true; });
  addPolicy(command, playtest.policy);
  addTimedLimits(command, playtest.limits, "Find the best strategy within this time");
  addNumber(command, "--seed", options.seed, 0, "The same seed gives the same report");
  addThreads(command, options.threads);
  ff::addOpeningOptions(command, playtest.opening);
  addNumber(command, "--max-answers", options.maxAnswers, 1, "A longer game counts as unfinished");
  addNumber(command, "--max-steps", options.stepLimit, 1, "Instructions allowed between two menus");
  command.add_flag("--draft", playtest.isDraft, kDraftHelp);
  command.add_flag("--json", playtest.asJson, "Print one JSON object");
}

void describe(CLI::App& command, ff::SolveCommand& solve) {
  command.add_option("SOURCE", solve.source, sourceHelp())->required()->type_name("");
  addPolicy(command, solve.policy);
  command.add_option("--goal", solve.goals, "Count only a win or an end in this section")
      ->allow_extra_args(false)
      ->type_name("SECTION");
  ff::addOpeningOptions(command, solve.opening);
  addTimedLimits(command, solve.limits, "Answer within this time");
  addThreads(command, solve.limits.threads);
  command.add_flag("--paper", solve.isOnPaper,
                   "Play the paper edition, by its printed instructions");
  command.add_flag("--draft", solve.isDraft, kDraftHelp);
  command.add_flag("--json", solve.asJson, "Print one JSON object");
}

void describe(CLI::App& command, ff::NewCommand& starter) {
  command.add_option("NAME", starter.folder, "The folder's name, and the book's title")
      ->required()
      ->type_name("");
}

void describe(CLI::App& command, ff::ConvertCommand& convert) {
  command.add_option("SOURCE", convert.source, importHelp())->required()->type_name("");
  command.add_option("-o,--output", convert.output, "The .ff file to write; by default, print it")
      ->type_name("OUT");
  command.add_flag("--force", convert.isForced, "Replace OUT even if it holds a different book");
}

void describe(CLI::App& command, ff::ExportCommand& publish) {
  command.add_option("SOURCE", publish.source, sourceHelp())->required()->type_name("");
  command.add_option("--to", publish.format, "What to make")
      ->required()
      ->check(CLI::IsMember(exporterNames()))
      ->type_name("");
  command
      .add_option("-o,--output", publish.output,
                  "The file to write, or - to print it; by default, beside SOURCE")
      ->type_name("OUT");
  command.add_flag("--force", publish.isForced, kForceHelp);
  command
      .add_option("--lang", publish.languages, "A language, such as pt-BR; a page can hold several")
      ->allow_extra_args(false)
      ->type_name("TAG");
  command
      .add_option("--page", publish.page, "For paper: a5, a4, 6x9 or another size; a5 unless given")
      ->type_name("SIZE");
  command.add_flag("--renumber", publish.renumbers, "For paper: shuffle the sections afresh");
  command.add_flag_callback(
      "--choices", [&] { publish.showsChoices = true; },
      "For a map: write the choices beside their lines, however many");
  command.add_flag_callback(
      "--no-choices", [&] { publish.showsChoices = false; }, "For a map: leave the choices out");
  CLI::Option* playtest =
      command.add_flag("--playtest", publish.isShaded,
                       "For a map: shade it by the visits and deaths of random games");
  for (CLI::Option* number :
       {addNumber(command, "--runs", publish.playtest.runs, 1, "How many games to play"),
        addNumber(command, "--seed", publish.playtest.seed, 0,
                  "The same seed gives the same shading")})
    number->needs(playtest);
  command.add_flag("--draft", publish.isDraft, kDraftHelp);
}

void describe(CLI::App& command, ff::TranslateCommand& translate) {
  command.add_option("SOURCE", translate.source, sourceHelp())->required()->type_name("");
  command.add_option("--to", translate.language, "The language, such as fr or pt-BR")
      ->required()
      ->type_name("TAG");
  command.add_flag("--all", translate.listsAll, "List the libraries' and the players' words too");
  command.add_flag("--draft", translate.isDraft, kDraftHelp);
}

void describe(CLI::App& command, ff::FormatCommand& format) {
  command.add_option("FILE", format.files, "Each file to tidy")->required()->type_name("");
  command.add_flag("--check", format.onlyChecks, "Name the files that would change, and fail");
}

void describe(CLI::App& command, ff::StudioCommand& studio) {
  ff::studio::addStudioOptions(command, studio.options);
}

using Run = std::function<ff::ExitCode()>;

template <typename Command>
Run prepare(CLI::App& command) {
  const auto settings = std::make_shared<Command>();
  describe(command, *settings);
  return [settings] { return settings->run(); };
}

Run prepareLanguageServer(CLI::App& command) {
  command.add_flag("--stdio")->description("Use standard input and output, as it always does");
  command.add_option("--clientProcessId")
      ->description("Ignored; the server ends when the editor closes its input")
      ->type_name("PID");
  return ff::runLanguageServer;
}

struct Subcommand {
  const char* name;
  const char* summary;
  /// Adds its options, and gives what runs it once they are read.
  Run (*prepare)(CLI::App& command);
};

constexpr std::array kSubcommands = {
    Subcommand{"check", "Find the mistakes in books, and write nothing", prepare<ff::CheckCommand>},
    Subcommand{"dump", "Print a stage of compiling", prepare<ff::DumpCommand>},
    Subcommand{"dice", "Work out the exact odds of dice, or roll them", prepare<ff::DiceCommand>},
    Subcommand{"playtest", "Play a book many times, at random or well",
               prepare<ff::PlaytestCommand>},
    Subcommand{"solve", "Work out the chance of winning", prepare<ff::SolveCommand>},
    Subcommand{"new", "Make a folder with a starter book", prepare<ff::NewCommand>},
    Subcommand{"convert", "Turn a book of another format into a .ff book",
               prepare<ff::ConvertCommand>},
    Subcommand{"export", "Publish a book on the web or on paper, or draw its map",
               prepare<ff::ExportCommand>},
    Subcommand{"translate", "Write or update a book's catalogue for a translator",
               prepare<ff::TranslateCommand>},
    Subcommand{"fmt", "Tidy the layout of source files, in place", prepare<ff::FormatCommand>},
    Subcommand{"lsp", "Serve an editor, by the Language Server Protocol", prepareLanguageServer},
    Subcommand{"studio", ff::studio::kStudioSummary, prepare<ff::StudioCommand>},
};

/// Compiling has no command word, and its options go with none of those described before it.
void describe(CLI::App& app, ff::CompileCommand& compile) {
  const std::array compileOptions = {
      app.add_option("SOURCE", compile.source, sourceHelp())->type_name(""),
      app.add_option("-o,--output", compile.output,
                     "The .ffb file to write, or - for standard output; by default, beside SOURCE")
          ->type_name("OUT"),
      app.add_option("--lang", compile.language, "Compile this translation, such as fr")
          ->type_name("TAG"),
      app.add_flag("--force", compile.isForced, kForceHelp),
      app.add_flag("--draft", compile.isDraft, kDraftHelp)};
  for (CLI::App* command : app.get_subcommands({})) {
    for (CLI::Option* option : compileOptions) command->excludes(option);
  }
  app.callback([&] {
    if (app.get_subcommands().empty() && compile.source.empty()) throw CLI::RequiredError("SOURCE");
  });
}

/// A first word that is no command is taken for SOURCE. If no such file exists, it may be a slip.
void refuseMistypedCommand(const CLI::App& app, const std::string& word) {
  if (std::error_code ignored; word.starts_with('-') || std::filesystem::exists(word, ignored))
    return;
  ff::Speller speller(word);
  for (const CLI::App* command : app.get_subcommands({})) {
    if (command->get_name() == word) return;
    speller.consider(command->get_name());
  }
  if (const std::optional<std::string>& guess = speller.guess()) {
    throw std::invalid_argument("no command or file named `" + word + "`; did you mean `" + *guess +
                                "`?");
  }
}

}  // namespace

int main(int argc, char** argv) {
  return ff::runProgram("ffc", [&] {
    ff::CompileCommand compile;
    Run run = [&] { return compile.run(); };
    CLI::App app("Compiles a gamebook for ffvm to play.", "ffc");
    app.require_subcommand(0, 1);
    for (const auto& [name, summary, prepare] : kSubcommands) {
      CLI::App& command = *app.add_subcommand(name, summary);
      // Describing every command's options would take longer than checking a short book.
      if (std::find(argv + 1, argv + argc, std::string_view(name)) != argv + argc)
        command.callback([&run, own = prepare(command)] { run = own; });
    }
    ff::addHelpCommand(app);
    describe(app, compile);

    if (argc > 1) refuseMistypedCommand(app, argv[1]);
    if (const auto exitCode = ff::parseCommandLine(app, argc, argv)) return *exitCode;
    return run();
  });
}
