#pragma once

#include <stdexcept>

#include "compiler/frontend/syntax/Tokens.h"
#include "compiler/tools/lsp/workspace/BookIndex.h"

namespace ff::lsp {

/// A request cannot be met. The message is for the writer.
class Refusal : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Refusal(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// The file that a request is about.
struct Query {
  const Workspace& workspace;
  DocumentPtr document;
  std::filesystem::path mainFile;
};

/// What the names in one stretch of a file mean. Its offsets are the file's.
class NameContext {
 public:
  struct Meaning {
    SourceRange range;
    const Definition* definition = nullptr;
    /// The checker did not get as far as this name, because of an error.
    bool isGuess = false;
  };

  /// Reads the sections that touch `range`, in the query's own text of the file.
  NameContext(const Query& query, SourceRange range);

  const BookIndex& index() const { return *index_; }
  /// For the index.
  std::uint32_t inBook(std::uint32_t offset) const { return start_ + offset; }

  std::optional<Meaning> meaningAt(std::uint32_t offset) const;
  /// Its guesses leave locals out, which makes it quick enough for every token of a file.
  std::optional<Meaning> meaningOf(const Token& token) const;
  /// Innermost first. They are found by indentation, so a line with an error has them too.
  std::vector<const Definition*> localsInSight(std::uint32_t offset) const;

 private:
  std::optional<Meaning> checkedMeaningAt(std::uint32_t offset) const;
  const Definition* guess(const Token& token) const;

  DocumentPtr document_;
  std::unique_ptr<BookIndex> index_;
  std::uint32_t start_ = 0;
  /// The members and fields of all types, by name.
  std::unordered_map<std::string_view, const Definition*> parts_;
};

}  // namespace ff::lsp
