#pragma once

#include <unistd.h>

#include <string_view>
#include <utility>

namespace ff {

/// Owns a file descriptor, or the -1 of a failed call.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (isOpen()) close(number_);
  }

  int number() const { return number_; }
  bool isOpen() const { return number_ >= 0; }

  /// False, with `errno` set, unless every byte is written.
  bool writeAll(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t count = write(number_, bytes.data(), bytes.size());
      if (count < 0) return false;
      bytes.remove_prefix(count);
    }
    return true;
  }

 private:
  int number_;
};

}  // namespace ff
