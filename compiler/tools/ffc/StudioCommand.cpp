#include "compiler/tools/ffc/StudioCommand.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <vector>

#include "runtime/system/Files.h"

namespace ff {

ExitCode StudioCommand::run() const {
  const std::string program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("ffc-studio");
  std::vector<std::string> words = {program, "--port", std::to_string(options.port)};
  if (options.onlyPrintsAddress) words.emplace_back("--no-browser");
  words.insert(words.end(), {"--", options.path});

  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  execv(program.c_str(), arguments.data());
  const std::string reason = std::generic_category().message(errno);
  throw FileError(
      fmt::format("cannot start the studio's program, `{}`: {}; build or install it beside `ffc`",
                  program, reason));
}

}  // namespace ff
