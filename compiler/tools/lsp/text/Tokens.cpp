#include "compiler/tools/lsp/text/Tokens.h"

#include <algorithm>

#include "compiler/frontend/source/LineBreaks.h"
#include "compiler/frontend/syntax/Keywords.h"
#include "compiler/frontend/syntax/PictureLine.h"
#include "compiler/frontend/syntax/StoryReader.h"
#include "compiler/tools/lsp/text/Roles.h"
#include "runtime/support/Unicode.h"

namespace ff::lsp {
namespace {

bool isWordPart(char32_t code) { return code == '_' || unicode::isNamePart(code); }

/// Where a choice's closing jump starts, or `npos`. An arrow that prose follows is prose.
std::size_t findClosingJump(std::string_view choice) {
  const std::size_t arrow = choice.rfind("->");
  if (arrow == std::string_view::npos || choice.substr(0, arrow).ends_with('\\'))
    return std::string_view::npos;
  const std::string_view target = unicode::trim(choice.substr(arrow + 2));
  const bool isJump = target.starts_with('(') || leadingWordOf(target) == target;
  return isJump ? arrow : std::string_view::npos;
}

/// Cuts a line into tokens. Every word of code comes out as a `Name`.
class Tokenizer {
 public:
  LineTokens cut(const Line& line) && {
    rest_ = line.content;
    switch (line.kind) {
      case LineKind::Heading: cutHeading(); break;
      case LineKind::Choice: cutChoice(); break;
      case LineKind::Jump: cutCodeAfter(2); break;
      case LineKind::Code: cutCodeAfter(1); break;
      case LineKind::Picture: cutPicture(); break;
      case LineKind::SceneBreak: take(rest_.text.size(), Role::Marker); break;
      case LineKind::Verse: take(1, Role::Marker); [[fallthrough]];
      case LineKind::Prose: cutStory(std::nullopt); break;
      case LineKind::EndOfFile: break;
    }
    return {std::move(tokens_), {closers_.rbegin(), closers_.rend()}};
  }

 private:
  void cutHeading() {
    const Excerpt line = rest_;
    const std::size_t comment = std::min(findComment(line.text), line.text.size());
    const std::size_t colon = std::min(line.text.find(':'), comment);
    rest_ = line.slice(0, colon);
    cutCodeAfter(2);
    rest_ = line.slice(colon);
    if (colon < comment) {
      take(1, Role::Sign);
      const std::string_view title = unicode::trim(rest_.text.substr(0, comment - colon - 1));
      skipBlanks();
      take(title.size(), Role::Text);
      skipBlanks();
    }
    take(rest_.text.size(), Role::Comment);
  }

  void cutChoice() {
    const Excerpt line = rest_;
    const std::size_t jump = findClosingJump(line.text);
    rest_ = line.slice(0, jump);
    take(1, Role::Marker);
    for (skipBlanks(); rest_.text.starts_with('['); skipBlanks()) {
      do cutNext();
      while (!closers_.empty() && !rest_.text.empty());
    }
    cutStory(Role::Text);
    if (jump == std::string_view::npos) return;
    closers_.clear();
    rest_ = line.slice(jump);
    cutCodeAfter(2);
  }

  void cutPicture() {
    const Excerpt line = rest_;
    const std::optional<PictureMarkup> picture = pictureAtStartOf(line);
    if (!picture) return;
    take(2, Role::Marker);
    rest_ = picture->description;
    cutStory(Role::Text);
    closers_.clear();
    rest_ = line.slice(picture->description.range().end - line.offset);
    take(picture->file.offset - rest_.offset, Role::Marker);
    take(picture->file.text.size(), Role::Path);
    take(rest_.text.size(), Role::Marker);
  }

  void cutCodeAfter(std::size_t marker) {
    take(marker, Role::Marker);
    while (!rest_.text.empty()) cutNext();
  }

  /// `role` is that of the words between the inserts.
  void cutStory(std::optional<Role> role) {
    while (!rest_.text.empty()) {
      if (closers_.empty()) {
        skipBlanks();
        const std::size_t length = findUnescaped("{", 0);
        take(unicode::trimEnd(rest_.text.substr(0, length)).size(), role);
        skipBlanks();
        openInsert();
      } else {
        cutNext();
      }
    }
  }

