#pragma once

#include "compiler/driver/Compilation.h"
#include "compiler/driver/live/SectionTable.h"
#include "compiler/frontend/syntax/LineParser.h"

namespace ff::live {

/// Finds a whole book's diagnostics by compiling only its declarations and its dirty sections:
/// those that an edit has touched, and those with a fault. So whatever depends on the order of
/// faults comes out as in a full compile.
///
/// It gives up on a book that is not in the book language, has no sections, has a declaration
/// inside a section, or may be past a limit that its sections reach only together.
class IncrementalCompiler {
 public:
  explicit IncrementalCompiler(CompileOptions options) : options_(std::move(options)) {}

  /// False if it gives up. Throws FileError if the main file cannot be read.
  bool load(const std::filesystem::path& path);
  /// False if the book must be loaded anew, as after an edit of its language.
  bool update(const std::filesystem::path& file);

  const Sources& sources() const { return sources_; }
  const Diagnostics& diagnostics() const { return diagnostics_; }

 private:
  /// Some sections as they were read, in any order.
  struct ParsedSections {
    ast::File file;
    Diagnostics diagnostics;
  };

  bool updateSections(const SourceFile& source, std::string text, SectionTable::SectionSpan span);
  bool updateDeclarations(const SourceFile& source, std::string text);
  bool recompile(ParsedSections parsed, SectionTable::SectionSpan span);

  void read(Excerpt sections, ParsedSections& into);
  std::optional<std::string> readAgain(const SourceFile& file) const;
  bool canCompilePartially(const ParsedSections& parsed) const;

  /// `parsed` holds the sections of `span`.
  bool compile(ParsedSections parsed, SectionTable::SectionSpan span);
  /// Gives the indexes of all the sections that `parsed` then holds, in order.
  std::vector<std::size_t> readDirty(ParsedSections& parsed, SectionTable::SectionSpan span);
  model::Book check(ParsedSections parsed, sema::PartialBook& partialBook, Diagnostics& found);
  std::vector<bool> findFaulty(const Diagnostics& found) const;
  void lint(const model::Book& book, const ir::Program& program, const Summariser& summariser,
            std::span<const std::size_t> compiled, std::span<const std::uint32_t> givenItems,
            Diagnostics& found);

  CompileOptions options_;
  Sources sources_;
  Diagnostics diagnostics_;
  bool hasGivenUp_ = false;

  LineParser parser_;
  /// The book as it was loaded, without its sections.
  ast::Book declarations_;
  Diagnostics loadDiagnostics_;
  SectionTable table_;
  /// The size in bytes of every picture that the book has shown, by name.
  std::map<std::string, std::size_t> pictureSizes_;
  std::size_t pictureBytes_ = 0;
};

}  // namespace ff::live
