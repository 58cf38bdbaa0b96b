#include "compiler/frontend/import/manuscript/Sections.h"

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include "compiler/frontend/import/LegalNames.h"
#include "compiler/frontend/import/manuscript/Headings.h"
#include "runtime/support/Unicode.h"

namespace ff::manuscript {
namespace {

bool mayHoldLink(const Block& block) {
  const auto isLikely = [](const Mention& mention) {
    return mention.cue <= Mention::Cue::Likely || mention.closesLine;
  };
  const auto hasPointer = [](const Sentence& sentence) { return sentence.pointer.has_value(); };
  return block.paragraph.isText() && (!block.paragraph.hyperlinks.empty() ||
                                      std::ranges::any_of(block.reading.sentences, hasPointer) ||
                                      std::ranges::any_of(block.reading.mentions, isLikely));
}

class Divider {
 public:
  Divider(std::vector<Block> blocks, Manuscript& book)
      : blocks_(std::move(blocks)), headings_(findHeadings(blocks_)), book_(book) {
    std::map<int, std::size_t> levels;
    for (const Marker& heading : headings_) ++levels[blocks_[heading.block].paragraph.level];
    if (!levels.empty())
      level_ = std::ranges::max_element(levels, {}, [](auto each) { return each.second; })->first;
    for (const Block& block : blocks_) {
      if (!block.paragraph.isText() || headings_.empty() || &block < &blocks_[headings_[0].block])
        continue;
      for (const Hyperlink& link : block.paragraph.hyperlinks) linkedAnchors_.insert(link.anchor);
      isEpilogueLinked_ |= std::ranges::any_of(block.reading.sentences, [](const Sentence& each) {
        return each.pointer && each.pointer->target == Pointer::Target::Epilogue;
      });
    }
  }

  void divide() {
    auto heading = headings_.begin();
    for (std::size_t index = 0; index < blocks_.size(); ++index) {
      Block& block = blocks_[index];
      if (heading != headings_.end() && heading->block == index) {
        beginNumbered(block.paragraph, *heading++);
      } else if (book_.sections.empty()) {
        book_.introduction.push_back(std::move(block));
      } else if (isEpilogue(block.paragraph)) {
        beginNamed(block.paragraph);
        book_.epilogue = book_.sections.back().name.text;
      } else if (isNamedSection(block.paragraph)) {
        beginNamed(block.paragraph);
      } else {
        addToSection(std::move(block));
      }
    }
    if (!book_.sections.empty()) book_.afterword = takeOuterText(/*isLast=*/true);
  }

 private:
  void begin(Section section) {
    if (!book_.sections.empty()) section.blocks = takeOuterText(/*isLast=*/false);
    book_.sections.push_back(std::move(section));
  }

  void beginNumbered(const Paragraph& paragraph, const Marker& marker) {
    begin({.name = {sectionName(marker.number, marker.suffix), paragraph.rangeOf(marker.digits)},
           .number = marker.number,
           .suffix = marker.suffix,
           .anchors = paragraph.anchors});
    if (marker.isRestTitle) {
      book_.sections.back().title = unicode::printable(paragraph.textOf(marker.rest));
    } else if (marker.rest.size() > 0) {
      Paragraph text = paragraph.slice(marker.rest);
      text.kind = Paragraph::Kind::Prose;
      Reading reading = readParagraph(text, book_.spoken.all);
      book_.sections.back().blocks.push_back({std::move(text), std::move(reading)});
    }
  }

  /// A heading like those of the sections, which has no number but is linked to.
  bool isNamedSection(const Paragraph& paragraph) const {
    return paragraph.kind == Paragraph::Kind::Heading && paragraph.level == level_ &&
           std::ranges::any_of(paragraph.anchors, [&](const std::string& anchor) {
             return linkedAnchors_.contains(anchor);
           });
  }

  bool isEpilogue(const Paragraph& paragraph) const {
    if (!isEpilogueLinked_ || !book_.epilogue.empty() || !paragraph.isText()) return false;
    const std::vector<Token> tokens = tokenize(paragraph.text);
    const auto word = std::ranges::find_if(tokens, &Token::isWord);
    return word != tokens.end() && word->languagesAs(Role::Epilogue) != 0 &&
           (paragraph.kind == Paragraph::Kind::Heading ||
            std::ranges::count_if(tokens, &Token::isWord) == 1);
  }

  void beginNamed(const Paragraph& paragraph) {
    begin({.name = {names_.make(paragraph.text, "section"), paragraph.rangeOf(paragraph.whole())},
           .title = unicode::printable(paragraph.text),
           .anchors = paragraph.anchors});
  }

  void addToSection(Block block) {
    Section& section = book_.sections.back();
    const Paragraph& paragraph = block.paragraph;
    if (section.blocks.empty()) {
      section.anchors.insert(section.anchors.end(), paragraph.anchors.begin(),
                             paragraph.anchors.end());
      const bool isTitle = paragraph.kind == Paragraph::Kind::Heading && section.title.empty() &&
                           !mayHoldLink(block) && !saysStoryEnds(paragraph.text, book_.spoken.all);
      if (isTitle) {
        section.title = unicode::printable(paragraph.text);
        return;
      }
    }
    section.blocks.push_back(std::move(block));
  }

  /// Takes from the end of the latest section what is no part of it: the heading of the book's next
  /// part, or an appendix.
  std::vector<Block> takeOuterText(bool isLast) {
    std::vector<Block>& blocks = book_.sections.back().blocks;
    const auto lastLink = std::ranges::find_if(blocks.rbegin(), blocks.rend(), mayHoldLink).base();
    bool followsText = false;
    for (auto block = blocks.begin(); block != blocks.end(); ++block) {
      const Paragraph& paragraph = block->paragraph;
      const bool isHeading = paragraph.kind == Paragraph::Kind::Heading;
      if (!std::exchange(followsText, followsText || !isHeading) || !isHeading ||
          (level_ > 0 && paragraph.level > level_) ||
          saysStoryEnds(paragraph.text, book_.spoken.all))
        continue;
      const bool followsLinks = block >= lastLink && lastLink != blocks.begin();
      const bool outranks = paragraph.level < level_ && (isLast || block >= lastLink);
      if (!followsLinks && !outranks && block + 1 != blocks.end()) continue;
      std::vector<Block> outer(std::make_move_iterator(block),
                               std::make_move_iterator(blocks.end()));
      blocks.erase(block, blocks.end());
      return outer;
    }
    return {};
  }

  std::vector<Block> blocks_;
  std::vector<Marker> headings_;
  Manuscript& book_;
  /// That of most sections' headings, or 0 if they are plain paragraphs.
  int level_ = 0;
  std::unordered_set<std::string> linkedAnchors_;
  bool isEpilogueLinked_ = false;
  LegalNames names_;
};

}  // namespace

void divideIntoSections(std::vector<Block> blocks, Manuscript& book) {
  Divider(std::move(blocks), book).divide();
}

}  // namespace ff::manuscript
