#include <absl/strings/str_split.h>

#include "compiler/frontend/locale/Catalogue.h"
#include "compiler/frontend/locale/PoSyntax.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

/// That of gettext's tools, so that they and `ffc translate` seldom undo each other's lines.
constexpr int kPageWidth = 79;

bool isAmong(char32_t code, std::u32string_view codes) {
  return codes.find(code) != std::u32string_view::npos;
}

/// The part of Unicode's rules for line breaking that prose needs.
bool canBreakBetween(char32_t before, char32_t after) {
  if (isAmong(after, U" \n!),./:;?]|}、。，．：；！？）」』")) return false;
  if (before == ' ') return true;
  if (isAmong(before, U"([{\"'«“‘（「『") ||
      isAmong(after, U"\"'»”’-・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ"))
    return false;
  const bool isDigit = after >= '0' && after <= '9';
  if (isAmong(before, U"-/")) return !isDigit;
  if (before == '.') return !isDigit && unicode::isNamePart(after);
  return isAmong(before, U"!?|}—–…、。，．：；！？）」』") || unicode::isUnspaced(before) ||
         unicode::isUnspaced(after);
}

/// What is never parted, with its escapes.
struct PoWord {
  std::string text;
  int width = 0;
  bool endsLine = false;
};

std::vector<PoWord> wordsOf(std::string_view text) {
  std::vector<PoWord> words;
  for (char32_t before = '\n'; !text.empty();) {
    const unicode::Character next = unicode::first(text);
    if (before == '\n' || canBreakBetween(before, next.code)) words.emplace_back();
    const std::size_t escape = po::kEscapedBytes.find(text.front());
    const std::string written = escape == std::string_view::npos
                                    ? std::string(text.substr(0, next.size))
                                    : std::string{'\\', po::kEscapeLetters[escape]};
    words.back().text += written;
    words.back().width +=
        next.size == 1 ? static_cast<int>(written.size()) : unicode::width(written);
    words.back().endsLine = next.code == '\n';
    before = next.code;
    text.remove_prefix(next.size);
  }
  return words;
}

std::vector<std::string> fillLines(const std::vector<PoWord>& words, int width) {
  std::vector<std::string> lines;
  int room = -1;
  for (const PoWord& word : words) {
    if (word.width > room) {
      lines.emplace_back();
      room = width;
    }
    lines.back() += word.text;
    room = word.endsLine ? -1 : room - word.width;
  }
  return lines;
}

void writeField(std::string& out, std::string_view prefix, std::string_view keyword,
                std::string_view text) {
  const std::vector<PoWord> words = wordsOf(text);
  const int width = kPageWidth - static_cast<int>(prefix.size()) - 2;
  const std::vector<std::string> beside =
      fillLines(words, width - static_cast<int>(keyword.size()) - 1);
  out += fmt::format("{}{} \"{}\"\n", prefix, keyword, beside.size() == 1 ? beside.front() : "");
  if (beside.size() == 1) return;
  for (const std::string& line : fillLines(words, width))
    out += fmt::format("{}\"{}\"\n", prefix, line);
}

void writeComment(std::string& out, std::string_view mark, const std::string& text) {
  if (text.empty()) return;
  for (const absl::string_view line : absl::StrSplit(text, absl::ByAnyChar("\r\n")))
    out += fmt::format("{}{}{}\n", mark, line.empty() ? "" : " ", std::string(line));
}

void writeEntry(std::string& out, const Catalogue::Entry& entry) {
  if (!out.empty()) out += '\n';
  writeComment(out, "#", entry.comments);
  writeComment(out, "#.", entry.note);
  if (!entry.file.empty()) writeComment(out, "#:", fmt::format("{}:{}", entry.file, entry.line));
  if (entry.isFuzzy) out += "#, fuzzy\n";
  if (entry.isFuzzy && !entry.earlierOriginal.empty())
    writeField(out, entry.isObsolete ? "#~| " : "#| ", "msgid", entry.earlierOriginal);

  const std::string_view prefix = entry.isObsolete ? "#~ " : "";
  if (!entry.context.empty()) writeField(out, prefix, "msgctxt", entry.context);
  writeField(out, prefix, "msgid", entry.original);
  if (!entry.plural) return writeField(out, prefix, "msgstr", entry.translated);
  writeField(out, prefix, "msgid_plural", entry.plural->original);
  writeField(out, prefix, "msgstr[0]", entry.translated);
  std::size_t index = 0;
  for (const std::string& form : entry.plural->otherForms)
    writeField(out, prefix, fmt::format("msgstr[{}]", ++index), form);
}

}  // namespace

std::string writeCatalogue(const Catalogue& catalogue) {
  std::string out;
  if (catalogue.header) writeEntry(out, *catalogue.header);
  for (const Catalogue::Entry& entry : catalogue.entries) writeEntry(out, entry);
  return out;
}

}  // namespace ff
