#include "compiler/tools/ffc/LspCommand.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "compiler/tools/lsp/Frames.h"
#include "compiler/tools/lsp/Server.h"

namespace ff {
namespace {

/// Empty if the user has no cache folder.
std::filesystem::path folderForLibraryCopies() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::filesystem::path(value != nullptr ? value : "");
  };
  std::filesystem::path cache = variable("XDG_CACHE_HOME");
  if (!cache.is_absolute()) cache = variable("HOME") / ".cache";
  return cache.is_absolute() ? cache / "turnto" / "stdlib-" FF_VERSION : "";
}

bool isInputWaiting() {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&input, 1, 0) > 0 && (input.revents & POLLIN) != 0;
}

/// Waits for some input. False at its end.
bool readInto(lsp::FrameReader& frames) {
  std::array<char, 1 << 16> block{};
  const ssize_t count = read(STDIN_FILENO, block.data(), block.size());
  if (count <= 0) return count < 0 && errno == EINTR;
  frames.add({block.data(), static_cast<std::size_t>(count)});
  return true;
}

void sendToClient(const lsp::Server::Messages& messages) {
  for (const std::string& message : messages) print(stdout, lsp::framed(message));
  static_cast<void>(std::fflush(stdout));
}

}  // namespace

ExitCode runLanguageServer() {
  lsp::Server server(readFile, folderForLibraryCopies());
  lsp::FrameReader frames;
  while (!server.hasExited() && readInto(frames)) {
    bool isIdle = false;
    for (auto message = frames.next(); message && !server.hasExited(); message = frames.next()) {
      const lsp::Server::Messages answers = server.receive(*message);
      // Asked before answering, so that a client which replies at once cannot put off diagnostics.
      isIdle = !isInputWaiting();
      sendToClient(answers);
    }
    if (isIdle) sendToClient(server.publish());
  }
  return server.wasShutDown() ? ExitCode::Done : ExitCode::InputHasErrors;
}

}  // namespace ff
