#pragma once

#include "compiler/frontend/import/manuscript/Mentions.h"

// A manuscript as a gamebook: its sections, and where they lead.
namespace ff::manuscript {

struct Link {
  /// The words or the number that make it.
  Span span;
  /// The name of a section, which may not exist.
  std::string target;
};

/// A paragraph, and what it says.
struct Block {
  Paragraph paragraph;
  Reading reading;
  /// In order, and never overlapping.
  std::vector<Link> links;
};

struct Section {
  ast::Name name;
  /// A heading that is only words, as Magebook allows, has none.
  std::optional<std::uint32_t> number;
  /// As in `12a`.
  std::string suffix;
  std::string title;
  /// Those by which a hyperlink leads here.
  std::vector<std::string> anchors;
  std::vector<Block> blocks;

  /// The text says that the story is over, though it may offer a way on as well.
  bool saysEnd = false;
  /// Its last sentence sends the reader back to where a standing rule took them from.
  bool returnsToMark = false;
  /// The sections that an `Arrival` gives as the answers to this one's puzzle.
  std::vector<std::string> answers;

  /// Whether a number alone names it, so that it can be the answer to a puzzle.
  bool isNumbered() const { return number && suffix.empty(); }
  bool hasLinks() const;
  /// The first sentence that asks the reader to work out a number. Null if none does.
  const Sentence* puzzle() const;
  bool hasWayOn() const { return hasLinks() || puzzle() != nullptr; }
};

/// A link in the introduction that holds throughout: "If your STAMINA reaches 0, turn to 400."
struct StandingRule {
  Paragraph sentence;
  std::string target;
};

struct Manuscript {
  std::string title;
  std::string author;
  /// A BCP 47 tag, or empty.
  std::string language;
  Spoken spoken;

  /// Its only links are those that say where to begin.
  std::vector<Block> introduction;
  std::vector<StandingRule> rules;
  std::vector<Section> sections;
  /// Appendices and the like, after the last section.
  std::vector<Block> afterword;

  /// The name of the section at which the reader begins.
  std::string start;
  /// That of the one which links call the epilogue, or empty.
  std::string epilogue;
  /// The names of the sections that may be the answer to a puzzle whose own are not known.
  std::vector<std::string> answers;
};

}  // namespace ff::manuscript
