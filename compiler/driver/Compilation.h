#pragma once

#include "compiler/backend/lower/Lower.h"
#include "compiler/driver/LibraryDiagnostics.h"
#include "compiler/driver/Loader.h"
#include "compiler/driver/Outline.h"
#include "compiler/driver/Picture.h"
#include "compiler/driver/Threads.h"
#include "compiler/frontend/sema/Model.h"
#include "runtime/system/Files.h"
#include "vm/Book.h"

namespace ff {

struct Importer;

namespace translate {
class BookTranslator;
class Layers;
class Survey;
}  // namespace translate

class Compilation;

struct CompileOptions {
  /// A dangling jump is a warning, and leads to a stub.
  bool isDraft = false;
  FileReader read = readFile;
  /// Whether to find what there is to translate.
  bool surveysTexts = false;
  /// These two are for `Compilation::translated`.
  const Compilation* original = nullptr;
  std::string language;
  /// `on_paper` is true, and the libraries' wording for paper is there.
  bool isForPaper = false;
  /// A large book is compiled on two threads, with the same result.
  ThreadStarter startThread;
};

/// One book, read, checked, lowered and linted. Every tool that works on a whole book starts here.
class Compilation {
 public:
  /// Throws FileError if the main file cannot be read. Any other fault is a diagnostic.
  explicit Compilation(const std::filesystem::path& path, const CompileOptions& options = {});
  /// It cannot be copied, since its parts point into each other.
  Compilation(Compilation&&) noexcept = default;
  Compilation& operator=(Compilation&&) noexcept = default;

  const Sources& sources() const { return sources_; }
  /// Null for Turnto's own languages.
  const Importer* importer() const;
  /// In order of position, and all in the author's own files.
  const Diagnostics& diagnostics() const { return diagnostics_; }
  bool isDraft() const { return isDraft_; }
  /// Whether play can come to logic that its importer has left out.
  bool lacksLogic() const { return lacksLogic_; }
  bool hasErrors() const { return diagnostics_.count(Severity::Error) > 0; }

  /// These two are empty if no section could be read, and otherwise whole in spite of errors.
  const model::Book& book() const { return book_; }
  const ir::Program& program() const { return program_; }
  /// Empties those two, for a long job that can use their memory.
  void dropCode();
  /// Those without errors, each once, in order of name.
  const std::vector<Picture>& pictures() const { return pictures_; }

  /// The bytes of a `.ffb`. Only for a book without errors.
  std::string bytecode() const;
  /// The same, loaded. It refuses a script.
  Book playable() const;
  /// Throws std::invalid_argument for a fighter's script, which is no game on its own.
  void refuseScript() const;

  /// The same book, for its paper edition. It has only its errors, as this one has the warnings.
  Compilation forPaper(const FileReader& read) const;

  bool allows(const Diagnostic& diagnostic) const { return outline_.allows(diagnostic); }
  /// For what a later analysis has found.
  void add(Diagnostics found);
  /// For a file that such an analysis reads. Null, with an error, if it is not text.
  const SourceFile* addFile(const std::filesystem::path& path, std::string bytes);

  /// Whether the book lies beside a catalogue that translates it into this language.
  bool hasTranslation(std::string_view tag, const FileTree& tree) const;
  bool isWrittenIn(std::string_view tag) const;

  // These three are only for a book without errors whose texts were surveyed.
  const translate::Survey& survey() const { return *survey_; }
  /// The same book in a language that it has a translation for. What the catalogue lacks is one
  /// warning, unless it `listsGaps`.
  Compilation translated(const std::string& tag, const FileReader& read, bool listsGaps) const;
  /// Adds what the book's own catalogue of the libraries' and the players' words lacks.
  void reportGapsInOwnLanguage();

 private:
  /// Leaves the diagnostics where they were found. With a count, only that many of the author's
  /// overrides are in force.
  Compilation(const std::filesystem::path& path, const CompileOptions& options,
              std::optional<std::size_t> overrides);

  void loadAndCheck(const std::filesystem::path& path, const CompileOptions& options,
                    std::optional<std::size_t> overrides);
  /// Throws DamagedSection.
  void check(ast::Book syntax, std::vector<Excerpt> unread, const CompileOptions& options,
             std::optional<std::size_t> overrides);
  void lowerAndLint(const CompileOptions& options);
  void arrange(Diagnostics& found) const;
  /// A pipe cannot be read twice, and a file may have changed.
  FileReader rereading(const FileReader& read) const;
  /// Null if every text stays as it is written.
  std::unique_ptr<translate::BookTranslator> makeTranslator(const ast::Book& syntax,
                                                            const CompileOptions& options);
  /// The tag, or the shorter one, that has a catalogue beside the book.
  std::optional<std::string> findCatalogue(std::string_view tag, const FileTree& tree) const;

  std::filesystem::path source_;
  bool isDraft_;
  bool isForPaper_;
  /// Empty for the book as it is written.
  std::string translatedInto_;
  bool lacksLogic_ = false;
  Sources sources_;
  Diagnostics diagnostics_;
  Outline outline_;
  LibraryBlame blame_;
  model::Book book_;
  ir::Program program_;
  std::vector<Picture> pictures_;
  std::shared_ptr<translate::Layers> ownCatalogues_;
  std::shared_ptr<translate::Layers> targetCatalogues_;
  std::shared_ptr<const translate::Survey> survey_;
};

}  // namespace ff
