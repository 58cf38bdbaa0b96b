#pragma once

#include "compiler/frontend/syntax/Lines.h"
#include "compiler/tools/studio/Json.h"
#include "compiler/tools/studio/RootFolder.h"

namespace ff::studio {

/// Puts whole lines in the place of those from `from` up to `to`, which count from 0.
struct LineEdit {
  std::string path;
  std::size_t from = 0;
  std::size_t to = 0;
  std::string text;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LineEdit, path, from, to, text)

/// A `.ff` file, seen as lines. It finds where new source belongs, even among lines with mistakes.
class EditableSource {
 public:
  /// A line that is neither blank nor a comment.
  struct Entry : Line {
    std::size_t number = 0;
    /// The number of the line after it, which is not the next if it is continued.
    std::size_t end = 0;
  };
  using Entries = std::span<const Entry>;

  EditableSource(const RootFolder& folder, std::string path);
  EditableSource(const EditableSource&) = delete;
  EditableSource& operator=(const EditableSource&) = delete;

  const std::string& path() const { return path_; }
  /// The file's text once the edits are made. `written` gets where each edit's text lies in it.
  std::string edited(std::vector<LineEdit> edits, std::vector<SourceRange>& written) const;
  /// All that stands before the first section.
  Excerpt head() const;
  const Entry& entryAt(std::uint32_t offset) const;

  /// From its heading on. Empty if that line comes before the first section.
  Entries sectionAround(std::size_t line) const;

  /// After the last line that starts the same way, as `~ use` or `~ stat`, or else the last
  /// declaration.
  LineEdit addDeclaration(std::string_view keyword, const std::string& rest) const;
  /// At the start of the file's `~ setup`, which is made if there is none. `source` is one line.
  LineEdit addToSetup(const std::string& source) const;
  /// After the section that holds `line`, or else at the end of the file.
  LineEdit addSections(std::size_t line, const std::string& source) const;

 private:
  Entries declarations() const;

  std::string path_;
  Sources sources_;
  const SourceFile& file_;
  std::vector<Entry> entries_;
};

}  // namespace ff::studio
