#pragma once

#include <set>

#include "compiler/driver/Compilation.h"

namespace ff::map {

struct Vertex {
  enum class Kind : std::uint8_t {
    Section,
    Trigger,    ///< A `when`, an action or a `setup` that can jump.
    Variable,   ///< A global that holds sections, through which computed jumps go.
    Procedure,  ///< One that leads to too many places for each caller to have a line to each.
  };

  Kind kind = Kind::Section;
  std::string name;
  std::string title;
  /// The name of the file that it stands in.
  std::string file;
  /// The ways in which the book's own lines can finish the game here.
  std::set<Outcome> endings;
  bool isStart = false;
  bool hasFight = false;
  bool isUnreachable = false;
  bool isDeadEnd = false;
  /// Under `--draft`, it stands in for a section that a jump names.
  bool isUnwritten = false;
};

/// All the jumps from one vertex to another.
struct Link {
  /// Positions in `StoryMap::vertices`.
  std::size_t from = 0;
  std::size_t to = 0;
  /// Each of them is worked out in play.
  bool isComputed = false;
  /// The texts of the first few choices that lead to them.
  std::vector<std::string> choices;
};

/// Where a book's jumps lead, whatever their conditions.
struct StoryMap {
  std::string title;
  /// The sections come first, in the order of `model::Book::sections`.
  std::vector<Vertex> vertices;
  std::vector<Link> links;
};

/// A book with errors gives the map of what could be read.
StoryMap mapOf(const Compilation& compilation);

}  // namespace ff::map
