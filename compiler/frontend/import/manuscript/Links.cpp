#include "compiler/frontend/import/manuscript/Links.h"

#include <algorithm>
#include <map>

#include <ranges>
#include <set>

#include "compiler/frontend/import/manuscript/Hyperlinks.h"
#include "compiler/frontend/import/manuscript/Introduction.h"
#include "compiler/frontend/import/manuscript/Lists.h"
#include "compiler/frontend/import/manuscript/Markers.h"

namespace ff::manuscript {
namespace {

bool isOnlyBracketedNumbers(std::string_view text) {
  return (text.starts_with('(') || text.starts_with('[')) &&
         text.find_first_not_of("()[]0123456789,; ") == std::string_view::npos;
}

class LinkFinder {
 public:
  LinkFinder(Manuscript& book, Diagnostics& diagnostics)
      : book_(book), hyperlinks_(book, diagnostics) {
    for (const Section& section : book.sections) {
      names_.insert(section.name.text);
      highest_ = std::max(highest_, section.number.value_or(0));
    }
  }

  void find() {
    for (Section& section : book_.sections) {
      for (Block& block : section.blocks) hyperlinks_.resolve(block);
    }
    dropFigures();
    dropBackReferences();
    weighLists(book_.sections);
    learnLeads();
    for (Section& section : book_.sections) {
      for (Block& block : section.blocks)
        acceptWhere(block, [&](const Mention& mention) { return isSure(mention); });
    }
    for (Section& section : book_.sections) acceptPointers(section);
    followIntroduction(book_, reached_);
    for (Section& section : book_.sections) acceptUnsure(section);
  }

 private:
  bool exists(const Mention& mention) const { return names_.contains(mention.target()); }

  bool leadsElsewhere(const Mention& mention, const Section& section) const {
    return exists(mention) && mention.target() != section.name.text;
  }

  /// `2d` and `3.5` are no links, unless there are such sections or a phrase leaves no doubt. Nor
  /// is the number of a rule, as in "see section 3.5".
  void dropFigures() {
    std::unordered_set<std::string> rules;
    for (const Block& block : book_.introduction) {
      if (const std::optional<Marker> marker = markerOf(block, 0))
        rules.insert(sectionName(marker->number, marker->suffix));
    }
    const bool hasSuffixes = std::ranges::any_of(
        book_.sections, [](const Section& section) { return !section.suffix.empty(); });
    const auto isFigure = [&](const Mention& mention) {
      return !mention.suffix.empty() && !exists(mention) &&
             (mention.cue != Mention::Cue::Phrase || rules.contains(mention.target()) ||
              (mention.suffix.front() == '.' && !hasSuffixes));
    };
    for (Section& section : book_.sections) {
      for (Block& block : section.blocks) std::erase_if(block.reading.mentions, isFigure);
    }
  }

  /// Some books list, in brackets on a line of its own, the sections that lead to each one.
  void dropBackReferences() {
    std::set<std::pair<std::string, std::string>> phrases;
    for (const Section& section : book_.sections) {
      for (const Block& block : section.blocks) {
        for (const Mention& mention : block.reading.mentions) {
          if (mention.cue == Mention::Cue::Phrase)
            phrases.emplace(section.name.text, mention.target());
        }
      }
    }
    for (Section& section : book_.sections) {
      for (Block& block : section.blocks) {
        if (!isOnlyBracketedNumbers(block.paragraph.text)) continue;
        std::erase_if(block.reading.mentions, [&](const Mention& mention) {
          return phrases.contains({mention.target(), section.name.text});
        });
      }
    }
  }

  /// "Go on to the next page" in the midst of a section is only about the paper.
  void acceptPointers(Section& section) {
    const std::string next = &section != &book_.sections.back() ? (&section + 1)->name.text : "";
    const auto last =
        std::ranges::find_if(section.blocks | std::views::reverse,
                             [](const Block& block) { return block.paragraph.isText(); });
    for (Block& block : section.blocks) {
      for (const Sentence& sentence : block.reading.sentences) {
        if (!sentence.pointer) continue;
        const bool isToNext = sentence.pointer->target == Pointer::Target::Next;
        if (!isToNext || sentence.isConditional || &block == &*last)
          addLink(block, {sentence.pointer->span, isToNext ? next : book_.epilogue});
      }
    }
  }

  void addLink(Block& block, Link link) {
    const auto after = std::ranges::partition_point(
        block.links, [&](const Link& each) { return each.span.end <= link.span.begin; });
    if (link.target.empty() || (after != block.links.end() && after->span.overlaps(link.span)))
      return;
    reached_.insert(link.target);
    block.links.insert(after, std::move(link));
  }

  bool isSure(const Mention& mention) const {
    if (mention.cue == Mention::Cue::Phrase ||
        (mention.cue == Mention::Cue::Likely && exists(mention)))
      return true;
    // A number that is far from any section's is a year or a code, and no mistyped link.
    const std::uint32_t limit = std::max<std::uint32_t>(999, 2 * highest_);
    return mention.cue == Mention::Cue::Likely && mention.number > 0 && mention.number <= limit;
  }

  void forEachMention(const auto& visit) {
    for (Section& section : book_.sections) {
      for (Block& block : section.blocks) std::ranges::for_each(block.reading.mentions, visit);
    }
  }

