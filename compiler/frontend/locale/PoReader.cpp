#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <charconv>

#include "compiler/frontend/locale/Catalogue.h"
#include "compiler/frontend/locale/PoSyntax.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

struct PoEscape {
  /// Nothing if it stands for no byte that a text can hold.
  std::optional<char> byte;
  std::size_t size = 0;
};

/// `text` starts with a backslash.
PoEscape readEscape(std::string_view text) {
  if (text.size() == 1) return {std::nullopt, 1};
  const std::size_t letter = po::kEscapeLetters.find(text[1]);
  if (letter != std::string_view::npos) return {po::kEscapedBytes[letter], 2};
  const bool isHex = text[1] == 'x';
  const std::string_view digits = isHex ? text.substr(2, 2) : text.substr(1, 3);
  unsigned char byte = 0;
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), byte, isHex ? 16 : 8);
  if (error != std::errc() || byte == 0)
    return {std::nullopt, 1 + unicode::first(text.substr(1)).size};
  return {static_cast<char>(byte), static_cast<std::size_t>(end - text.data())};
}

Excerpt afterBlanks(Excerpt line, std::size_t start = 0) {
  return line.narrowedTo(unicode::trimStart(line.text.substr(start)));
}

/// The file is known to be UTF-8. A header that said otherwise would mislead the next editor.
void declareUtf8(std::string& header) {
  constexpr std::string_view kField = "charset=";
  const std::size_t at = header.find(kField);
  if (at == std::string::npos) return;
  const std::size_t name = at + kField.size();
  header.replace(name, std::min(header.find_first_of("; \n", name), header.size()) - name, "UTF-8");
}

class PoReader {
 public:
  PoReader(const SourceFile& file, Diagnostics& diagnostics)
      : file_(file), diagnostics_(diagnostics) {}

  std::optional<Catalogue> run() && {
    for (const std::uint32_t start : file_.lineStarts) {
      const Excerpt rest = file_.whole().slice(start);
      readLine(afterBlanks(rest.slice(0, lengthOfLine(rest.text))));
    }
    if (part_ != Part::Comments) finishEntry();
    if (hasErrors_) return std::nullopt;
    return std::move(catalogue_);
  }

 private:
  /// The parts of an entry, in their order.
  enum class Part : std::uint8_t { Comments, Context, Original, Plural, Translation };

  void readLine(Excerpt line) {
    const bool isObsolete = line.text.starts_with("#~");
    const Excerpt rest = isObsolete ? afterBlanks(line, 2) : line;
    if (isObsolete && rest.text.starts_with('|')) {
      readEarlier(afterBlanks(rest, 1));
    } else if (rest.text.starts_with("#|")) {
      readEarlier(afterBlanks(rest, 2));
    } else {
      readFields(rest, isObsolete);
    }
  }

  void readFields(Excerpt rest, bool isObsolete) {
    while (!rest.text.empty() && !rest.text.starts_with('#')) {
      const bool isRead =
          rest.text.starts_with('"') ? readText(rest) : readKeyword(rest, isObsolete);
      if (!isRead) return;
      if (isObsolete != entry_.isObsolete)
        return refuse(rest.range(),
                      "only some lines of this entry start with `#~`; mark all or none");
    }
    if (!rest.text.empty()) readComment(rest.text.substr(1));
  }

  void startComment() {
    if (part_ == Part::Translation) finishEntry();
  }

  void readComment(std::string_view text) {
    startComment();
    if (text.starts_with(',')) {
      for (const absl::string_view flag :
           absl::StrSplit(std::string(text), absl::ByAnyChar(", \t")))
        entry_.isFuzzy |= flag == "fuzzy";
    } else if (!text.starts_with(':')) {
      const bool isNote = text.starts_with('.');
      if (isNote) text.remove_prefix(1);
      if (text.starts_with(' ')) text.remove_prefix(1);
      std::string& lines = isNote ? entry_.note : entry_.comments;
      if (!lines.empty()) lines += '\n';
      lines += text;
    }
  }

