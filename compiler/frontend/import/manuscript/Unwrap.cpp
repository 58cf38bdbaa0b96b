#include "compiler/frontend/import/manuscript/Unwrap.h"

#include <algorithm>

#include "compiler/frontend/import/manuscript/Phrases.h"
#include "runtime/support/Unicode.h"

namespace ff::manuscript {
namespace {

/// Nobody wraps text at fewer columns, or at more.
constexpr int kNarrowestMargin = 36;
constexpr int kWidestMargin = 140;

/// Where one line ends and the next begins.
class Seam {
 public:
  Seam(const Paragraph& upper, const Paragraph& lower)
      : isNewLine_(lower.gap == Paragraph::Gap::NewLine),
        mayJoin_(lower.gap != Paragraph::Gap::BlankLine && lower.kind == Paragraph::Kind::Prose &&
                 (upper.kind == Paragraph::Kind::Prose || upper.kind == Paragraph::Kind::Bullet) &&
                 (isNewLine_ || !lower.isInTable)) {
    constexpr std::size_t kEnough = 64;
    if (!mayJoin_) return;
    const std::string_view above = upper.text;
    tail_ = tokenize(above.substr(above.size() - std::min(above.size(), kEnough)));
    head_ = tokenize(std::string_view(lower.text).substr(0, kEnough));
    const bool isLong = above.size() > 4 * kWidestMargin;
    width_ = isLong ? kWidestMargin + 1 : unicode::width(above);
    nextWordWidth_ = unicode::width(lower.textOf({0, std::min(lower.text.find(' '), kEnough)}));
  }

  int width() const { return width_; }

  /// Whether a sentence plainly runs on from the one line into the other.
  bool isInSentence() const {
    if (!mayJoin_) return false;
    const TokenView head = head_;
    const TokenView tail = tail_;
    // A number alone under "Now read on" is a heading.
    const bool mayBeHeading =
        head[1].isEdge() && (!isNewLine_ || last(0).languagesAs(Role::To, Role::Section) == 0);
    if (head[0].mayNameSection() && last(0).isWord() && !mayBeHeading &&
        languagesOfPhraseBefore(tail, tail.size()) != 0)
      return true;
    if (width_ < kNarrowestMargin || startsAfresh()) return false;
    const bool isOpen = last(0).isWord() || last(0).isMark(U",;");
    if (head[0].letters == Token::Case::Lower)
      return isOpen || (isNewLine_ && last(0).mayNameSection());
    return isOpen && isNewLine_ && width_ <= kWidestMargin &&
           last(0).letters != Token::Case::Upper && width_ >= 3 * kNarrowestMargin / 2;
  }

  /// Whether the lower line's first word would not have fitted in the upper.
  bool isAtMargin(int margin) const {
    if (!mayJoin_ || !isNewLine_ || margin == 0 || width_ > kWidestMargin || startsAfresh())
      return false;
    const bool endsInNumber =
        last(0).mayNameSection() || (last(1).mayNameSection() && !last(0).isWord());
    return !endsInNumber && width_ + 1 + nextWordWidth_ > margin - margin / 10;
  }

 private:
  const Token& last(std::ptrdiff_t back) const {
    return TokenView(tail_)[std::ssize(tail_) - 1 - back];
  }

  /// Whether the upper line is a whole choice, or the lower may be a choice or a heading.
  bool startsAfresh() const {
    const TokenView head = head_;
    if (last(0).mayNameSection() && last(1).isMark(U":-\t…→")) return true;
    if (head[0].mayNameSection() && last(0).letters == Token::Case::Lower) return head[1].isEdge();
    return lengthOfListMarker(head) > 0 || head[0].mayNameSection() ||
           (head[1].mayNameSection() && head[0].letters != Token::Case::Lower) ||
           head[0].isMark(U"=#§");
  }

  bool isNewLine_;
  bool mayJoin_;
  std::vector<Token> tail_;
  std::vector<Token> head_;
  int width_ = 0;
  int nextWordWidth_ = 0;
};

/// The width to which the text was wrapped, or 0 if it was not.
int marginOf(std::span<const Paragraph> lines) {
  std::vector<int> widths;
  for (std::size_t index = 1; index < lines.size(); ++index) {
    if (lines[index].gap != Paragraph::Gap::NewLine) continue;
    const Seam seam(lines[index - 1], lines[index]);
    if (seam.isInSentence() && seam.width() <= kWidestMargin) widths.push_back(seam.width());
  }
  if (widths.empty()) return 0;
  std::ranges::sort(widths);
  return std::max(widths[widths.size() * 9 / 10], kNarrowestMargin);
}

}  // namespace

std::vector<Paragraph> unwrap(std::vector<Paragraph> lines) {
  const int margin = marginOf(lines);
  std::vector<bool> continues(lines.size());
  for (std::size_t index = 1; index < lines.size(); ++index) {
    const Seam seam(lines[index - 1], lines[index]);
    continues[index] = seam.isInSentence() || seam.isAtMargin(margin);
  }

  std::vector<Paragraph> paragraphs;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (continues[index]) {
      const bool isUnspaced = unicode::isUnspaced(unicode::first(lines[index].text).code);
      paragraphs.back().join(isUnspaced ? "" : " ", lines[index]);
    } else {
      paragraphs.push_back(std::move(lines[index]));
    }
  }
  return paragraphs;
}

}  // namespace ff::manuscript
