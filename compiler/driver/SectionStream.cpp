#include "compiler/driver/SectionStream.h"

#include "compiler/frontend/syntax/BookReader.h"

namespace ff {
namespace {

/// Enough to be worth a thread, and with their trees few enough for a core's own cache.
constexpr std::size_t kSectionsInBatch = 128;
/// Parsing takes longer than checking, and one reader would stand idle between its batches.
constexpr std::size_t kThreadedReaders = 2;

}  // namespace

SectionStream::SectionStream(std::span<ast::Section> sections, std::vector<Excerpt> unread,
                             ThreadStarter startThread, Diagnostics& diagnostics)
    : sections_(sections),
      unread_(std::move(unread)),
      startThread_(std::move(startThread)),
      diagnostics_(diagnostics),
      readers_(startThread_ ? kThreadedReaders : 1) {
  for (Reader& reader : readers_) startNextBatch(reader);
}

const ast::Block& SectionStream::bodyOf(std::size_t index) {
  if (index == current_.end()) {
    Reader& reader = readers_[index / kSectionsInBatch % readers_.size()];
    reader.isDone.get();
    std::swap(current_, reader.batch);
    startNextBatch(reader);
    for (Diagnostic& each : current_.diagnostics.all()) diagnostics_.add(std::move(each));
  }
  return current_.bodies[index - current_.first];
}

void SectionStream::startNextBatch(Reader& reader) {
  const std::size_t first = sectionsStarted_;
  const std::size_t end = sectionsStarted_ = std::min(first + kSectionsInBatch, sections_.size());
  if (first == end) return;
  reader.isDone = runInBackground(startThread_, [this, &reader, first, end] {
    reader.batch = {first};
    for (std::size_t index = first; index < end; ++index)
      reader.batch.bodies.push_back(read(index, reader));
  });
}

ast::Block SectionStream::read(std::size_t index, Reader& reader) {
  if (index >= unread_.size() || unread_[index].text.empty())
    return std::move(sections_[index].body);
  std::optional<ast::Block> body =
      readSectionBody(unread_[index], reader.parser, reader.batch.diagnostics);
  if (!body || sections_[index].isNameGuessed) throw DamagedSection();
  return std::move(*body);
}

}  // namespace ff
