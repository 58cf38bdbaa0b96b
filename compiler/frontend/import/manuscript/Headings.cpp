#include "compiler/frontend/import/manuscript/Headings.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <unordered_set>

namespace ff::manuscript {
namespace {

using Markers = std::vector<Marker>;
using Numbers = std::unordered_set<std::uint32_t>;

bool isProminent(const Marker& marker) { return marker.form >= Marker::Form::Adorned; }

/// The end of the markers that count on by ones from the one at `first`.
std::size_t endOfCount(const Markers& markers, std::size_t first) {
  std::size_t end = first + 1;
  while (end < markers.size() && markers[end].number == markers[end - 1].number + 1) ++end;
  return end;
}

/// Removes the numbered lists that stand inside sections whose own numbers look the same.
void dropInnerLists(Markers& markers) {
  Markers kept;
  for (std::size_t index = 0; index < markers.size();) {
    if (markers[index].number != 1 || kept.empty() || kept.back().number == 0) {
      kept.push_back(markers[index++]);
      continue;
    }
    // A list that counts past the section's own number may have run on into the next sections. It
    // has not if those numbers come again.
    const std::size_t end = endOfCount(markers, index);
    const std::uint32_t current = kept.back().number;
    const bool comeAgain = end < markers.size() && markers[end].number == current + 1;
    index = comeAgain ? end : std::min(end, index + current);
  }
  markers = std::move(kept);
}

class HeadingFinder {
 public:
  explicit HeadingFinder(std::span<const Block> blocks) : blocks_(blocks) {
    for (std::size_t index = 0; index < blocks.size(); ++index) {
      if (std::optional<Marker> marker = markerOf(blocks[index], index))
        (marker->suffix.empty() ? markers_ : suffixed_).push_back(std::move(*marker));
    }
    countLinks(Mention::Cue::Likely);
    if (linked_.size() < 2) countLinks(Mention::Cue::Bare);
    for (const Marker& marker : markers_) ++uses_[{marker.look, marker.number}];
    for (const Marker& marker : markers_) {
      if (isLabelled(marker)) labelled_.insert(marker.block);
      if (linked_.contains(marker.number)) highestLinked_ = std::max(highestLinked_, marker.number);
    }
  }

  Markers find() {
    const std::u32string look = commonLook();
    Markers common;
    Markers others;
    for (const Marker& marker : markers_)
      (marker.look == look && !labelled_.contains(marker.block) ? common : others)
          .push_back(marker);
    dropOpeningLists(common);
    if (!common.empty() && common.front().form == Marker::Form::Leading) dropInnerLists(common);
    dropClosingList(common);
    acceptAllButStrays(common);

    std::ranges::stable_sort(others, std::greater(), [&](const Marker& marker) {
      return std::pair(!labelled_.contains(marker.block), marker.form);
    });
    const auto fill = [&](const Marker& marker) {
      if (!accepted_.contains(marker.block) && fillsGap(marker)) accept(marker);
    };
    std::ranges::for_each(others, fill);
    // One that was accepted late may vouch for the one before it.
    std::ranges::sort(others, std::greater(), &Marker::block);
    std::ranges::for_each(others, fill);
    acceptSuffixed(look);
    Markers headings;
    for (auto& [block, marker] : accepted_) headings.push_back(std::move(marker));
    return headings;
  }

 private:
  /// Notes the numbers that are mentioned with at least that cue, and where.
  void countLinks(Mention::Cue weakest) {
    linked_.clear();
    linksBefore_.assign(1, 0);
    auto marker = markers_.begin();
    for (std::size_t index = 0; index < blocks_.size(); ++index) {
      const bool hasMarker = marker != markers_.end() && marker->block == index;
      const Span own = hasMarker ? (marker++)->digits : Span{};
      linksBefore_.push_back(linksBefore_.back() + countLinksIn(blocks_[index], own, weakest));
    }
  }

