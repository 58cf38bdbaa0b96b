#include "compiler/frontend/import/folder/Entries.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "compiler/frontend/source/Sources.h"
#include "compiler/frontend/source/Speller.h"
#include "compiler/frontend/syntax/Lines.h"
#include "runtime/support/Unicode.h"

namespace ff::folder {
namespace {

class EntryReader {
 public:
  EntryReader(Excerpt file, std::span<const Tag> tags, Diagnostics& diagnostics)
      : file_(file), tags_(tags), diagnostics_(diagnostics) {}

  std::vector<Entry> read() {
    for (Excerpt rest = file_; !rest.text.empty();) {
      if (const Excerpt line = takeLine(rest); !line.text.empty()) add(line);
    }
    std::erase_if(entries_, [&](const Entry& entry) { return reportRepeat(entry); });
    return std::move(entries_);
  }

 private:
  void add(Excerpt line) {
    const std::size_t colon = line.text.find(':');
    const Excerpt word = trimmed(line.slice(0, colon != std::string_view::npos ? colon : 0));
    // A sentence of the story may well begin with "Result:".
    const Tag* tag = findTag(isRunningOn_ ? word.text : unicode::folded(word.text));
    if (tag != nullptr) {
      entries_.push_back({tag->word, line.range(), trimmed(line.slice(colon + 1))});
      isRunningOn_ = tag->runsOn;
    } else if (isRunningOn_) {
      runOn(line);
      warnOfLookalike(line, word);
    } else {
      warnOfIgnored(line, word);
    }
  }

  void runOn(Excerpt line) {
    Excerpt& value = entries_.back().value;
    value = trimmed(file_.slice(value.offset - file_.offset, line.range().end - value.offset));
  }

  void warnOfLookalike(Excerpt line, Excerpt word) {
    const bool hasMark = line.text.find("{result:") != std::string_view::npos ||
                         line.text.find("{test:") != std::string_view::npos;
    const std::optional<std::string> guess = guessTag(word);
    const bool hasFields = line.text.find_first_of(";{") != std::string_view::npos;
    if (!hasMark && (!guess || !hasFields)) return;
    diagnostics_
        .report(Code::LooksLikeCode, guess ? word.range() : line.range(),
                "this line starts with no tag, so it is shown as part of the {}",
                entries_.back().tag)
        .suggest(guess, "start a choice with `choice:`");
  }

  void warnOfIgnored(Excerpt line, Excerpt word) {
    const std::optional<std::string> guess = guessTag(word);
    diagnostics_
        .report(Code::IgnoredLine, guess ? word.range() : line.range(),
                "this line starts with no tag of this file, so it is ignored")
        .suggest(guess, fmt::format("join it to the line above, or start it with one of `{}:`",
                                    fmt::join(words(), ":`, `")));
  }

  bool reportRepeat(const Entry& entry) {
    if (findTag(entry.tag)->repeats) return false;
    const auto [first, isNew] = firsts_.emplace(entry.tag, entry.range);
    if (isNew) return false;
    diagnostics_
        .report(Code::DuplicateName, entry.range, "`{}:` is given twice; remove one", entry.tag)
        .addNote(first->second, "the first one is here");
    return true;
  }

  const Tag* findTag(std::string_view word) const {
    const auto found = std::ranges::find(tags_, word, &Tag::word);
    return found != tags_.end() ? &*found : nullptr;
  }

  std::vector<std::string_view> words() const {
    const auto all = std::views::transform(tags_, &Tag::word);
    return {all.begin(), all.end()};
  }

  std::optional<std::string> guessTag(Excerpt word) const {
    return Speller(word.text).considerAll(words()).guess();
  }

  Excerpt file_;
  std::span<const Tag> tags_;
  Diagnostics& diagnostics_;
  std::vector<Entry> entries_;
  std::map<std::string_view, SourceRange> firsts_;
  bool isRunningOn_ = false;
};

}  // namespace

std::vector<Excerpt> Entry::fields() const {
  std::vector<Excerpt> fields;
  for (std::size_t start = 0; start < value.text.size();) {
    const Excerpt field = value.slice(start, value.text.find(';', start) - start);
    if (const Excerpt words = trimmed(field); !words.text.empty()) fields.push_back(words);
    start += field.text.size() + 1;
  }
  return fields;
}

std::vector<Entry> readEntries(Excerpt file, std::span<const Tag> tags, Diagnostics& diagnostics) {
  return EntryReader(file, tags, diagnostics).read();
}

Excerpt takeLine(Excerpt& text) { return trimmed(takeRawLine(text)); }

Excerpt trimmed(Excerpt text) { return text.narrowedTo(unicode::trim(text.text)); }

std::string nameIn(std::string_view words) {
  std::string name;
  for (words = unicode::trim(words); !words.empty();) {
    const auto [code, size] = unicode::first(words);
    name += unicode::isBlank(code) ? " " : words.substr(0, size);
    words = unicode::isBlank(code) ? unicode::trimStart(words) : words.substr(size);
  }
  return unicode::normalized(unicode::printable(name));
}

}  // namespace ff::folder
