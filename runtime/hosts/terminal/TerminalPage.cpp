#include "runtime/hosts/terminal/TerminalPage.h"

#include <algorithm>
#include <utility>

#include "runtime/hosts/terminal/Wrap.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

/// The length of a rule when the width of the output is unknown.
constexpr int kPlainRuleWidth = 60;
/// A lead can be a book's own label, of any length.
constexpr int kMaxIndent = 44;

Style styleOf(Emphasis emphasis) {
  if (emphasis == Emphasis::Both) return Style::BoldItalic;
  return emphasis == Emphasis::Bold ? Style::Bold : Style::Italic;
}

}  // namespace

StyledText::StyledText(const RichText& rich) : text_(rich.text()) {
  for (const RichText::Span& span : rich.spans()) {
    runs_.push_back({span.begin, Style::Plain});
    runs_.push_back({span.end, styleOf(span.emphasis)});
  }
  runs_.push_back({text_.size(), Style::Plain});
}

StyledText& StyledText::add(Style style, std::string_view text) {
  text_ += text;
  runs_.push_back({text_.size(), style});
  return *this;
}

void TerminalPage::print(const StyledText& styled, const StyledText& lead) {
  const int indent = std::min(unicode::width(lead.text()), kMaxIndent);
  const int width = widthOf(stdout);
  std::string output = std::exchange(needsGap_, false) ? "\n" : "";
  std::string margin = painted(lead, lead.text());
  for (const std::string_view line :
       wrap(styled.text(), width == 0 ? 0 : std::max(width - indent, 1))) {
    output += std::exchange(margin, std::string(indent, ' ')) + painted(styled, line) + '\n';
  }
  ff::print(stdout, output);
  hasText_ = true;
}

void TerminalPage::printRule(const StyledText& heading) {
  const StyledText lead(Style::Dim, "── ");
  const int width = widthOf(stdout) == 0 ? kPlainRuleWidth : widthOf(stdout);
  std::string rule = " ";
  for (int column = unicode::width(lead.text() + heading.text() + rule); column < width; ++column) {
    rule += "─";
  }
  endBlock();
  print(StyledText(heading).add(Style::Dim, rule), lead);
  endBlock();
}

/// `part` is a view of the styled text.
std::string TerminalPage::painted(const StyledText& styled, std::string_view part) const {
  std::string result;
  auto at = static_cast<std::size_t>(part.data() - styled.text().data());
  for (auto run = std::ranges::upper_bound(styled.runs(), at, {}, &StyledText::StyleRun::end);
       !part.empty(); ++run) {
    const std::string_view piece = part.substr(0, run->end - at);
    result += paint_(run->style, piece);
    part.remove_prefix(piece.size());
    at += piece.size();
  }
  return result;
}

}  // namespace ff
