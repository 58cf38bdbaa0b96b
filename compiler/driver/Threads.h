#pragma once

#include <functional>
#include <future>
#include <system_error>

namespace ff {

/// Begins the work on a new thread, as std::async does. It is empty if the host has none to lend.
using ThreadStarter = std::function<std::future<void>(std::function<void()> work)>;

/// Without a thread, the work is done when the future is waited for.
inline std::future<void> runInBackground(const ThreadStarter& start, std::function<void()> work) {
  try {
    if (start) return start(work);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): one thread will do.
  }
  return std::async(std::launch::deferred, std::move(work));
}

}  // namespace ff
