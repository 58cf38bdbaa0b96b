#include "compiler/tools/studio/server/Desktop.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <thread>

#include "runtime/system/Console.h"

namespace ff::studio {
namespace {

/// Returns when the opener does, which for some browsers is when they close.
void runOpener(std::string address) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  // In a session of its own, the browser is out of reach of the Ctrl-C that stops the studio.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

  std::string program = "xdg-open";
  const std::array<char*, 3> line = {program.data(), address.data(), nullptr};
  pid_t opener = 0;
  int status = posix_spawnp(&opener, line[0], &actions, &attributes, line.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (status == 0) waitpid(opener, &status, 0);
  if (status != 0) print(stderr, "No browser could be opened; open the address yourself.\n");
}

}  // namespace

void openBrowser(std::string address) { std::thread(runOpener, std::move(address)).detach(); }

void becomeDispensable() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::ofstream("/proc/self/oom_score_adj") << 1'000;
}

}  // namespace ff::studio
