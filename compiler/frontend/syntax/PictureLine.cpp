#include "compiler/frontend/syntax/PictureLine.h"

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

/// Where `](` first stands outside any insert, and without a backslash before it.
std::size_t findEndOfDescription(std::string_view text) {
  std::size_t openInserts = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == '{') {
      ++openInserts;
    } else if (openInserts > 0) {
      openInserts -= text[at] == '}' ? 1 : 0;
    } else if (text.substr(at).starts_with("](")) {
      return at;
    }
  }
  return std::string_view::npos;
}

/// Brackets in a name must pair up, as in `gate (1).png`, unless it stands between `<` and `>`.
std::size_t findEndOfFileName(std::string_view text) {
  const std::size_t enclosed = text.starts_with('<') ? text.find(">)") : std::string_view::npos;
  if (enclosed != std::string_view::npos) return enclosed + 1;
  std::size_t open = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '(') ++open;
    if (text[at] == ')' && open-- == 0) return at;
  }
  return std::string_view::npos;
}

}  // namespace

std::optional<PictureMarkup> pictureAtStartOf(Excerpt text) {
  if (!text.text.starts_with("![")) return std::nullopt;
  const std::size_t middle = findEndOfDescription(text.text);
  if (middle == std::string_view::npos) return std::nullopt;
  const std::string_view rest = text.text.substr(middle + 2);
  const std::size_t end = findEndOfFileName(rest);
  if (end == std::string_view::npos) return std::nullopt;

  std::string_view file = unicode::trim(rest.substr(0, end));
  if (file.starts_with('<') && file.ends_with('>')) file = file.substr(1, file.size() - 2);
  return PictureMarkup{text.slice(0, middle + 2 + end + 1),
                       text.narrowedTo(unicode::trim(text.text.substr(2, middle - 2))),
                       text.narrowedTo(file)};
}

bool isPictureLine(std::string_view line) {
  const std::optional<PictureMarkup> picture = pictureAtStartOf({line});
  return picture && picture->whole.text.size() == line.size();
}

}  // namespace ff
