#include "compiler/ffc/CheckCommand.h"
#include "compiler/ffc/CompileCommand.h"
#include "compiler/ffc/DumpCommand.h"
#include "runtime/support/CommandLine.h"

namespace {

constexpr const char* kSourceHelp = "A .ff book or a .json adventure";
constexpr const char* kDraftHelp = "Make a jump to an unwritten section a warning";

CLI::App& describe(CLI::App& app, ff::CheckCommand& check) {
  CLI::App& command = *app.add_subcommand("check", "Find the mistakes in books, and write nothing");
  command.add_option("SOURCE", check.sources, kSourceHelp)->required()->type_name("");
  command.add_flag("--strict", check.isStrict, "Fail on warnings too");
  command.add_flag("--draft", check.isDraft, kDraftHelp);
  command.add_option("--format", check.format, "The form of the report")
      ->check(CLI::IsMember({"text", "json", "sarif", "github"}))
      ->type_name("");
  return command;
}

CLI::App& describe(CLI::App& app, ff::DumpCommand& dump) {
  CLI::App& command = *app.add_subcommand("dump", "Print a stage of compiling");
  command.add_option("SOURCE", dump.source, kSourceHelp)->required()->type_name("");
  command.add_flag("--draft", dump.isDraft, kDraftHelp);
  CLI::App& stage = *command.add_option_group("Stage")->require_option(1);
  stage.add_flag("--ast", dump.showsAst, "The book as it was read");
  stage.add_flag("--bytecode")->description("Its instructions; SOURCE may be a .ffb file");
  return command;
}

}  // namespace

int main(int argc, char** argv) {
  return ff::runProgram("ffc", [&] {
    ff::CompileCommand compile;
    ff::CheckCommand check;
    ff::DumpCommand dump;

    CLI::App app("Compiles a gamebook for ffvm to play.", "ffc");
    app.require_subcommand(0, 1);
    const CLI::App& checkLine = describe(app, check);
    const CLI::App& dumpLine = describe(app, dump);
    const std::array compileOptions = {
        app.add_option("SOURCE", compile.source, kSourceHelp)->type_name(""),
        app.add_option("-o,--output", compile.output,
                       "The .ffb file to write; by default, beside SOURCE")
            ->type_name("OUT"),
        app.add_flag("--draft", compile.isDraft, kDraftHelp)};
    for (CLI::App* command : app.get_subcommands({})) {
      for (CLI::Option* option : compileOptions) command->excludes(option);
    }
    app.callback([&] {
      if (app.get_subcommands().empty() && compile.source.empty())
        throw CLI::RequiredError("SOURCE");
    });

    if (const auto exitCode = ff::parseCommandLine(app, argc, argv)) return *exitCode;
    if (checkLine.parsed()) return check.run();
    if (dumpLine.parsed()) return dump.run();
    return compile.run();
  });
}
