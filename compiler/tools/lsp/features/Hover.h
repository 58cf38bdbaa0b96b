#pragma once

#include "compiler/tools/lsp/features/Query.h"

namespace ff::lsp {

struct Hover {
  SourceRange range;
  /// To show as it stands, in the language that is named.
  std::string listing;
  std::string_view language;
  /// Sentences of our own, in which only names are the writer's. They are valid Markdown.
  std::string note;

  std::string asMarkdown() const;
  std::string asPlainText() const;
};

std::optional<Hover> hoverAt(const Query& query, std::uint32_t offset);

}  // namespace ff::lsp
