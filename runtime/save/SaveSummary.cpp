#include "runtime/save/SaveSummary.h"

#include "runtime/save/SaveFile.h"

namespace ff {

std::variant<SaveSummary, SaveError> summarizeSave(const Book& book, std::string_view text) {
  const auto read = save::readSave(text, book);
  if (const auto* error = std::get_if<SaveError>(&read)) return *error;
  const save::Json& saved = **std::get_if<save::JsonDocument>(&read);
  return SaveSummary{save::movesOf(saved), std::string(save::textOf(save::field(saved, "place"))),
                     std::string(save::textOf(save::field(saved, "outcome")))};
}

}  // namespace ff