  void cutNext() {
    if (closers_.ends_with('"')) return cutQuoted(0);
    skipBlanks();
    if (rest_.text.empty()) return;
    if (rest_.text.starts_with("//")) return take(findLineBreak(rest_.text), Role::Comment);
    if (rest_.text.starts_with('"')) {
      closers_ += '"';
      return cutQuoted(1);
    }
    const std::string_view word = leadingWordOf(rest_.text);
    word.empty() ? cutSign() : take(word.size(), Role::Name);
  }

  /// Up to the next insert, or to the end of the text.
  void cutQuoted(std::size_t from) {
    const std::size_t end = findUnescaped("{\"", from);
    const std::string_view after = rest_.text.substr(end);
    if (!after.empty() && !after.starts_with('{')) closers_.pop_back();
    take(end + (after.starts_with('"') ? 1 : 0), Role::Text);
    if (after.starts_with('{')) openInsert();
  }

  void cutSign() {
    for (const std::string_view pair : {"->", "==", "!=", "<=", ">=", "+=", "-=", ".."}) {
      if (rest_.text.starts_with(pair)) return take(2, Role::Sign);
    }
    const char sign = rest_.text.front();
    const bool closes = closers_.ends_with(sign);
    if (closes) closers_.pop_back();
    take(unicode::first(rest_.text).size, closes && sign == '}' ? Role::Marker : Role::Sign);
    if (sign == '(') closers_ += ')';
    if (sign == '[') closers_ += ']';
  }

  void openInsert() {
    if (rest_.text.empty()) return;
    take(1, Role::Marker);
    closers_ += '}';
  }

  /// The end of the line, if there is none of the marks.
  std::size_t findUnescaped(std::string_view marks, std::size_t from) const {
    for (std::size_t at = from; at < rest_.text.size(); ++at) {
      if (std::ranges::find(marks, rest_.text[at]) != marks.end() ||
          lengthOfLineBreak(rest_.text.substr(at)) > 0)
        return at;
      if (rest_.text[at] == '\\') ++at;
    }
    return rest_.text.size();
  }

  void skipBlanks() {
    rest_ = rest_.slice(rest_.text.size() - unicode::trimStart(rest_.text).size());
  }

  void take(std::size_t length, std::optional<Role> role) {
    if (role && length > 0) tokens_.push_back({*role, rest_.slice(0, length), closers_.size()});
    rest_ = rest_.slice(length);
  }

  Excerpt rest_;
  std::vector<Token> tokens_;
  /// Innermost last.
  std::string closers_;
};

void addComments(Excerpt gap, std::vector<Token>& tokens) {
  while (!gap.text.empty()) {
    const Excerpt line = takeRawLine(gap);
    if (const std::string_view comment = unicode::trim(line.text); !comment.empty())
      tokens.push_back({Role::Comment, line.narrowedTo(comment)});
  }
}

}  // namespace

bool Token::is(std::string_view spelling) const {
  return role != Role::Text && equalsIgnoringCase(at.text, spelling);
}

bool Token::isAnyOf(std::span<const std::string_view> spellings) const {
  return std::ranges::any_of(spellings, [this](std::string_view each) { return is(each); });
}

LineTokens tokensOf(const Line& line) {
  LineTokens cut = Tokenizer().cut(line);
  assignRoles(line.kind, cut.tokens);
  return cut;
}

std::vector<Token> tokensIn(Excerpt lines) {
  std::vector<Token> tokens;
  std::size_t done = 0;
  for (LineScanner scanner(lines); scanner.peek().kind != LineKind::EndOfFile;) {
    const Line line = scanner.take();
    addComments(lines.slice(done, line.content.offset - lines.offset - done), tokens);
    std::ranges::copy(tokensOf(line).tokens, std::back_inserter(tokens));
    done = line.content.range().end - lines.offset;
  }
  addComments(lines.slice(done), tokens);
  return tokens;
}

std::string_view leadingWordOf(std::string_view text) {
  std::string_view rest = text;
  while (!rest.empty() && isWordPart(unicode::first(rest).code))
    rest.remove_prefix(unicode::first(rest).size);
  return text.substr(0, text.size() - rest.size());
}

std::string_view trailingWordOf(std::string_view text) {
  std::string_view rest = text;
  while (!rest.empty() && isWordPart(unicode::last(rest).code))
    rest.remove_suffix(unicode::last(rest).size);
  return text.substr(rest.size());
}

}  // namespace ff::lsp
