#include "runtime/hosts/terminal/Keyboard.h"

#include <iostream>

#include "runtime/hosts/terminal/LineEditor.h"
#include "runtime/support/Unicode.h"
#include "runtime/system/Console.h"

namespace ff {

std::optional<std::string> readLine(const std::string& prompt) {
  if (isTerminal(stdin) && isTerminal(stdout)) return editLine(prompt);
  print(stdout, prompt);
  std::cout.flush();
  std::string line;
  const bool isRead = static_cast<bool>(std::getline(std::cin, line));
  print(stdout, unicode::printable(unicode::trimEnd(line)) + '\n');
  return isRead ? std::optional(line) : std::nullopt;
}

}  // namespace ff