  /// A line that starts with `#|`. Only the earlier original is of use.
  void readEarlier(Excerpt rest) {
    startComment();
    if (!rest.text.starts_with('"')) {
      const std::size_t quote = std::min(rest.text.find('"'), rest.text.size());
      isInEarlierOriginal_ = unicode::trimEnd(rest.text.substr(0, quote)) == "msgid";
      rest = rest.slice(quote);
    }
    if (isInEarlierOriginal_ && !rest.text.empty()) readQuoted(rest, entry_.earlierOriginal);
  }

  bool readKeyword(Excerpt& rest, bool isObsolete) {
    const auto end = std::ranges::find_if_not(rest.text, [](char letter) {
      return absl::ascii_isalnum(letter) || letter == '_' || letter == '[' || letter == ']';
    });
    const Excerpt word = rest.slice(0, end - rest.text.begin());
    if (word.text.starts_with("msg")) finishPart();
    if (word.text == "msgctxt") {
      startEntry(word, Part::Context, isObsolete);
    } else if (word.text == "msgid") {
      startEntry(word, Part::Original, isObsolete);
    } else if (word.text == "msgid_plural") {
      startPart(word, Part::Plural, entry_.plural.emplace().original, part_ == Part::Original);
    } else if (word.text == "msgstr") {
      startPart(word, Part::Translation, entry_.translated, part_ == Part::Original);
    } else if (word.text.starts_with("msgstr[")) {
      startPluralForm(word);
    } else {
      refuseStrayText(rest);
      return false;
    }
    rest = afterBlanks(rest, word.text.size());
    return true;
  }

  void startEntry(Excerpt word, Part part, bool isObsolete) {
    if (part_ >= part) finishEntry();
    if (part_ == Part::Comments) entry_.isObsolete = isObsolete;
    startPart(word, part, part == Part::Context ? entry_.context : entry_.original, true);
    isRecovering_ = false;
    original_ = word.range();
  }

  void startPluralForm(Excerpt word) {
    if (part_ == Part::Translation && entry_.plural) {
      std::vector<std::string>& forms = entry_.plural->otherForms;
      forms.emplace_back();
      startPart(word, Part::Translation, forms.back(),
                word.text == fmt::format("msgstr[{}]", forms.size()));
    } else {
      startPart(word, Part::Translation, entry_.translated,
                part_ == Part::Plural && word.text == "msgstr[0]");
    }
  }

  void startPart(Excerpt word, Part part, std::string& text, bool isInPlace) {
    if (!isInPlace) {
      refuse(word.range(), fmt::format("`{}` is out of place; an entry has one `msgid`, and then "
                                       "one `msgstr`",
                                       word.text));
    }
    part_ = part;
    text_ = &text;
    keyword_ = word;
    quoted_.reset();
  }

  bool readText(Excerpt& rest) {
    if (text_ == nullptr) {
      refuse(rest.range(),
             "this text belongs to no entry; start its line with `msgid` or `msgstr`");
      return false;
    }
    const std::optional<SourceRange> range = readQuoted(rest, *text_);
    quoted_ = {quoted_ ? quoted_->begin : rest.offset, range.value_or(rest.range()).end};
    if (!range) return false;
    if (text_ == &entry_.translated) {
      entry_.written =
          file_.whole().slice(quoted_->begin - file_.offset, quoted_->end - quoted_->begin);
    }
    rest = afterBlanks(rest, range->end - range->begin);
    return true;
  }

  /// Appends what the quotes at the start of `rest` hold. Nothing if they are not closed.
  std::optional<SourceRange> readQuoted(Excerpt rest, std::string& text) {
    std::size_t at = 1;
    while (true) {
      const std::size_t stop = rest.text.find_first_of("\"\\", at);
      if (stop == std::string_view::npos) break;
      text += rest.text.substr(at, stop - at);
      if (rest.text[stop] == '"') return rest.slice(0, stop + 1).range();
      const PoEscape escape = readEscape(rest.text.substr(stop));
      if (escape.byte) {
        text += *escape.byte;
      } else {
        report(rest.slice(stop, escape.size).range(),
               R"(this is no escape; write `\\` for a backslash)");
      }
      at = stop + escape.size;
    }
    refuse(rest.range(), "this text is not closed; end its line with `\"`");
    return std::nullopt;
  }

