#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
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

/// Words that a host may draw instead.
struct Figure {
  enum class Kind : std::uint8_t { Gauge, Face, Tiles, Arrow };

  Kind kind = Kind::Gauge;
  /// A gauge's value, and otherwise what `styleOf` in Figures.h names.
  std::int32_t first = 0;
  /// The value at which a gauge is full. For an arrow, 1 if the arrow key picks its choice.
  std::int32_t second = 0;
  /// Bytes of the text.
  std::size_t begin = 0;
  std::size_t end = 0;
};

constexpr std::string_view nameOf(Figure::Kind kind) {
  if (kind == Figure::Kind::Gauge) return "gauge";
  if (kind == Figure::Kind::Face) return "face";
  return kind == Figure::Kind::Tiles ? "tiles" : "arrow";
}

/// Plain text, with its emphasis and its figures kept beside it.
class RichText {
 public:
  /// Bytes of the text. Spans are in order and do not overlap.
  struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
    Emphasis emphasis = Emphasis::None;
  };

  std::string_view text() const { return isBuilt_ ? built_ : quoted_; }
  /// If so, it has no spans and no figures.
  bool isQuotation() const { return !isBuilt_; }
  const std::vector<Span>& spans() const { return spans_; }
  /// In order, and they do not overlap.
  const std::vector<Figure>& figures() const { return figures_; }

  void append(std::string_view more, Emphasis emphasis);

  /// It follows an `append`, and covers what has been appended since its `begin`.
  void endFigure(Figure figure) {
    figure.end = text().size();
    figures_.push_back(figure);
  }

  /// Appends words that outlive this text and its copies. Most paragraphs and labels are one plain
  /// piece of the book, and are then never copied.
  void quote(std::string_view words, Emphasis emphasis) {
    if (isBuilt_ || !quoted_.empty() || emphasis != Emphasis::None) return append(words, emphasis);
    quoted_ = words;
  }

  /// Takes out the spaces that are stray because nothing was inserted at these positions, which
  /// are in order.
  void closeGaps(std::span<const std::size_t> gaps);

  /// Leaves `other` empty, but with its memory.
  void takeFrom(RichText& other) {
    if (other.isBuilt_) return takeBuilt(other);
    clear();
    // Copied whole, a view that has just been stored in halves stalls the processor.
    quoted_ = {other.quoted_.data(), other.quoted_.size()};
    other.quoted_ = {};
  }

  void clear() {
    quoted_ = {};
    if (!isBuilt_) return;
    isBuilt_ = false;
    spans_.clear();
    figures_.clear();
  }

 private:
  void takeBuilt(RichText& other);

  bool isBuilt_ = false;
  std::string_view quoted_;
  std::string built_;
  std::vector<Span> spans_;
  std::vector<Figure> figures_;
};

}  // namespace ff
