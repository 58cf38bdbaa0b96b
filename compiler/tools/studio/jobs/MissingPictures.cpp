#include "compiler/tools/studio/jobs/MissingPictures.h"

#include <algorithm>

#include "runtime/support/PercentEscapes.h"

namespace ff::studio {

std::set<std::string> missingPicturesOf(const Compilation& book) {
  // The range will not do, since a Word file or a page has the name in its own markup.
  constexpr std::string_view kOpening = "no file named `";
  std::set<std::string> paths;
  for (const Diagnostic& diagnostic : book.diagnostics().all()) {
    const std::string& message = diagnostic.message;
    const std::size_t opening = message.find(kOpening);
    if (diagnostic.code != Code::BadPicture || opening == std::string::npos) continue;
    const std::size_t start = opening + kOpening.size();
    std::string name = percentDecoded(message.substr(start, message.find("`;", start) - start));
    std::ranges::replace(name, '\\', '/');
    const Sources& sources = book.sources();
    const std::filesystem::path folder =
        sources.isWholeFolder() ? sources.bookFolder()
                                : sources.fileAt(diagnostic.range.begin).path.parent_path();
    paths.insert((folder / name).lexically_normal().generic_string());
  }
  return paths;
}

}  // namespace ff::studio
