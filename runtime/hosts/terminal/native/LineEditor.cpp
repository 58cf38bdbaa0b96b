#include "runtime/hosts/terminal/LineEditor.h"

#include <editline/readline.h>

#include <clocale>
#include <cstdlib>
#include <memory>
#include <mutex>

#include "runtime/system/Console.h"

namespace ff {
namespace {

void setUpEditor() {
  // Books are UTF-8 whatever the locale says, and libedit drops what its locale cannot spell.
  static_cast<void>(std::setlocale(LC_CTYPE, "C.UTF-8"));
  rl_inhibit_completion = 1;
}

}  // namespace

std::optional<std::string> editLine(const std::string& prompt) {
  static std::once_flag once;
  std::call_once(once, setUpEditor);
  const std::unique_ptr<char, decltype(&std::free)> line(readline(prompt.c_str()), std::free);
  if (!line) {
    print(stdout, "\n");
    return std::nullopt;
  }
  if (*line != '\0') add_history(line.get());
  return line.get();
}

}  // namespace ff
