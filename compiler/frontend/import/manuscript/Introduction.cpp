#include "compiler/frontend/import/manuscript/Introduction.h"

#include <algorithm>
#include <ranges>

namespace ff::manuscript {
namespace {

/// A standing rule is shown under every menu.
constexpr std::size_t kMaxRuleBytes = 1'000;

/// A link phrase in the introduction, to a section that exists.
struct Direction {
  Block* block = nullptr;
  const Sentence* sentence = nullptr;
  Link link;
  bool isHyperlink = false;

  bool isRule() const { return sentence->isConditional && sentence->looksLikeRule; }
  bool isOneOfSeveral() const { return sentence->isConditional || block->reading.isListItem; }
};

std::vector<Direction> directionsIn(Block& block, const std::unordered_set<std::string>& names) {
  std::vector<Direction> directions;
  const std::vector<Hyperlink>& hyperlinks = block.paragraph.hyperlinks;
  auto sentence = block.reading.sentences.begin();
  for (const Mention& mention : block.reading.mentions) {
    while (sentence->span.end < mention.span.end) ++sentence;
    const auto hyperlink = std::ranges::partition_point(
        hyperlinks, [&](const Hyperlink& each) { return each.span.end <= mention.span.begin; });
    const bool isHyperlink =
        hyperlink != hyperlinks.end() && hyperlink->span.overlaps(mention.span);
    const std::string target = mention.target();
    const bool endsSentence = mention.span.end + 2 >= sentence->span.end;
    if (mention.cue == Mention::Cue::Phrase && names.contains(target) &&
        (isHyperlink || (!sentence->isExample && (endsSentence || mention.number <= 1))))
      directions.push_back({&block, &*sentence, {mention.span, target}, isHyperlink});
  }
  return directions;
}

/// A heading or a line of an adventure sheet has no sentence.
bool hasSentence(const Block& block) {
  const std::vector<Token> tokens = tokenize(block.paragraph.text);
  return block.paragraph.isText() && std::ranges::any_of(tokens, [](const Token& token) {
           return token.isMark(kSentenceEnds);
         });
}

/// Those with which the introduction ends, from the last.
std::vector<Direction> closingDirections(Manuscript& book,
                                         const std::unordered_set<std::string>& names) {
  std::vector<Direction> closing;
  for (Block& block : book.introduction | std::views::reverse) {
    const std::vector<Direction> directions = directionsIn(block, names);
    if (directions.empty() && hasSentence(block)) break;
    for (const Direction& direction : directions | std::views::reverse) {
      if (direction.isRule() && direction.link.target != book.start) continue;
      closing.push_back(direction);
      const bool isOnlyWay = closing.size() == 1 && !direction.isOneOfSeveral() &&
                             (direction.isHyperlink || direction.link.target == book.start);
      if (isOnlyWay) return closing;
    }
  }
  return closing;
}

void findStart(Manuscript& book, const std::unordered_set<std::string>& names,
               std::unordered_set<std::string>& reached) {
  const Section& first = book.sections.front();
  book.start = first.number != 0U && names.contains("1") ? "1" : first.name.text;
  const std::vector<Direction> closing = closingDirections(book, names);
  const bool namesStart = std::ranges::any_of(
      closing, [&](const Direction& each) { return each.link.target == book.start; });
  // If nothing else leads to the first section, the book must begin there.
  const bool startsElsewhere = !namesStart && !closing.empty() && reached.contains(book.start) &&
                               (closing.size() > 1 || !closing.front().isOneOfSeveral());
  if (startsElsewhere) book.start = closing.back().link.target;
  reached.insert(book.start);
  if (!namesStart && !startsElsewhere) return;
  for (const Direction& direction : closing | std::views::reverse) {
    direction.block->links.push_back(direction.link);
    reached.insert(direction.link.target);
  }
}

/// A section that a standing rule leads to may send the reader back to where they were.
void findReturns(Manuscript& book) {
  std::unordered_set<std::string_view> targets;
  for (const StandingRule& rule : book.rules) targets.insert(rule.target);
  for (Section& section : book.sections) {
    if (section.blocks.empty() || section.blocks.back().reading.sentences.empty()) continue;
    Block& block = section.blocks.back();
    Sentence& last = block.reading.sentences.back();
    const bool hasLink = !block.links.empty() && block.links.back().span.overlaps(last.span);
    const bool hasOtherPuzzle = section.puzzle() != nullptr && section.puzzle() != &last;
    section.returnsToMark =
        last.leadsBack && !hasLink && !hasOtherPuzzle &&
        (last.asksForNumber ? targets.contains(section.name.text) : last.speaksOfMark);
    last.asksForNumber |= section.returnsToMark;
  }
}

}  // namespace

void followIntroduction(Manuscript& book, std::unordered_set<std::string>& reached) {
  std::unordered_set<std::string> names;
  for (const Section& section : book.sections) names.insert(section.name.text);
  findStart(book, names, reached);
  for (Block& block : book.introduction) {
    for (const Direction& direction : directionsIn(block, names)) {
      const auto& [owner, sentence, link, isHyperlink] = direction;
      const bool isRule =
          (isHyperlink || direction.isRule()) && sentence->span.size() <= kMaxRuleBytes;
      if (isRule && reached.insert(link.target).second)
        book.rules.push_back({block.paragraph.slice(sentence->span), link.target});
    }
  }
  if (!book.rules.empty()) findReturns(book);
}

}  // namespace ff::manuscript