  void refuseStrayText(Excerpt rest) {
    const auto isOnThisLine = [&](std::uint32_t offset) {
      const std::size_t gap = rest.offset - offset;
      return lengthOfLine(file_.whole().slice(offset - file_.offset, gap).text) == gap;
    };
    if (quoted_ && isOnThisLine(quoted_->end)) {
      refuse(rest.range(),
             R"(this comes after the closing quote; write `\"` for a quote in a text)");
    } else if (text_ != nullptr && !quoted_) {
      refuseMissingText(rest.range());
    } else {
      refuse(rest.range(), "a line starts with `msgctxt`, `msgid`, `msgstr`, `\"` or `#`");
    }
  }

  void finishPart() {
    if (text_ == nullptr) return;
    if (!quoted_) return refuseMissingText(keyword_.range());
    requireUtf8(*text_, *quoted_);
  }

  void refuseMissingText(SourceRange range) {
    refuse(range, fmt::format("`{}` needs a text; put it between straight quotes, as in `\"…\"`",
                              keyword_.text));
  }

  void finishEntry() {
    finishPart();
    if (part_ != Part::Translation) {
      refuse(keyword_.range(), fmt::format("this entry has no `{0}`; add `{0} \"\"` below",
                                           part_ == Part::Context ? "msgid" : "msgstr"));
    }
    requireUtf8(entry_.earlierOriginal, original_);
    if (!isRecovering_ && !entry_.isObsolete) requireFirstOfItsName();
    if (!entry_.original.empty() || !entry_.context.empty()) {
      catalogue_.entries.push_back(std::move(entry_));
    } else if (!entry_.isObsolete) {
      declareUtf8(entry_.translated);
      catalogue_.header = std::move(entry_);
    }
    entry_ = {};
    part_ = Part::Comments;
    text_ = nullptr;
    isInEarlierOriginal_ = false;
  }

  void requireUtf8(std::string_view text, SourceRange range) {
    if (unicode::findInvalidByte(text))
      refuse(range, "the escapes of this text are not UTF-8; write the letters themselves");
  }

  void requireFirstOfItsName() {
    const auto [first, isNew] = seen_.try_emplace({entry_.context, entry_.original}, original_);
    if (!isNew) {
      report(original_, "this entry is there twice; remove one of them")
          .addNote(first->second, "the first is here");
    }
  }

  /// For a fault that spoils its entry. What follows from it there is not reported.
  void refuse(SourceRange range, std::string_view problem) {
    if (!isRecovering_) report(range, problem);
    isRecovering_ = true;
  }

  Diagnostic& report(SourceRange range, std::string_view problem) {
    hasErrors_ = true;
    return diagnostics_.report(Code::BadCatalogue, range, "the catalogue cannot be read here: {}",
                               problem);
  }

  const SourceFile& file_;
  Diagnostics& diagnostics_;
  Catalogue catalogue_;
  /// By context and original.
  absl::flat_hash_map<std::pair<std::string, std::string>, SourceRange> seen_;
  bool hasErrors_ = false;
  bool isRecovering_ = false;

  Catalogue::Entry entry_;
  SourceRange original_;
  bool isInEarlierOriginal_ = false;

  // The part that is being read: its keyword, its place in `entry_`, and its quotes so far.
  Part part_ = Part::Comments;
  Excerpt keyword_;
  std::string* text_ = nullptr;
  std::optional<SourceRange> quoted_;
};

}  // namespace

SourceRange Catalogue::Entry::rangeOf(std::size_t begin, std::size_t end) const {
  SourceRange range = written.range();
  const std::string_view text = written.text;
  bool isQuoted = false;
  for (std::size_t at = 0, count = 0; at < text.size(); ++at) {
    if (text[at] == '"') isQuoted = !isQuoted;
    if (text[at] == '"' || !isQuoted) continue;
    if (count == begin) range.begin = written.offset + at;
    if (text[at] == '\\') at += readEscape(text.substr(at)).size - 1;
    if (++count == end) range.end = written.offset + at + 1;
  }
  return {range.begin, std::max(range.begin, range.end)};
}

std::optional<Catalogue> readCatalogue(const SourceFile& file, Diagnostics& diagnostics) {
  return PoReader(file, diagnostics).run();
}

}  // namespace ff