  std::size_t countLinksIn(const Block& block, Span own, Mention::Cue weakest) {
    if (!block.paragraph.isText()) return 0;
    // Rules often end by sending the reader to 1.
    std::size_t count = 0;
    for (const Mention& mention : block.reading.mentions) {
      if (mention.span.overlaps(own) || (mention.cue > weakest && !mention.closesLine)) continue;
      const bool mayBeYear = mention.number >= kFirstYear && mention.number > 2 * markers_.size();
      if (mention.suffix.empty() && (mention.cue == Mention::Cue::Phrase || !mayBeYear))
        linked_.insert(mention.number);
      if (mention.number != 1 || !mention.suffix.empty()) ++count;
    }
    for (const Hyperlink& link : block.paragraph.hyperlinks) {
      const std::optional<std::uint32_t> number = lastNumberIn(block.paragraph.textOf(link.span));
      const std::optional<std::uint32_t> target = number ? number : lastNumberIn(link.anchor);
      if (target) linked_.insert(*target);
      if (target != 1U) ++count;
    }
    return count + std::ranges::count_if(block.reading.sentences, [](const Sentence& sentence) {
             return sentence.asksForNumber || sentence.pointer.has_value();
           });
  }

  bool hasLinks(const Markers& markers, std::size_t index) const {
    const std::size_t end = index + 1 < markers.size() ? markers[index + 1].block : blocks_.size();
    return linksBefore_[end] > linksBefore_[markers[index].block];
  }

  std::size_t countWithLinks(const Markers& markers, std::size_t first, std::size_t end) const {
    return std::ranges::count_if(std::views::iota(first, end),
                                 [&](std::size_t index) { return hasLinks(markers, index); });
  }

  /// Whether it stands alone under "SKILL", "TROLL" or "The dial reads:", or under such a number.
  bool isLabelled(const Marker& marker) const {
    if (marker.block == 0 || isProminent(marker) || marker.rest.size() > 0) return false;
    if (labelled_.contains(marker.block - 1)) return true;
    const Paragraph& paragraph = blocks_[marker.block - 1].paragraph;
    const std::vector<Token> above = tokenize(paragraph.text);
    if (!paragraph.isText() || above.empty()) return false;
    const bool isName = above.size() <= 3 && above.back().isWord() &&
                        (above.back().letters == Token::Case::Upper || isRepeated(marker)) &&
                        !saysStoryEnds(paragraph.text, kAnyLanguage);
    return isName || above.back().isMark(U":") ||
           (above.size() <= 3 && above.back().languagesAs(Role::Score, Role::Goods) != 0);
  }

  /// A look that lists have too must explain more links than all the others together.
  std::u32string commonLook() const {
    struct Tally {
      Marker::Form form{};
      Numbers linked;
      std::size_t count = 0;
    };
    std::map<std::u32string, Tally> tallies;
    Numbers linkedAlone;
    for (const Marker& marker : markers_) {
      if (labelled_.contains(marker.block)) continue;
      Tally& tally = tallies[marker.look];
      tally.form = marker.form;
      ++tally.count;
      if (!linked_.contains(marker.number)) continue;
      tally.linked.insert(marker.number);
      if (marker.form != Marker::Form::Leading) linkedAlone.insert(marker.number);
    }
    const auto best = std::ranges::max_element(tallies, {}, [&](const auto& entry) {
      const Tally& tally = entry.second;
      const bool isOutdone =
          tally.form == Marker::Form::Leading && tally.linked.size() <= linkedAlone.size();
      return std::tuple(!isOutdone, tally.linked.size(), tally.count > 1, tally.form, tally.count);
    });
    return best != tallies.end() ? best->first : U"";
  }

  /// Removes the rules, the contents and the title page, where their numbers look like sections'.
  void dropOpeningLists(Markers& markers) const {
    std::size_t first = 0;
    for (std::size_t next = 1; next < markers.size(); ++next) {
      if (markers[next].number > 1) continue;
      if (!isOpeningList(markers, first, next)) break;
      first = next;
    }
    markers.erase(markers.begin(), markers.begin() + first);
  }

