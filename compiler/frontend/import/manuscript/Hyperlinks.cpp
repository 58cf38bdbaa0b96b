#include "compiler/frontend/import/manuscript/Hyperlinks.h"

#include <algorithm>

#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff::manuscript {
namespace {

/// The number in an anchor such as `18`, `s18` or `section-18`. Word's own are like `_Ref4061`.
std::optional<std::uint32_t> numberInAnchor(std::string_view anchor) {
  const std::size_t digits = anchor.find_first_of("0123456789");
  if (digits == std::string_view::npos || anchor.starts_with('_')) return std::nullopt;
  return parseInteger<Word>(anchor.substr(digits));
}

struct ShownNumber {
  /// That of the section which it stands for.
  std::string name;
  Span span;
};

/// The number that a reader of the printed page would turn to.
std::optional<ShownNumber> numberShownBy(const Hyperlink& link, const Block& block) {
  const std::vector<Mention>& mentions = block.reading.mentions;
  auto mention = std::ranges::partition_point(
      mentions, [&](const Mention& each) { return each.span.end <= link.span.begin; });
  for (; mention != mentions.end() && mention->span.overlaps(link.span); ++mention) {
    if (mention->cue == Mention::Cue::Phrase ||
        (mention->cue == Mention::Cue::Likely && !mention->isTerse))
      return ShownNumber{mention->target(), mention->span};
  }
  std::optional<ShownNumber> shown;
  for (const Token& token : tokenize(block.paragraph.textOf(link.span))) {
    if (token.mayNameSection()) {
      if (!shown) shown = {sectionName(token.value, token.suffix), link.span};
    } else if (token.isWord() && token.languagesAs(Role::Section, Role::Chapter) == 0) {
      return std::nullopt;
    }
  }
  return shown;
}

}  // namespace

HyperlinkResolver::HyperlinkResolver(const Manuscript& book, Diagnostics& diagnostics)
    : diagnostics_(diagnostics) {
  const auto addOthers = [&](std::span<const Block> blocks) {
    for (const Block& block : blocks)
      otherAnchors_.insert(block.paragraph.anchors.begin(), block.paragraph.anchors.end());
  };
  addOthers(book.introduction);
  addOthers(book.afterword);
  for (const Section& section : book.sections) {
    addOthers(section.blocks);
    for (const std::string& anchor : section.anchors) sections_.emplace(anchor, section.name.text);
  }
}

void HyperlinkResolver::resolve(Block& block) const {
  if (!block.paragraph.isText()) return;
  for (const Hyperlink& link : block.paragraph.hyperlinks) {
    const std::optional<ShownNumber> shown =
        link.showsPage ? std::nullopt : numberShownBy(link, block);
    const std::optional<std::string> target =
        targetOf(link, shown ? std::optional(shown->name) : std::nullopt);
    if (!target) continue;
    block.links.push_back({link.span, *target});
    if (!shown || *target == shown->name) continue;
    diagnostics_.report(Code::LinkMismatch, block.paragraph.rangeOf(shown->span),
                        "a link shows {} but leads to {}, so readers on paper and on a screen part "
                        "ways; correct the number or the link",
                        shown->name, *target);
  }
}

std::optional<std::string> HyperlinkResolver::targetOf(
    const Hyperlink& link, const std::optional<std::string>& shown) const {
  if (const auto section = sections_.find(link.anchor); section != sections_.end())
    return section->second;
  const bool isElsewhere = otherAnchors_.contains(link.anchor);
  const std::optional<std::uint32_t> named = numberInAnchor(link.anchor);
  // A bookmark may have slipped off its heading. Any link phrase around it still counts.
  if (isElsewhere && (!named || std::to_string(*named) != shown)) return std::nullopt;
  // Pandoc calls the headings 1, 2 and 3 `section`, `section-1` and `section-2`.
  const bool isPandocs =
      named && link.anchor.starts_with("section-") && shown == std::to_string(*named + 1);
  if (named && !isPandocs) return std::to_string(*named);
  if (shown) return shown;
  return "#" + unicode::printable(link.anchor);
}

}  // namespace ff::manuscript
