#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace ff::test {

/// Writes and edits books at random. Each of its lines means something to a distant section: it
/// gives an item, uses a name, stores a section or never comes back.
class RandomEditor {
 public:
  explicit RandomEditor(std::uint32_t seed) : random_(seed) {}

  /// Most such books have warnings but no errors, since an error silences many lints.
  std::string book();
  /// Changes one line, or a few bytes, mostly in a section.
  std::string edited(const std::string& text);

  std::size_t below(std::size_t count) { return random_() % count; }

 private:
  template <typename Options>
  std::string anyOf(const Options& options) {
    return std::string(options[below(std::size(options))]);
  }

  /// With a section's name for each `$`.
  std::string filled(std::string form);
  std::string changed(const std::string& line);

  std::mt19937 random_;
  std::vector<std::string> names_;
};

}  // namespace ff::test
