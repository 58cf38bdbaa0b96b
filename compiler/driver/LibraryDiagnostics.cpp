#include "compiler/driver/LibraryDiagnostics.h"

#include <algorithm>
#include <map>

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

const std::string& libraryAt(SourceRange range, const Sources& sources) {
  return sources.fileAt(range.begin).library;
}

std::string_view libraryLineAt(SourceRange range, const Sources& sources) {
  return unicode::trim(sources.lineAround(range.begin).text);
}

/// Nothing for an action, which replaces a library's with or without `override`.
std::optional<ast::Name> overrideIn(const ast::Declaration& declaration) {
  if (!declaration.isOverride) return std::nullopt;
  if (const auto* procedure = std::get_if<ast::Procedure>(&declaration.node))
    return procedure->name;
  const auto* global = std::get_if<ast::Global>(&declaration.node);
  if (global == nullptr || global->kind != ast::Global::Kind::Const) return std::nullopt;
  const ast::Binding& binding = global->binding;
  return ast::Name{binding.name.text, binding.value ? binding.value->range : binding.name.range};
}

}  // namespace

bool isInLibrary(const Diagnostic& diagnostic, const Sources& sources) {
  return !libraryAt(diagnostic.range, sources).empty();
}

void quoteLibraryNotes(Diagnostics& diagnostics, const Sources& sources) {
  for (Diagnostic& diagnostic : diagnostics.all()) {
    const std::optional<Diagnostic::Note>& note = diagnostic.note;
    if (!note || libraryAt(note->range, sources).empty()) continue;
    diagnostic.details.insert(
        diagnostic.details.begin(),
        fmt::format("{}, in the library `{}`: {}", note->message, libraryAt(note->range, sources),
                    libraryLineAt(note->range, sources)));
    diagnostic.note.reset();
  }
}

void keepFirstOverrides(ast::Book& book, std::size_t count) {
  std::size_t seen = 0;
  for (ast::Declaration& declaration : book.modules.back().declarations) {
    if (overrideIn(declaration) && ++seen > count) declaration.isOverride = false;
  }
}

LibraryBlame::LibraryBlame(const ast::Book& book) {
  for (const ast::Declaration& declaration : book.modules.back().declarations) {
    if (std::optional<ast::Name> name = overrideIn(declaration))
      overrides_.push_back(std::move(*name));
    if (const auto* use = std::get_if<ast::Use>(&declaration.node)) uses_.push_back(use->name);
  }
}

void LibraryBlame::moveToAuthor(Diagnostics& diagnostics, const Sources& sources,
                                const Recompile& recompile) const {
  std::map<std::size_t, Diagnostics> trials;
  const auto appearsWith = [&](std::size_t count, const Diagnostic& diagnostic) {
    const auto [trial, isNew] = trials.try_emplace(count);
    if (isNew) trial->second = recompile(count);
    return std::ranges::any_of(trial->second.all(), [&](const Diagnostic& found) {
      return found.code == diagnostic.code && found.range == diagnostic.range;
    });
  };

  for (Diagnostic& diagnostic : diagnostics.all()) {
    if (!isInLibrary(diagnostic, sources)) continue;
    const std::string& library = libraryAt(diagnostic.range, sources);
    diagnostic.details.push_back(
        fmt::format("the library's line is: {}", libraryLineAt(diagnostic.range, sources)));
    diagnostic.dropFixes();

    if (overrides_.empty() || appearsWith(0, diagnostic)) {
      diagnostic.range = useOf(library);
      diagnostic.message = fmt::format("in the library `{}`: {}", library, diagnostic.message);
      continue;
    }
    std::size_t without = 0;
    std::size_t with = overrides_.size();
    while (with - without > 1) {
      const std::size_t middle = (without + with) / 2;
      (appearsWith(middle, diagnostic) ? with : without) = middle;
    }
    const ast::Name& cause = overrides_[without];
    diagnostic.range = cause.range;
    diagnostic.message = fmt::format("this `{}` does not suit the library `{}`: {}", cause.text,
                                     library, diagnostic.message);
  }
}

/// For a library that another has brought in, the book's first `use`.
SourceRange LibraryBlame::useOf(const std::string& library) const {
  const auto use = std::ranges::find(uses_, library, &ast::Name::text);
  if (use != uses_.end()) return use->range;
  return uses_.empty() ? SourceRange() : uses_.front().range;
}

}  // namespace ff
