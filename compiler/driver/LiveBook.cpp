#include "compiler/driver/LiveBook.h"

#include "compiler/driver/live/IncrementalCompiler.h"

namespace ff {

class LiveBook::State {
 public:
  State(const std::filesystem::path& path, const CompileOptions& options)
      : book(std::in_place_type<live::IncrementalCompiler>, options) {
    if (!std::get<live::IncrementalCompiler>(book).load(path))
      book.emplace<Compilation>(path, options);
  }

  std::variant<live::IncrementalCompiler, Compilation> book;
};

LiveBook::LiveBook(std::filesystem::path path, CompileOptions options)
    : path_(std::move(path)), options_(std::move(options)) {
  reload();
}

LiveBook::LiveBook(LiveBook&& other) noexcept = default;
LiveBook& LiveBook::operator=(LiveBook&& other) noexcept = default;
LiveBook::~LiveBook() = default;

void LiveBook::fileChanged(const std::filesystem::path& file) {
  auto* incremental = std::get_if<live::IncrementalCompiler>(&state_->book);
  if (incremental == nullptr || !incremental->update(file)) reload();
}

void LiveBook::reload() { state_ = std::make_unique<State>(path_, options_); }

const Sources& LiveBook::sources() const {
  return std::visit([](const auto& book) -> auto& { return book.sources(); }, state_->book);
}

const Diagnostics& LiveBook::diagnostics() const {
  return std::visit([](const auto& book) -> auto& { return book.diagnostics(); }, state_->book);
}

}  // namespace ff
