#pragma once

#include <span>

#include "compiler/driver/Threads.h"
#include "compiler/frontend/syntax/LineParser.h"

namespace ff {

/// A syntax error changes how the whole book is checked, so it must be known beforehand.
struct DamagedSection {};

/// Parses the bodies of a book's sections a little ahead of the checker, and frees each batch once
/// it is checked. So a large book's syntax tree is never in memory, and its few pages stay in the
/// cache.
class SectionStream {
 public:
  /// `unread` is as `loadHeadings` gives it, or empty. The bodies that `sections` have are taken
  /// from them.
  SectionStream(std::span<ast::Section> sections, std::vector<Excerpt> unread,
                ThreadStarter startThread, Diagnostics& diagnostics);

  /// For each section in turn. The body lasts until the next call. Throws DamagedSection.
  const ast::Block& bodyOf(std::size_t index);

 private:
  struct Batch {
    std::size_t first = 0;
    std::vector<ast::Block> bodies;
    Diagnostics diagnostics;

    std::size_t end() const { return first + bodies.size(); }
  };

  struct Reader {
    LineParser parser;
    Batch batch;
    /// It is last, so that its thread ends before the rest goes.
    std::future<void> isDone;
  };

  void startNextBatch(Reader& reader);
  ast::Block read(std::size_t index, Reader& reader);

  std::span<ast::Section> sections_;
  std::vector<Excerpt> unread_;
  ThreadStarter startThread_;
  Diagnostics& diagnostics_;
  Batch current_;
  std::size_t sectionsStarted_ = 0;
  /// They take the batches in turn.
  std::vector<Reader> readers_;
};

}  // namespace ff
