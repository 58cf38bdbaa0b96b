#include "compiler/frontend/import/manuscript/Lists.h"

#include <algorithm>
#include <functional>
#include <ranges>

namespace ff::manuscript {
namespace {

bool hasPhrase(const Block& block) {
  return !block.links.empty() ||
         std::ranges::count(block.reading.mentions, Mention::Cue::Phrase, &Mention::cue) > 0;
}

bool givesScores(std::span<const Block> list) {
  return std::ranges::any_of(list, [](const Block& block) { return block.reading.givesScores; });
}

/// Whether a list is as terse as an inventory, and stands before the section's real choices or, if
/// it has scores, before more of the story.
bool mayBeInventory(std::span<Block> list, const Block* endOfLinks, const Block& lastBlock) {
  const Block* next = &list.back() + 1;
  const auto isTerse = [](Block& block) {
    return block.reading.givesScores || closingMentionOf(block)->isTerse;
  };
  const bool isFollowed = next < endOfLinks || (givesScores(list) && next <= &lastBlock &&
                                                next->paragraph.kind == Paragraph::Kind::Prose);
  return isFollowed && !(next->reading.isListItem && hasPhrase(*next)) &&
         std::ranges::all_of(list, isTerse);
}

const Block* endOfLinksIn(Section& section) {
  const auto hasLink = [](Block& block) {
    return hasPhrase(block) || closingMentionOf(block) != nullptr;
  };
  return std::to_address(
      std::ranges::find_if(section.blocks | std::views::reverse, hasLink).base());
}

/// `closesChoices` is whether the book has choices that close with their numbers.
void weighList(std::span<Block> list, bool isInventory, bool closesChoices) {
  const bool hasScores = givesScores(list);
  for (Block& block : list) {
    Mention* mention = closingMentionOf(block);
    if (mention == nullptr) continue;
    if (isInventory && (hasScores || !closesChoices)) {
      mention->cue = hasScores ? Mention::Cue::Bare : Mention::Cue::Doubtful;
      mention->lead.clear();
    } else if (hasScores && mention->isTerse && block.reading.isListItem) {
      mention->cue = Mention::Cue::Doubtful;
    } else if (list.size() > 1) {
      mention->cue = Mention::Cue::Likely;
    }
  }
}

/// In a list of goods, "Ropes: 2" and "Sword (1)" are no links.
void dropListedGoods(std::span<Block> blocks) {
  const auto isItem = [](const Block& block) { return block.reading.isListItem; };
  const auto speaksOfGoods = [](const Block& block) { return block.reading.speaksOfGoods; };
  for (auto first = blocks.begin(); first != blocks.end();) {
    const auto end = std::find_if_not(first + 1, blocks.end(), isItem);
    const bool isHeadedAsGoods = speaksOfGoods(*first) && first->paragraph.text.ends_with(':');
    const auto items = isItem(*first) ? first : first + 1;
    if (isHeadedAsGoods || std::any_of(items, end, speaksOfGoods)) {
      for (Block& item : std::span(items, end))
        std::erase_if(item.reading.mentions, std::mem_fn(&Mention::isTerse));
    }
    first = end;
  }
}

}  // namespace

Mention* closingMentionOf(Block& block) {
  std::vector<Mention>& mentions = block.reading.mentions;
  return !mentions.empty() && mentions.back().closesLine ? &mentions.back() : nullptr;
}

std::vector<std::span<Block>> listsIn(std::span<Block> blocks) {
  const auto isInList = [](Block& block) {
    return closingMentionOf(block) != nullptr || block.reading.givesScores;
  };
  std::vector<std::span<Block>> lists;
  for (auto first = blocks.begin(); first != blocks.end();) {
    const auto end = std::find_if_not(first, blocks.end(), [&](Block& block) {
      return isInList(block) && block.reading.isListItem == first->reading.isListItem;
    });
    if (end != first) lists.emplace_back(first, end);
    first = end != first ? end : end + 1;
  }
  return lists;
}

void weighLists(std::span<Section> sections) {
  std::vector<std::pair<std::span<Block>, bool>> lists;
  bool closesChoices = false;
  for (Section& section : sections) {
    dropListedGoods(section.blocks);
    const Block* endOfLinks = endOfLinksIn(section);
    for (const std::span<Block> list : listsIn(section.blocks)) {
      const bool isInventory = mayBeInventory(list, endOfLinks, section.blocks.back());
      closesChoices |= !isInventory && !list.back().reading.givesScores;
      lists.emplace_back(list, isInventory);
    }
  }
  for (const auto& [list, isInventory] : lists) weighList(list, isInventory, closesChoices);
}

}  // namespace ff::manuscript
