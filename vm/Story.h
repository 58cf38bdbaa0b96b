#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What a game tells its reader. The enums' numbers are operands in released files.
namespace ff {

enum class Outcome : std::uint8_t { Win, Lose, End };

/// `Both` is the bitwise or of the two before it.
enum class Emphasis : std::uint8_t { None, Italic, Bold, Both };

/// A `Picture` is a paragraph that describes one.
enum class Layout : std::uint8_t { Prose, Verse, SceneBreak, Picture };

constexpr std::string_view nameOf(Outcome outcome) {
  if (outcome == Outcome::End) return "end";
  return outcome == Outcome::Win ? "win" : "lose";
}

constexpr std::string_view nameOf(Layout layout) {
  if (layout == Layout::Prose) return "prose";
  if (layout == Layout::Picture) return "picture";
  return layout == Layout::Verse ? "verse" : "break";
}

constexpr std::string_view nameOf(Emphasis emphasis) {
  if (emphasis == Emphasis::None) return "none";
  if (emphasis == Emphasis::Both) return "bold-italic";
  return emphasis == Emphasis::Bold ? "bold" : "italic";
}

/// Plain text, with its emphasis kept beside it.
struct RichText {
  /// Bytes of `text`. Spans are in order and do not overlap.
  struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
    Emphasis emphasis = Emphasis::None;
  };

  std::string text;
  std::vector<Span> spans;

  void append(std::string_view more, Emphasis emphasis) {
    const std::size_t begin = text.size();
    text += more;
    if (emphasis == Emphasis::None || more.empty()) return;
    if (!spans.empty() && spans.back().end == begin && spans.back().emphasis == emphasis) {
      spans.back().end = text.size();
    } else {
      spans.push_back({begin, text.size(), emphasis});
    }
  }

  void clear() {
    text.clear();
    spans.clear();
  }
};

}  // namespace ff
