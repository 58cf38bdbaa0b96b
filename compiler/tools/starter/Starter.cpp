#include "compiler/tools/starter/Starter.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

/// In book.ff, which is a sound book as it stands.
constexpr std::string_view kTitleToReplace = "Your Title";
constexpr std::string_view kIdToReplace = "your-id";

/// A file of this folder, by its name without the extension.
std::string starterFile(std::string_view wanted) {
  const std::map<std::string_view, std::string_view> files = {
#define FF_MODULE(name, text) {name, text},
#include "starter/Files.def"
  };
  return std::string(files.at(wanted));
}

/// As it must be written between the quotes of a text.
std::string escaped(std::string_view words) {
  std::string text;
  for (const char character : words) {
    if (std::string_view(R"(\"{})").find(character) != std::string_view::npos) text += '\\';
    text += character;
  }
  return text;
}

}  // namespace

bool isFitTitle(std::string_view title) {
  const bool hasControl = std::ranges::any_of(title, [](unsigned char byte) { return byte < ' '; });
  return !unicode::trim(title).empty() && !hasControl && !unicode::findInvalidByte(title);
}

std::string newBookId() {
  std::random_device entropy;
  return fmt::format("{:08x}-{:08x}-{:08x}", entropy(), entropy(), entropy());
}

std::string starterBook(std::string_view title) {
  std::string book = starterFile("book");
  book.replace(book.find(kIdToReplace), kIdToReplace.size(), newBookId());
  return book.replace(book.find(kTitleToReplace), kTitleToReplace.size(), escaped(title));
}

std::string starterWorkflow() { return starterFile("check"); }

}  // namespace ff
