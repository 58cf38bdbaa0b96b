#include "compiler/tools/studio/native/JobProcess.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <optional>

namespace ff::studio {
namespace {

/// How soon a silent job is ended after it is cancelled.
constexpr int kHeartbeatMilliseconds = 250;

/// `channel` becomes its standard input and output. It leads a group, so Graphviz ends with it.
std::optional<pid_t> spawnJob(const std::filesystem::path& folder, int channel) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, channel, STDOUT_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawnattr_t group;
  posix_spawnattr_init(&group);
  posix_spawnattr_setflags(&group, POSIX_SPAWN_SETPGROUP);

  std::array<std::string, 2> words = {"ffc-studio", "--job"};
  const std::array<char*, 3> line = {words[0].data(), words[1].data(), nullptr};
  pid_t job = 0;
  const int error = posix_spawn(&job, "/proc/self/exe", &actions, &group, line.data(), environ);
  posix_spawnattr_destroy(&group);
  posix_spawn_file_actions_destroy(&actions);
  return error == 0 ? std::optional(job) : std::nullopt;
}

void sendArguments(int channel, std::string_view arguments) {
  while (!arguments.empty()) {
    const ssize_t count = send(channel, arguments.data(), arguments.size(), MSG_NOSIGNAL);
    if (count <= 0) break;
    arguments.remove_prefix(count);
  }
  shutdown(channel, SHUT_WR);
}

/// Until the job ends or the listener leaves. Only a write shows that the listener has left, so
/// silence is filled with blank lines.
void relay(int channel, const Sink& sink) {
  std::array<char, 1 << 16> block{};
  bool isBetweenLines = true;
  for (pollfd waiting{channel, POLLIN, 0};;) {
    if (poll(&waiting, 1, kHeartbeatMilliseconds) <= 0) {
      if (isBetweenLines && !sink("\n")) return;
      continue;
    }
    const ssize_t count = read(channel, block.data(), block.size());
    if (count <= 0 || !sink({block.data(), static_cast<std::size_t>(count)})) return;
    isBetweenLines = block.at(count - 1) == '\n';
  }
}

}  // namespace

void runJobProcess(const std::filesystem::path& folder, std::string_view arguments,
                   const Sink& sink) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return;
  const auto [ours, theirs] = ends;
  const std::optional<pid_t> job = spawnJob(folder, theirs);
  close(theirs);
  if (job) {
    sendArguments(ours, arguments);
    relay(ours, sink);
    kill(-*job, SIGKILL);
    waitpid(*job, nullptr, 0);
  }
  close(ours);
}

}  // namespace ff::studio
