// `ffc-studio`, the program that `ffc studio` starts.

#include <fmt/core.h>
#include <xxhash.h>

#include <array>

#include "compiler/driver/SourceFormat.h"
#include "compiler/tools/studio/StudioOptions.h"
#include "compiler/tools/studio/jobs/Jobs.h"
#include "compiler/tools/studio/server/Desktop.h"
#include "compiler/tools/studio/server/StudioHandler.h"
#include "runtime/support/Unicode.h"

namespace ff::studio {
namespace {

namespace fs = std::filesystem;

/// The folder to work in, and the book in it if one was named.
std::pair<fs::path, std::optional<std::string>> folderAndBookOf(const fs::path& path) {
  std::error_code error;
  const fs::path found = fs::canonical(path, error);
  if (error) {
    throw FileError(fmt::format("cannot open `{}`: {}; name a folder or a book that exists",
                                path.string(), error.message()));
  }
  if (fs::is_directory(found)) return {found, std::nullopt};
  if (formatOf(found) == SourceFormat::Book || formatOf(found) == SourceFormat::FightScript)
    return {found.parent_path(), found.filename().string()};
  throw FileError(fmt::format(
      "cannot open `{}`: the studio edits .ff and .fight files; start it on a folder, and import "
      "the book from its first page",
      path.string()));
}

/// A browser keeps a page's unsaved text under its port, so a folder gets the same one each time if
/// it can. These lie below the ports that Linux hands out.
int usualPortOf(const RootFolder& folder) {
  const std::string path = folder.root().string();
  return 20'000 + static_cast<int>(XXH3_64bits(path.data(), path.size()) % 10'000);
}

int listenOn(HttpServer& server, int wanted, const RootFolder& folder) {
  std::optional<int> port = server.listen(wanted != 0 ? wanted : usualPortOf(folder));
  if (!port && wanted == 0) port = server.listen(0);
  if (port) return *port;
  throw std::invalid_argument(fmt::format(
      "cannot listen on port {}: it is taken or reserved; give `--port` another, or leave it out",
      wanted));
}

/// Serves until the program is ended.
[[noreturn]] void serve(const StudioOptions& options) {
  const auto [root, book] = folderAndBookOf(options.path);
  const RootFolder folder(root);
  HttpServer server;
  StudioHandler handler(folder, book, listenOn(server, options.port, folder));

  print(stderr, fmt::format("The studio for `{}` is at this address, until you press Ctrl-C:\n",
                            unicode::printable(root.string())));
  print(stdout, handler.guard().address() + "\n");
  std::fflush(stdout);
  if (!options.onlyPrintsAddress) openBrowser(handler.guard().oneTimeAddress());
  server.serve(handler);
  throw std::runtime_error("the studio can no longer accept connections; start it again");
}

ExitCode runJobOfInput() {
  becomeDispensable();
  std::string order;
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin))
    order.append(block.data(), count);
  runJob(order, [](const std::string& line) {
    print(stdout, line + "\n");
    std::fflush(stdout);
  });
  return ExitCode::Done;
}

ExitCode runStudio(int argc, char** argv) {
  StudioOptions options;
  CLI::App app(kStudioSummary, "ffc-studio");
  addStudioOptions(app, options);
  // The studio runs itself with this flag for each job.
  const CLI::Option* job = app.add_flag("--job")->group("");
  if (const auto exitCode = parseCommandLine(app, argc, argv)) return *exitCode;
  if (job->count() > 0) return runJobOfInput();
  serve(options);
}

}  // namespace
}  // namespace ff::studio

int main(int argc, char** argv) {
  // Its errors carry the name of the command that the writer typed.
  return ff::runProgram("ffc", [&] { return ff::studio::runStudio(argc, argv); });
}
