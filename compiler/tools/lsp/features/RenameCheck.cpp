#include "compiler/tools/lsp/features/RenameCheck.h"

#include <algorithm>

#include "compiler/frontend/syntax/BuiltinNames.h"
#include "compiler/frontend/syntax/FileParts.h"
#include "compiler/tools/lsp/features/Navigation.h"
#include "runtime/support/Numbers.h"

namespace ff::lsp {
namespace {

std::vector<DocumentPtr> draftsOf(const Renaming& renaming) {
  std::vector<DocumentPtr> drafts;
  for (auto location = renaming.locations.begin(); location != renaming.locations.end();) {
    const Document& original = *location->document;
    std::string text;
    std::uint32_t done = 0;
    for (; location != renaming.locations.end() && location->document->key == original.key;
         ++location) {
      text.append(original.textOf({done, location->range.begin})).append(renaming.newName);
      done = location->range.end;
    }
    text += original.textOf({done, original.range().end});
    auto draft = std::make_shared<Document>(original);
    draft->replace(draft->range(), text);
    drafts.push_back(std::move(draft));
  }
  return drafts;
}

bool mayMention(const Renaming& renaming, const Token& token) {
  using enum Definition::Kind;
  const Definition::Kind kind = renaming.kind;
  const bool fits = (token.role == TokenRole::Name && kind != Field && kind != Action &&
                     !isBuiltIn(token.at.text)) ||
                    (token.role == TokenRole::Section && kind == Section) ||
                    (token.role == TokenRole::Type && (kind == Enum || kind == Record)) ||
                    (token.role == TokenRole::Field && (kind == Field || kind == Member)) ||
                    (token.role == TokenRole::Argument && (kind == Field || kind == Parameter));
  return fits && ast::sectionNameOf(token.at.text) == renaming.oldName;
}

class RenameCheck {
 public:
  RenameCheck(const Renaming& renaming, const Workspace& workspace,
              const std::filesystem::path& mainFile)
      : renaming_(renaming),
        focus_(focusOnNames({renaming.oldName, ast::sectionNameOf(renaming.newName)})),
        before_(workspace, mainFile, focus_),
        after_(workspace, mainFile, focus_, draftsOf(renaming)) {
    std::map<std::uint32_t, std::int64_t> growths;
    for (const auto& [document, range] : renaming.locations) {
      if (const std::optional<std::uint32_t> start = before_.startOf(*document))
        growths[*start + range.begin] = std::ssize(renaming.newName) - (range.end - range.begin);
    }
    std::int64_t shift = 0;
    for (const auto& [offset, growth] : growths) shifts_[offset] = shift += growth;
  }

  void run() const {
    refuseHiddenMentions(renaming_, before_, focus_);
    refuseNumberings();
    refuseNewErrors();
    refuseNewMeanings();
  }

 private:
  /// A section's number may be the answer to a puzzle, which no edit of names can follow.
  void refuseNumberings() const {
    if (!isDigits(renaming_.oldName) && !isDigits(renaming_.newName)) return;
    for (const auto [range, declaration] : before_.log().numberings) {
      const bool isOnlyShown = before_.textOf({range.begin - 1, range.end + 1}) == "{here}";
      if (!shifts_.contains(declaration.begin) || isOnlyShown) continue;
      throw Refusal("the book calculates with this section's number, in {}; renumber it by hand",
                    before_.locationOf(range).describe());
    }
  }

  void refuseNewErrors() const {
    std::set<std::pair<Code, std::uint32_t>> known;
    for (const Diagnostic& old : before_.diagnostics().all())
      known.emplace(old.code, shifted(old.range.begin));
    for (const Diagnostic& error : after_.diagnostics().all()) {
      if (error.severity != Severity::Error || known.contains({error.code, error.range.begin}))
        continue;
      throw Refusal("that would make an error in {}: {}", after_.locationOf(error.range).describe(),
                    error.message);
    }
  }

  void refuseNewMeanings() const {
    std::set<const Mention*> kept;
    for (const Mention& old : before_.mentions()) {
      const Mention* mention = after_.mentionAt(shifted(old.range.begin));
      if (mention == nullptr ||
          mention->definition->range.begin != shifted(old.definition->range.begin))
        refuseMeaningAt(before_.locationOf(old.range));
      kept.insert(mention);
    }
    // A name that meant nothing may gain a meaning, but a built-in one must keep its own.
    for (const Mention& mention : after_.mentions()) {
      if (!kept.contains(&mention) && isBuiltIn(mention.definition->name))
        refuseMeaningAt(after_.locationOf(mention.range));
    }
  }

  [[noreturn]] void refuseMeaningAt(const Location& location) const {
    throw Refusal("`{}` would mean something else in {}; choose another name", renaming_.newName,
                  location.describe());
  }

  /// Where an offset of the book will be after the change. Files do not lie end to end.
  std::uint32_t shifted(std::uint32_t offset) const {
    const auto [document, range] = before_.locationOf({offset, offset});
    const std::int64_t growth = growthBefore(offset) - growthBefore(offset - range.begin);
    return after_.startOf(*document).value() + range.begin + growth;
  }

  std::int64_t growthBefore(std::uint32_t offset) const {
    const auto later = shifts_.lower_bound(offset);
    return later == shifts_.begin() ? 0 : std::prev(later)->second;
  }

  const Renaming& renaming_;
  Focus focus_;
  BookIndex before_;
  BookIndex after_;
  /// How far each edit moves what follows it, with the earlier ones, by where it starts.
  std::map<std::uint32_t, std::int64_t> shifts_;
};

}  // namespace

void refuseHiddenMentions(const Renaming& renaming, const BookIndex& index, const Focus& focus) {
  if (index.diagnostics().count(Severity::Error) == 0) return;
  for (const DocumentPtr& document : index.documents()) {
    if (document->isLibrary() || document->isScript()) continue;
    const std::uint32_t start = index.startOf(*document).value();
    std::vector<Excerpt> parts = sectionsOf(document->whole());
    std::erase_if(parts, [&](Excerpt section) { return !focus(*document, section); });
    parts.push_back(preambleOf(document->whole()));
    for (const Excerpt part : parts) {
      for (const Token& token : tokensIn(part)) {
        if (!mayMention(renaming, token) || index.mentionAt(start + token.at.offset) != nullptr)
          continue;
        throw Refusal("an error hides what `{}` means in {}; mend that first", renaming.oldName,
                      Location{document, token.at.range()}.describe());
      }
    }
  }
}

void checkRenaming(const Renaming& renaming, const Workspace& workspace,
                   const std::filesystem::path& mainFile) {
  RenameCheck(renaming, workspace, mainFile).run();
}

}  // namespace ff::lsp
