#pragma once

#include <string>
#include <vector>

#include "runtime/system/Console.h"
#include "vm/Story.h"

namespace ff {

/// Text in several styles.
class StyledText {
 public:
  struct StyleRun {
    std::size_t end = 0;
    Style style = Style::Plain;
  };

  StyledText() = default;
  StyledText(Style style, std::string_view text) { add(style, text); }
  explicit StyledText(const RichText& rich);

  StyledText& add(Style style, std::string_view text);

  const std::string& text() const { return text_; }
  const std::vector<StyleRun>& runs() const { return runs_; }

 private:
  std::string text_;
  std::vector<StyleRun> runs_;
};

/// Standard output as a column of blocks, wrapped to its width and parted by blank lines.
class TerminalPage {
 public:
  TerminalPage() : paint_(stdout) {}

  /// What is printed next starts a new block.
  void endBlock() { needsGap_ = hasText_; }
  /// `lead` starts the first line, and the others are indented to match it.
  void print(const StyledText& styled, const StyledText& lead = {});
  /// A heading, with a rule across the page.
  void printRule(const StyledText& heading);

 private:
  std::string painted(const StyledText& styled, std::string_view part) const;

  Painter paint_;
  bool hasText_ = false;
  bool needsGap_ = false;
};

}  // namespace ff
