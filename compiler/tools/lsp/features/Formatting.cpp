#include "compiler/tools/lsp/features/Formatting.h"

#include "compiler/frontend/fightscript/ScriptReader.h"
#include "compiler/frontend/format/FormatBook.h"
#include "compiler/frontend/syntax/Lines.h"
#include "runtime/support/Unicode.h"

namespace ff::lsp {
namespace {

/// Takes the blank lines off the front of `text` and then one more, with their line ends.
Excerpt takeThroughWords(Excerpt& text) {
  const Excerpt start = text;
  for (bool isBlank = true; isBlank && !text.text.empty();)
    isBlank = unicode::trim(takeRawLine(text).text).empty();
  return start.slice(0, text.offset - start.offset);
}

}  // namespace

/// Formatting adds and removes only blank lines, so the others pair off. Leaving those alone that
/// are right keeps the cursor and the marks of an editor in their places.
std::optional<std::vector<Edit>> formatDocument(const Document& document) {
  const Excerpt whole = document.whole();
  Excerpt old = whole.slice(whole.text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  Diagnostics ignored;
  const std::optional<std::string> formatted =
      document.isScript() ? fight::formatScript(old, ignored) : formatBook(old, ignored);
  if (!formatted) return std::nullopt;

  const std::string tidy = document.withOwnLineEnds(*formatted);
  std::vector<Edit> edits;
  for (Excerpt fresh{tidy}; !old.text.empty() || !fresh.text.empty();) {
    const Excerpt was = takeThroughWords(old);
    const Excerpt becomes = takeThroughWords(fresh);
    if (was.text != becomes.text) edits.push_back({was.range(), std::string(becomes.text)});
  }
  return edits;
}

}  // namespace ff::lsp