  /// Finds the author's own way to write a link, in any language: a word or mark that again and
  /// again stands before the numbers of sections which nothing else leads to.
  void learnLeads() {
    constexpr std::size_t kLeastTargets = 3;
    std::map<std::string, std::set<std::string>> sureLeads;
    std::map<std::string, std::set<std::string>> targets;
    forEachMention([&](const Mention& mention) {
      if (mention.cue <= Mention::Cue::Likely) sureLeads[mention.target()].insert(mention.lead);
      if (!mention.lead.empty()) targets[mention.lead].insert(mention.target());
    });
    std::set<std::string> hyperlinked;
    for (const Section& section : book_.sections) {
      for (const Block& block : section.blocks) {
        for (const Link& link : block.links) hyperlinked.insert(link.target);
      }
    }
    std::erase_if(targets, [&](const auto& entry) {
      std::size_t existing = 0;
      std::size_t onlyOwn = 0;
      for (const std::string& name : entry.second) {
        const std::set<std::string>& leads = sureLeads[name];
        if (!names_.contains(name)) continue;
        ++existing;
        if (leads.size() == leads.count(entry.first) && !hyperlinked.contains(name)) ++onlyOwn;
      }
      return existing < kLeastTargets || existing * 4 < entry.second.size() * 3 ||
             onlyOwn * 2 < existing;
    });
    // Where the word leads plain link phrases, its other uses are no links.
    forEachMention([&](const Mention& mention) {
      if (mention.cue == Mention::Cue::Phrase) targets.erase(mention.lead);
    });
    forEachMention([&](Mention& mention) {
      if (mention.cue != Mention::Cue::Doubtful && targets.contains(mention.lead))
        mention.cue = std::min(mention.cue, Mention::Cue::Likely);
    });
  }

  /// Makes links of the mentions that pass a test and are no part of a link yet.
  void acceptWhere(Block& block, const auto& test) {
    const std::size_t earlier = block.links.size();
    std::size_t next = 0;
    for (const Mention& mention : block.reading.mentions) {
      while (next < earlier && block.links[next].span.end <= mention.span.begin) ++next;
      const bool isLinked = next < earlier && block.links[next].span.overlaps(mention.span);
      if (!isLinked && test(mention)) block.links.push_back({mention.span, mention.target()});
    }
    std::ranges::sort(block.links, {}, [](const Link& link) { return link.span.begin; });
    for (const Link& link : block.links) reached_.insert(link.target);
  }

  /// A loose mention is a link if nothing else leads to its section, or if it is the last thing in
  /// a section that has no other way on.
  void acceptUnsure(Section& section) {
    const auto isOrphan = [&](const Mention& mention) {
      return mention.cue <= Mention::Cue::Doubtful && leadsElsewhere(mention, section) &&
             !reached_.contains(mention.target());
    };
    for (const std::span<Block> list : listsIn(section.blocks)) {
      const auto closesWithOrphan = [&](Block& block) {
        return closingMentionOf(block) != nullptr && isOrphan(*closingMentionOf(block));
      };
      if (std::ranges::none_of(list, closesWithOrphan)) continue;
      for (Block& block : list) acceptWhere(block, std::mem_fn(&Mention::closesLine));
    }
    for (Block& block : section.blocks) acceptWhere(block, isOrphan);

    if (!section.hasWayOn() && !section.blocks.empty()) {
      Block& last = section.blocks.back();
      acceptWhere(last, [&](const Mention& mention) {
        return isLoose(mention, section) &&
               mention.span.begin >= last.reading.sentences.back().span.begin;
      });
    }
    acceptAmongChoices(section);
    acceptAlike(section);
  }

  /// Once the choices have begun, a loose mention is one more, unless the story goes on after it.
  void acceptAmongChoices(Section& section) {
    if (section.blocks.empty()) return;
    Block& last = section.blocks.back();
    const bool followsLink = section.blocks.size() > 1 && !(&last - 1)->links.empty();
    if (!followsLink && last.links.empty()) return;
    const std::size_t start = followsLink ? 0 : last.links.front().span.end;
    acceptWhere(last, [&](const Mention& mention) {
      return mention.span.begin >= start && !mention.isTerse && isLoose(mention, section);
    });
  }

  bool isLoose(const Mention& mention, const Section& section) const {
    return mention.cue == Mention::Cue::Loose && leadsElsewhere(mention, section);
  }

  /// In "Yes – 4. No – 3." both are links, if either is.
  void acceptAlike(Section& section) {
    std::set<std::string> leads;
    for (const Block& block : section.blocks) {
      for (const Mention& mention : block.reading.mentions) {
        const bool isLink = std::ranges::binary_search(
            block.links, mention.span.begin, {}, [](const Link& link) { return link.span.begin; });
        if (isLink && mention.cue != Mention::Cue::Phrase) leads.insert(mention.lead);
      }
    }
    for (Block& block : section.blocks) {
      acceptWhere(block, [&](const Mention& mention) {
        return isLoose(mention, section) && leads.contains(mention.lead);
      });
    }
  }

  Manuscript& book_;
  HyperlinkResolver hyperlinks_;
  std::unordered_set<std::string> names_;
  std::uint32_t highest_ = 0;
  /// The names that links lead to, so far.
  std::unordered_set<std::string> reached_;
};

}  // namespace

void findLinks(Manuscript& book, Diagnostics& diagnostics) { LinkFinder(book, diagnostics).find(); }

}  // namespace ff::manuscript
