#include "compiler/driver/SectionStream.h"

#include "compiler/frontend/syntax/BookReader.h"

namespace ff {
namespace {

/// Enough to be worth a thread, and with their trees few enough for a core's own cache.
constexpr std::size_t kSectionsInBatch = 128;

}  // namespace

SectionStream::SectionStream(std::span<ast::Section> sections, std::vector<Excerpt> unread,
                             ThreadStarter startThread, Diagnostics& diagnostics)
    : sections_(sections),
      unread_(std::move(unread)),
      startThread_(std::move(startThread)),
      diagnostics_(diagnostics) {
  startNextBatch();
}

const ast::Block& SectionStream::bodyOf(std::size_t index) {
  if (index == current_.end()) {
    isNextRead_.get();
    std::swap(current_, next_);
    for (Diagnostic& each : current_.diagnostics.all()) diagnostics_.add(std::move(each));
    if (current_.end() < sections_.size()) startNextBatch();
  }
  return current_.bodies[index - current_.first];
}

void SectionStream::startNextBatch() {
  isNextRead_ = runInBackground(startThread_, [this, first = current_.end()] {
    next_ = {first};
    const std::size_t end = std::min(first + kSectionsInBatch, sections_.size());
    for (std::size_t index = first; index < end; ++index) next_.bodies.push_back(read(index));
  });
}

ast::Block SectionStream::read(std::size_t index) {
  if (index >= unread_.size() || unread_[index].text.empty())
    return std::move(sections_[index].body);
  std::optional<ast::Block> body = readSectionBody(unread_[index], parser_, next_.diagnostics);
  if (!body || sections_[index].isNameGuessed) throw DamagedSection();
  return std::move(*body);
}

}  // namespace ff