  /// `next` is where the numbering starts again.
  bool isOpeningList(const Markers& markers, std::size_t first, std::size_t next) const {
    const Marker& head = markers[first];
    const std::size_t count = next - first;
    if (head.number == 0 && markers[next].number == 1 && leadsToOne(markers, first)) return false;
    // The sections may be in any order, and the next `1.` may be the first of section 1's choices.
    if (head.number > 1 && linked_.contains(head.number) && !isRepeated(head)) return false;
    if (count == 1 && head.form == Marker::Form::Leading) return false;

    const bool isContents =
        markers[next].isRestTitle && count > 1 &&
        blocks_[head.block].paragraph.text.starts_with(blocks_[markers[next].block].paragraph.text);
    const bool isUnbroken = markers[next - 1].block - head.block == count - 1;
    const std::size_t withLinks = countWithLinks(markers, first, next);
    return isContents || withLinks * 4 < count || (isUnbroken && withLinks * 2 < count) ||
           (!hasLinks(markers, first) && withLinks * 2 <= count);
  }

  bool isRepeated(const Marker& marker) const { return uses_.at({marker.look, marker.number}) > 1; }

  bool leadsToOne(const Markers& markers, std::size_t index) const {
    const std::span body =
        blocks_.subspan(markers[index].block, markers[index + 1].block - markers[index].block);
    return std::ranges::any_of(body, [](const Block& block) {
      return !block.paragraph.hyperlinks.empty() ||
             std::ranges::count(block.reading.mentions, 1U, &Mention::number) > 0;
    });
  }

  /// Removes numbered appendices.
  void dropClosingList(Markers& markers) const {
    const auto one = std::ranges::find(markers | std::views::reverse, 1U, &Marker::number).base();
    const std::size_t first = one != markers.begin() ? one - markers.begin() - 1 : 0;
    const bool isList = first > 0 && markers.front().number <= 1 && markers[first - 1].number > 1 &&
                        first + 1 < markers.size() && endOfCount(markers, first) == markers.size();
    if (isList && countWithLinks(markers, first, markers.size()) == 0) markers.resize(first);
  }

  bool mayBeYear(const Marker& marker) const {
    constexpr std::uint32_t kFarBeyond = 100;
    return marker.number >= kFirstYear && marker.number > highestLinked_ + kFarBeyond &&
           marker.number > 2 * markers_.size();
  }

  /// Whether the paragraph above it speaks of a number.
  bool isAnnounced(const Marker& marker) const {
    return std::ranges::any_of(
        tokenize(blocks_[marker.block - 1].paragraph.text),
        [](const Token& token) { return token.languagesAs(Role::Result) != 0; });
  }

  /// A stray is a year, or a number in the story that would cut its section off from its links.
  void acceptAllButStrays(const Markers& markers) {
    for (std::size_t index = 0; index < markers.size(); ++index) {
      const Marker& marker = markers[index];
      const bool isLast = index + 1 == markers.size();
      const bool interrupts = index > 0 && !isLast && !hasLinks(markers, index - 1) &&
                              markers[index - 1].number + 1 == markers[index + 1].number &&
                              !isRepeated(marker) && !linked_.contains(marker.number) &&
                              isAnnounced(marker);
      const bool isStray = isProminent(marker)
                               ? mayBeYear(marker) && (!isLast || marker.number <= kLastYear)
                               : mayBeYear(marker) || interrupts;
      if (!isStray) accept(marker);
    }
  }

  std::unordered_set<std::string> linkedWithSuffix() const {
    std::unordered_set<std::string> names;
    for (const Block& block : blocks_) {
      for (const Mention& mention : block.reading.mentions) {
        if (!mention.suffix.empty() && (mention.cue <= Mention::Cue::Likely || mention.closesLine))
          names.insert(mention.target());
      }
    }
    return names;
  }

