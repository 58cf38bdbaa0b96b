#include "compiler/frontend/locale/Catalogue.h"

#include <fmt/format.h>

#include <algorithm>

#include "embedded/ff_player_words.h"

namespace ff {
namespace {

using Entry = Catalogue::Entry;

struct BundledCatalogue {
  std::string_view tag;
  std::string_view text;
};

constexpr std::array kBundled = {
#define FF_MODULE(name, text) BundledCatalogue{name, {text, sizeof(text) - 1}},
#include "stdlib/Catalogues.def"
};

}  // namespace

Entry newHeader(std::string_view project, std::string_view language) {
  // gettext spells a region with an underscore.
  std::string locale(language);
  std::ranges::replace(locale, '-', '_');
  return {.translated = fmt::format(
              "Project-Id-Version: {}\nPO-Revision-Date: \nLast-Translator: \nLanguage-Team: \n"
              "Language: {}\nMIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\n"
              "Content-Transfer-Encoding: 8bit\n",
              project.substr(0, project.find('\n')), locale)};
}

std::optional<std::string_view> findBundledCatalogue(std::string_view tag) {
  const auto found = std::ranges::find(kBundled, tag, &BundledCatalogue::tag);
  return found != kBundled.end() ? std::optional(found->text) : std::nullopt;
}

std::vector<std::string_view> bundledLanguages() {
  std::vector<std::string_view> tags(kBundled.size());
  std::ranges::transform(kBundled, tags.begin(), &BundledCatalogue::tag);
  return tags;
}

const std::vector<Entry>& playerWords() {
  static const std::vector<Entry> kWords = [] {
    Sources sources;
    Diagnostics none;
    const SourceFile& file = sources.add("players.pot", std::string(embedded::playerWords()));
    std::vector<Entry> entries = readCatalogue(file, none).value().entries;
    for (Entry& entry : entries) entry.written = {};
    return entries;
  }();
  return kWords;
}

}  // namespace ff
