#include "compiler/tools/studio/jobs/FormCheck.h"

#include <algorithm>

namespace ff::studio {
namespace {

/// A dead end is left for the writer to close, since a menu is added one choice at a time.
bool isMistake(const Diagnostic& diagnostic) {
  return diagnostic.severity == Severity::Error && diagnostic.code != Code::DeadEnd;
}

std::ptrdiff_t countCutOff(const Compilation& compilation) {
  return std::ranges::count(compilation.diagnostics().all(), Code::UnreachableText,
                            &Diagnostic::code);
}

}  // namespace

void checkFormEdits(const Job& job, const EditableSource& file,
                    const std::vector<LineEdit>& edits) {
  const RootFolder& folder = job.folder();
  const std::filesystem::path place = folder.locate(file.path());
  std::vector<SourceRange> written;
  const std::string text = file.edited(edits, written);
  const FileReader read = [&](const std::filesystem::path& path, std::size_t maxBytes) {
    return folder.locate(path) == place ? text : folder.reader()(path, maxBytes);
  };
  const Compilation after(job.text("book"), {.isDraft = true, .read = read});
  const auto& diagnostics = after.diagnostics().all();
  if (countCutOff(after) == 0 && std::ranges::none_of(diagnostics, isMistake)) return;

  const auto isWritten = [&](SourceRange range) {
    const SourceFile& source = after.sources().fileAt(range.begin);
    const std::uint32_t offset = range.begin - source.offset;
    return source.library.empty() && folder.locate(source.path) == place &&
           std::ranges::any_of(written, [&](SourceRange lines) {
             return lines.begin <= offset && offset < lines.end;
           });
  };
  const Compilation before = job.draft();
  const bool hadMistakes = std::ranges::any_of(before.diagnostics().all(), isMistake);
  for (const Diagnostic& diagnostic : diagnostics) {
    if (isMistake(diagnostic) && (!hadMistakes || isWritten(diagnostic.range) ||
                                  (diagnostic.note && isWritten(diagnostic.note->range))))
      throw std::invalid_argument(diagnostic.message);
  }
  if (countCutOff(after) > countCutOff(before)) {
    throw std::invalid_argument(
        "Play would always leave this section before a part of it; put the cursor somewhere else.");
  }
}

}  // namespace ff::studio
