#pragma once

#include <optional>

#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/syntax/Lines.h"

namespace ff {

/// The lines of one block: those indented under its opening line, or else all up to the next
/// heading. It reports indentation that could be read in two ways.
class BlockLines {
 public:
  /// The top level of a file or a section.
  BlockLines(LineScanner& scanner, Diagnostics& diagnostics)
      : scanner_(scanner), diagnostics_(diagnostics) {}

  /// The body of `opener`, which was the last line taken. One that is too deep is reported and
  /// skipped.
  BlockLines bodyOf(const Line& opener) const;

  bool hasMore() const;
  const Line& peek() const { return scanner_.peek(); }
  Line take();

  bool isTopLevel() const { return depth_ == 0; }
  bool wasSkipped() const { return wasSkipped_; }

 private:
  void checkAlignment(const Line& line);
  void reportOnce(const Line& line, std::string_view problem);

  LineScanner& scanner_;
  Diagnostics& diagnostics_;
  std::size_t depth_ = 0;
  Indent opener_;
  /// That of the lines that are not story, which must all agree.
  std::optional<Indent> level_;
  /// Story may stand anywhere from here inwards.
  std::size_t shallowest_ = std::string::npos;
  std::optional<std::string> lastReported_;
  bool wasSkipped_ = false;
};

}  // namespace ff
