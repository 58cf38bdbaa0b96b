#include "compiler/driver/LiveBook.h"

namespace ff {

class LiveBook::State : public Compilation {
 public:
  using Compilation::Compilation;
};

LiveBook::LiveBook(std::filesystem::path path, CompileOptions options)
    : path_(std::move(path)), options_(std::move(options)) {
  reload();
}

LiveBook::LiveBook(LiveBook&& other) noexcept = default;
LiveBook& LiveBook::operator=(LiveBook&& other) noexcept = default;
LiveBook::~LiveBook() = default;

void LiveBook::fileChanged(const std::filesystem::path& /*file*/) { reload(); }

void LiveBook::reload() { state_ = std::make_unique<State>(path_, options_); }

const Sources& LiveBook::sources() const { return state_->sources(); }

const Diagnostics& LiveBook::diagnostics() const { return state_->diagnostics(); }

}  // namespace ff
