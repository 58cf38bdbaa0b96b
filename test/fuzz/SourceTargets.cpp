#include "compiler/driver/Compilation.h"
#include "compiler/driver/Encoding.h"
#include "compiler/frontend/fightscript/ScriptReader.h"
#include "compiler/frontend/format/FormatBook.h"
#include "compiler/frontend/locale/Catalogue.h"
#include "compiler/publish/source/Convert.h"
#include "compiler/tools/report/TextReport.h"
#include "test/fuzz/BookFiles.h"
#include "test/fuzz/Checks.h"
#include "test/fuzz/Playing.h"
#include "test/fuzz/Targets.h"
#include "vm/Faults.h"

namespace ff::fuzz {
namespace {

using Formatter = std::optional<std::string> (*)(Excerpt file, Diagnostics& diagnostics);

/// A draft, so that a jump to nowhere does not keep an input from the rest of the compiler. True
/// for an imported book with no errors.
bool compileAndPlay(const std::string& mainName, const MemoryFiles& files) {
  const Compilation compilation(mainName, {.isDraft = true, .read = files.reader()});
  requirePrintableOutput(
      [&] { printDiagnostics(compilation.diagnostics(), compilation.sources()); });
  if (compilation.hasErrors()) return false;

  auto loaded = Book::load(compilation.bytecode());
  Book* book = std::get_if<Book>(&loaded);
  require(book != nullptr, "what compiles, loads");
  if (book->data().script() != nullptr) {
    require(playAgainstDummy(std::move(*book)), "a script that compiles gives sound orders");
  } else {
    require(playInBothModes(*book) != fault::kBadCode, "the compiler makes no faulty code");
  }
  return compilation.importer() != nullptr;
}

void compileAndPlay(const std::string& mainName, std::string_view input) {
  compileAndPlay(mainName, filesOf(mainName, input));
}

std::optional<std::string> formatted(Formatter format, std::string_view text) {
  Sources sources;
  Diagnostics diagnostics;
  const SourceFile* file = addTextFile("file", std::string(text), sources, diagnostics);
  return file != nullptr ? format(file->whole(), diagnostics) : std::nullopt;
}

void formatTwice(Formatter format, std::string_view text) {
  const std::optional<std::string> once = formatted(format, text);
  require(!once || formatted(format, *once) == once, "a formatted file stays as it is");
}

void playAndConvert(const std::string& name, const MemoryFiles& files) {
  if (!compileAndPlay(name, files)) return;
  const std::string source = convertToBook(name, files.reader(), "pictures").text;
  require(formatted(formatBook, source) == source, "a converted book is tidy");
  const MemoryFiles converted = {{"book.ff", source}};
  require(!Compilation("book.ff", {.isDraft = true, .read = converted.reader()}).hasErrors(),
          "a converted book compiles");
}

std::optional<std::string> rewrittenCatalogue(std::string_view text) {
  Sources sources;
  Diagnostics diagnostics;
  const SourceFile* file = addTextFile("it.po", std::string(text), sources, diagnostics);
  const auto catalogue = file != nullptr ? readCatalogue(*file, diagnostics) : std::nullopt;
  requirePrintableOutput([&] { printDiagnostics(diagnostics, sources); });
  return catalogue ? std::optional(writeCatalogue(*catalogue)) : std::nullopt;
}

}  // namespace

void fuzzBook(std::string_view input) {
  compileAndPlay("book.ff", input);
  formatTwice(formatBook, input);
}

void fuzzScript(std::string_view input) {
  compileAndPlay("script.fight", input);
  formatTwice(fight::formatScript, input);
}

void fuzzJson(std::string_view input) { compileAndPlay("book.json", input); }

void fuzzFolder(std::string_view input) { compileAndPlay("adventure.txt", input); }

void fuzzMarkdown(std::string_view input) { playAndConvert("book.md", filesOf("book.md", input)); }

void fuzzText(std::string_view input) { playAndConvert("book.txt", filesOf("book.txt", input)); }

void fuzzDocx(std::string_view input) {
  playAndConvert("book.docx", {{"book.docx", archiveOf("word/document.xml", input)}});
}

void fuzzOdt(std::string_view input) {
  playAndConvert("book.odt", {{"book.odt", archiveOf("content.xml", input)}});
}

void fuzzTwee(std::string_view input) {
  playAndConvert("story.twee", filesOf("story.twee", input));
}

void fuzzTwineHtml(std::string_view input) {
  playAndConvert("story.html", filesOf("story.html", input));
}

void fuzzCatalogue(std::string_view input) {
  const std::optional<std::string> once = rewrittenCatalogue(input);
  require(!once || rewrittenCatalogue(*once) == once, "a written catalogue is read as it was");
}

}  // namespace ff::fuzz
