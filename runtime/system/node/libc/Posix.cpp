// The functions of the C library that Emscripten's own cannot do, or not on Windows.

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <string>

#include "runtime/system/node/Launcher.h"

using emscripten::val;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved.

int flock(int descriptor, int operation) {
  errno = ff::launcher().call<int>("lockFile", descriptor, (operation & LOCK_NB) == 0);
  return errno == 0 ? 0 : -1;
}

char* realpath(const char* path, char* resolved) {
  const val found = ff::launcher().call<val>("realPath", std::string(path));
  if (found.isNumber()) {
    errno = found.as<int>();
    return nullptr;
  }
  const auto text = found.as<std::string>();
  if (resolved == nullptr) return strdup(text.c_str());
  resolved[text.copy(resolved, PATH_MAX - 1)] = '\0';
  return resolved;
}

int execv(const char* program, char* const* arguments) {
  val words = val::array();
  while (*++arguments != nullptr) words.call<void>("push", std::string(*arguments));
  errno = ff::launcher().call<int>("execute", std::string(program), words);
  return -1;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
