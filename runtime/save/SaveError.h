#pragma once

#include <cstdint>
#include <string_view>

namespace ff {

inline constexpr std::size_t kMaxSaveBytes = std::size_t{128} << 20;

enum class SaveError : std::uint8_t { NotASave, Damaged, TooLarge, TooNew, OtherBook, NothingFits };

/// Completes a sentence that starts with the file's name.
constexpr std::string_view explain(SaveError error) {
  switch (error) {
    case SaveError::NotASave: return "is not a saved game";
    case SaveError::Damaged: return "is damaged or cut short";
    case SaveError::TooLarge: return "is larger than the 128 MiB that a saved game can be";
    case SaveError::TooNew: return "was saved by a newer release of Turnto than this one";
    case SaveError::OtherBook: return "was saved from another book";
    case SaveError::NothingFits: break;
  }
  return "cannot be resumed, since the book no longer leads to any question";
}

}  // namespace ff
