#pragma once

#include <CLI/CLI.hpp>
#include <optional>

#include "runtime/support/Numbers.h"
#include "runtime/system/Console.h"

namespace ff {

/// Nothing if the program should go on, or else its exit code: after `--help`, or wrong usage.
inline std::optional<ExitCode> parseCommandLine(CLI::App& app, int argc, char** argv) {
  app.set_version_flag("--version", app.get_name() + " " FF_VERSION);
  try {
    app.parse(argc, argv);
    return std::nullopt;
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitCode::Done;
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(std::string(error.what()) + " (try `" + app.get_name() +
                                " --help`)");
  }
}

/// `help` and `help COMMAND`, which print what `--help` does.
inline void addHelpCommand(CLI::App& app) {
  CLI::App* help = app.add_subcommand("help", "Describe the program, or one of its commands");
  const CLI::Option* topic =
      help->add_option("COMMAND")->description("The command to describe")->type_name("");
  help->callback([&app, topic] {
    const auto name = topic->as<std::string>();
    const std::vector<CLI::App*> named =
        app.get_subcommands([&](CLI::App* command) { return command->get_name() == name; });
    if (!name.empty() && named.empty())
      throw CLI::ValidationError("no command named `" + name + "`");
    app.clear();  // Otherwise it would describe `help`, the command that it has read.
    print(stdout, named.empty() ? app.help() : named.front()->help(app.get_name()));
    throw CLI::Success();
  });
}

/// Takes only plain decimal numbers from `min` up. CLI11 alone would read 010 as 8, and wrap -1.
template <typename Integer>
CLI::Validator decimalFrom(Integer min) {
  const auto check = [min](std::string& text) -> std::string {
    const std::optional<Integer> value = parseInteger<Integer>(text);
    if (!value || *value < min) {
      return "`" + text + "` is not a whole number from " + std::to_string(min) + " to " +
             std::to_string(std::numeric_limits<Integer>::max());
    }
    text = std::to_string(*value);
    return "";
  };
  return {check, ""};
}

}  // namespace ff