  /// `12a` begins a section if it is linked to, or looks as the others do. `12.1` needs the link,
  /// since rules are numbered so.
  void acceptSuffixed(const std::u32string& commonLook) {
    if (suffixed_.empty()) return;
    const std::unordered_set<std::string> linked = linkedWithSuffix();
    const auto isLinked = [&](const Marker& marker) {
      return linked.contains(sectionName(marker.number, marker.suffix));
    };
    // Some books number all their sections so: 1A, 1B, 2A.
    const auto linkedWithout = std::ranges::count_if(
        numbers_, [&](std::uint32_t number) { return linked_.contains(number); });
    const bool areMost = std::ranges::count_if(suffixed_, isLinked) > 4 * linkedWithout;
    const std::u32string& look =
        areMost ? std::ranges::find_if(suffixed_, isLinked)->look : commonLook;
    if (areMost) {
      std::erase_if(accepted_, [&](const auto& entry) { return entry.second.look != look; });
    }
    for (const Marker& marker : suffixed_) {
      const bool hasLetters = marker.suffix.front() != '.';
      const bool standsAlone = marker.form != Marker::Form::Leading;
      const bool isHeading = isLinked(marker)
                                 ? standsAlone || marker.look == look
                                 : marker.look == look && (areMost || (standsAlone && hasLetters));
      const bool isInStory = areMost || (hasLetters && !numbers_.contains(marker.number)) ||
                             (!accepted_.empty() && accepted_.begin()->first < marker.block);
      if (isHeading && isInStory) accepted_.emplace(marker.block, marker);
    }
  }

  void accept(const Marker& marker) {
    accepted_.emplace(marker.block, marker);
    numbers_.insert(marker.number);
  }

  /// Whether it counts on from, or up to, a marker of its own look whose number is taken.
  bool isInList(const Marker& marker) const {
    const auto at = std::ranges::lower_bound(markers_, marker.block, {}, &Marker::block);
    const auto isFellow = [&](const Marker& other, std::uint32_t number) {
      return other.look == marker.look && other.number == number &&
             !accepted_.contains(other.block) && numbers_.contains(number);
    };
    return (at != markers_.begin() && isFellow(*std::prev(at), marker.number - 1)) ||
           (std::next(at) != markers_.end() && isFellow(*std::next(at), marker.number + 1));
  }

  bool fillsGap(const Marker& marker) const {
    const auto after = accepted_.upper_bound(marker.block);
    const Marker* next = after != accepted_.end() ? &after->second : nullptr;
    const Marker* previous = after != accepted_.begin() ? &std::prev(after)->second : nullptr;
    const std::uint32_t number = marker.number;
    const bool isOnlyNumber = isProminent(marker) && !marker.hasWord && marker.rest.size() == 0;
    if (numbers_.contains(number)) {
      // A number that is used twice.
      return isOnlyNumber && previous != nullptr && previous->number == number;
    }
    if (mayBeYear(marker) || (marker.form != Marker::Form::Plain && isInList(marker))) return false;

    const bool follows = previous != nullptr && previous->number + 1 == number;
    const bool precedes = next != nullptr && next->number == number + 1;
    const bool isInOrder = (previous == nullptr || previous->number < number) &&
                           (next == nullptr || number < next->number);
    const bool isLinked = linked_.contains(number);
    if (previous == nullptr)
      return isInOrder && number > 0 && (precedes || (isLinked && marker.rest.size() == 0));
    if (marker.form == Marker::Form::Leading || labelled_.contains(marker.block))
      return isInOrder && (isLinked || (follows && precedes));
    return isLinked || isOnlyNumber || (isInOrder && (follows || precedes));
  }

  std::span<const Block> blocks_;
  Markers markers_;
  /// Those such as `12a`, which are not among `markers_`.
  Markers suffixed_;
  std::map<std::pair<std::u32string, std::uint32_t>, int> uses_;
  Numbers linked_;
  std::uint32_t highestLinked_ = 0;
  /// For each block and for the end, how many links stand before it.
  std::vector<std::size_t> linksBefore_;
  /// These two are by block.
  std::set<std::size_t> labelled_;
  std::map<std::size_t, Marker> accepted_;
  Numbers numbers_;
};

}  // namespace

std::vector<Marker> findHeadings(std::span<const Block> blocks) {
  return HeadingFinder(blocks).find();
}

}  // namespace ff::manuscript
