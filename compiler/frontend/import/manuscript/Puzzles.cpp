#include "compiler/frontend/import/manuscript/Puzzles.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_map>

namespace ff::manuscript {
namespace {

/// The sections, by their indices, and their links.
class LinkGraph {
 public:
  explicit LinkGraph(Manuscript& book)
      : next_(book.sections.size()), previous_(next_.size()), isReached_(next_.size()) {
    for (std::size_t index = 0; index < next_.size(); ++index)
      indices_.emplace(book.sections[index].name.text, index);
    for (std::size_t index = 0; index < next_.size(); ++index) {
      for (const Block& block : book.sections[index].blocks) addLinks(index, block, book);
    }
    reach(book.start);
    for (const StandingRule& rule : book.rules) reach(rule.target);
    for (const Block& block : book.introduction) {
      for (const Link& link : block.links) reach(link.target);
    }
  }

  bool isReached(std::size_t section) const { return isReached_[section]; }
  const std::vector<std::size_t>& leadingTo(std::size_t section) const {
    return previous_[section];
  }

  void reach(const std::string& name) {
    const auto first = indices_.find(name);
    if (first == indices_.end()) return;
    for (std::vector pending = {first->second}; !pending.empty();) {
      const std::size_t section = pending.back();
      pending.pop_back();
      if (isReached_[section]) continue;
      isReached_[section] = true;
      pending.insert(pending.end(), next_[section].begin(), next_[section].end());
    }
  }

 private:
  void add(std::size_t from, std::size_t to) {
    next_[from].push_back(to);
    if (from != to) previous_[to].push_back(from);
  }

  void addLinks(std::size_t section, const Block& block, Manuscript& book) {
    for (const Link& link : block.links) {
      if (const auto to = indices_.find(link.target); to != indices_.end())
        add(section, to->second);
    }
    if (block.paragraph.kind != Paragraph::Kind::Arrival || !book.sections[section].isNumbered())
      return;
    for (const Token& token : tokenize(block.paragraph.text)) {
      const auto from =
          token.isNumber() ? indices_.find(std::to_string(token.value)) : indices_.end();
      if (from == indices_.end()) continue;
      book.sections[from->second].answers.push_back(book.sections[section].name.text);
      add(from->second, section);
    }
  }

  std::unordered_map<std::string, std::size_t> indices_;
  std::vector<std::vector<std::size_t>> next_;
  std::vector<std::vector<std::size_t>> previous_;
  std::vector<bool> isReached_;
};

/// For a section that is known to set a puzzle, in words that were not recognised: its last
/// sentence without a link.
void markPuzzle(Section& section) {
  for (Block& block : section.blocks | std::views::reverse) {
    for (Sentence& sentence : block.reading.sentences | std::views::reverse) {
      const auto link = std::ranges::partition_point(
          block.links, [&](const Link& each) { return each.span.end <= sentence.span.begin; });
      sentence.asksForNumber = link == block.links.end() || !link->span.overlaps(sentence.span);
      if (sentence.asksForNumber) return;
    }
  }
}

std::string describePuzzles(std::span<const std::string> names) {
  constexpr std::size_t kMostNamed = 5;
  if (names.size() == 1) return "section " + names.front();
  const std::size_t count = std::min(names.size(), kMostNamed);
  return fmt::format("section {} or {}", fmt::join(names.first(count - 1), ", "),
                     names.size() > count ? "another" : names.back());
}

/// Reaches all the numbered sections that are left, and gives those that it had to start from.
std::set<std::size_t> takeUnreached(const Manuscript& book, LinkGraph& graph,
                                    std::string_view puzzles, Diagnostics& diagnostics) {
  std::set<std::size_t> answers;
  // What an answer leads to needs no other explanation. A loop that nothing enters comes second.
  for (const bool mustBeOrphan : {true, false}) {
    for (std::size_t index = 0; index < book.sections.size(); ++index) {
      const Section& section = book.sections[index];
      if (graph.isReached(index) || !section.isNumbered() ||
          (mustBeOrphan && !graph.leadingTo(index).empty()))
        continue;
      graph.reach(section.name.text);
      answers.insert(index);
      diagnostics.report(Code::UnreachableSection, section.name.range,
                         "nothing leads from the start to `{}`, but it may be the answer where {} "
                         "asks the reader to work out a number; if it is not, add a way there",
                         section.name.text, puzzles);
    }
  }
  return answers;
}

}  // namespace

void findAnswers(Manuscript& book, Diagnostics& diagnostics) {
  LinkGraph graph(book);
  const std::size_t count = book.sections.size();
  std::vector<std::string> puzzles;
  std::set<std::size_t> answers;
  bool hasOpenPuzzle = false;
  for (std::size_t index = 0; index < count; ++index) {
    Section& section = book.sections[index];
    if (!section.answers.empty() && section.puzzle() == nullptr) markPuzzle(section);
    if (section.puzzle() == nullptr || !section.answers.empty() || section.returnsToMark) continue;
    hasOpenPuzzle = true;
    if (graph.isReached(index)) puzzles.push_back(section.name.text);
    if (section.puzzle()->leadsBack)
      answers.insert(graph.leadingTo(index).begin(), graph.leadingTo(index).end());
  }
  if (!hasOpenPuzzle) return;

  if (!puzzles.empty())
    answers.merge(takeUnreached(book, graph, describePuzzles(puzzles), diagnostics));
  for (std::size_t index = 0; index < count; ++index) {
    if (book.sections[index].isNumbered() && (answers.empty() || answers.contains(index)))
      book.answers.push_back(book.sections[index].name.text);
  }
}

}  // namespace ff::manuscript
