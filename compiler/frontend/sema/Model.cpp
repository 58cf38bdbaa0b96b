#include "compiler/frontend/sema/Model.h"

namespace ff::model {
namespace {

std::size_t hashOf(std::string_view text) { return std::hash<std::string_view>{}(text); }

}  // namespace

StringSlice Book::addString(std::string_view string) {
  const StringSlice slice{static_cast<std::uint32_t>(strings.size()),
                          static_cast<std::uint32_t>(string.size())};
  strings += string;
  return slice;
}

std::optional<Word> Book::findText(std::string_view text) const {
  if (text.empty()) return 0;
  for (auto [entry, end] = handlesByHash_.equal_range(hashOf(text)); entry != end; ++entry) {
    if (this->text(entry->second) == text) return entry->second;
  }
  return std::nullopt;
}

Word Book::handleOf(std::string_view text) {
  if (const std::optional<Word> handle = findText(text)) return *handle;
  const std::size_t hash = hashOf(text);
  texts.push_back(addString(text));
  return handlesByHash_.emplace(hash, texts.size() - 1)->second;
}

VariableId Book::add(Variable variable) {
  variables.push_back(std::move(variable));
  return variables.size() - 1;
}

RoutineId Book::add(Routine routine) {
  routines.push_back(std::move(routine));
  return routines.size() - 1;
}

}  // namespace ff::model
