#include "compiler/tools/native/Graphviz.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <memory>
#include <thread>

#include "compiler/publish/map/Svg.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

using map::LayoutError;

constexpr std::chrono::seconds kMaxLayoutTime{120};

/// A file with no name. Unlike a pipe, it never makes one side wait for the other.
class TempFile {
 public:
  explicit TempFile(std::string_view text = "") {
    if (!file_ || std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size() ||
        std::fseek(file_.get(), 0, SEEK_SET) != 0) {
      throw LayoutError(fmt::format("cannot write a temporary file for Graphviz: {}",
                                    std::generic_category().message(errno)));
    }
    fcntl(descriptor(), F_SETFD, FD_CLOEXEC);
  }

  int descriptor() const { return fileno(file_.get()); }

  std::string text() const {
    std::string text(lseek(descriptor(), 0, SEEK_END), '\0');
    text.resize(std::max<ssize_t>(pread(descriptor(), text.data(), text.size(), 0), 0));
    return text;
  }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

/// Graphviz's `dot`, which is stopped if it outlasts this object.
class DotProcess {
 public:
  DotProcess(const TempFile& input, const TempFile& output, const TempFile& errors) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input.descriptor(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors.descriptor(), STDERR_FILENO);
    std::string program = "dot";
    std::string format = "-Tsvg";
    const std::array<char*, 3> arguments = {program.data(), format.data()};
    const int error = posix_spawnp(&id_, "dot", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error == 0) return;
    throw LayoutError(
        fmt::format("cannot run Graphviz's `dot`, which lays out the map: {}; install Graphviz, as "
                    "with `sudo apt install graphviz`",
                    std::generic_category().message(error)));
  }

  ~DotProcess() {
    if (status_) return;
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  DotProcess(const DotProcess&) = delete;
  DotProcess& operator=(const DotProcess&) = delete;

  bool isDone() {
    if (int status = 0; waitpid(id_, &status, WNOHANG) != 0) status_ = status;
    return status_.has_value();
  }

  bool hasSucceeded() const { return status_ == 0; }

 private:
  pid_t id_ = 0;
  std::optional<int> status_;
};

void await(DotProcess& dot, const operations::CancelCheck& isCancelled) {
  constexpr std::chrono::milliseconds kPause{10};
  const auto deadline = std::chrono::steady_clock::now() + kMaxLayoutTime;
  do {
    std::this_thread::sleep_for(kPause);
    if (isCancelled()) throw LayoutError("the map was stopped before it was drawn");
    if (std::chrono::steady_clock::now() > deadline) {
      throw LayoutError(fmt::format("Graphviz has not laid out the map in {} seconds; {}",
                                    kMaxLayoutTime.count(), map::kAdviceForHugeMap));
    }
  } while (!dot.isDone());
}

}  // namespace

std::string runGraphviz(const std::string& graph, const operations::CancelCheck& isCancelled) {
  const TempFile input(graph);
  const TempFile output;
  const TempFile errors;
  DotProcess dot(input, output, errors);
  await(dot, isCancelled);

  std::string svg = output.text();
  if (dot.hasSucceeded() && unicode::trimEnd(svg).ends_with("</svg>")) return svg;
  const std::string complaint = errors.text();
  throw LayoutError(fmt::format("Graphviz could not lay out the map: {}",
                                complaint.empty() ? "`dot` stopped without a word"
                                                  : complaint.substr(0, complaint.find('\n'))));
}

}  // namespace ff
