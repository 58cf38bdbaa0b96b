#include "compiler/driver/Loader.h"

#include <fmt/format.h>

#include <set>

#include "compiler/driver/BookFolder.h"
#include "compiler/driver/Encoding.h"
#include "compiler/driver/SourceFormat.h"
#include "compiler/driver/UseTargets.h"
#include "compiler/frontend/fightscript/BookScripts.h"
#include "compiler/frontend/library/Library.h"
#include "compiler/frontend/source/Limits.h"
#include "compiler/frontend/syntax/BookReader.h"
#include "compiler/frontend/syntax/Lines.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

namespace fs = std::filesystem;
using Module = ast::Book::Module;

/// The first heading after `count` others. Finding it costs far less than parsing up to it.
std::optional<SourceRange> findHeadingAfter(std::size_t count, const SourceFile& file) {
  if (file.lineStarts.size() <= count) return std::nullopt;
  for (LineScanner lines(file.whole()); lines.peek().kind != LineKind::EndOfFile;) {
    const Line line = lines.take();
    if (line.kind == LineKind::Heading && count-- == 0) return line.content.range();
  }
  return std::nullopt;
}

class Loader {
 public:
  /// Sections are put in `stories` unread, unless that is null.
  Loader(const FileReader& read, Sources& sources, Diagnostics& diagnostics,
         std::vector<Excerpt>* stories = nullptr, Utf8Test isUtf8 = {})
      : read_(read),
        sources_(sources),
        diagnostics_(diagnostics),
        stories_(stories),
        isUtf8_(std::move(isUtf8)) {}

  void skipBodies(std::vector<Excerpt>& unread) { unread_ = &unread; }

  ast::Book load(const fs::path& source, bool isForPaper = false) {
    const fs::path path = mainFileOf(source, read_.tree());
    if (path != source && !importerFor(path)->partExtensions.empty())
      sources_.setWholeFolder(source);
    Module authors;
    isFirstUse(path);
    const Importer* importer = importerFor(path);
    if (importer != nullptr && importer->readPacked != nullptr) {
      addPacked(path, *importer, authors);
    } else if (const SourceFile* file = open(path, std::nullopt)) {
      addMain(*file, authors);
    }
    std::move(scripts_).finish(book_);
    if (isForPaper) addWordingForPaper();
    book_.modules.push_back(std::move(authors));
    if (isPastLimit_) book_.sections.clear();
    if (isPastLimit_ && stories_ != nullptr) stories_->clear();
    return std::move(book_);
  }

 private:
  void addMain(const SourceFile& file, Module& authors) {
    if (formatOf(file.path) == SourceFormat::FightScript) {
      addModule(*findLibraryModule(ast::kFightScriptModule));
      scripts_.addAsWholeBook(file, authors, book_);
      return;
    }
    add(file, authors, 0);
    const bool mayHaveLostSections =
        book_.isDamaged || book_.lacksFile || isPastLimit_ || stories_ != nullptr;
    if (book_.sections.empty() && !mayHaveLostSections) reportNoSections(file);
  }

  void addPacked(const fs::path& path, const Importer& importer, Module& authors) {
    const std::optional<std::string> bytes = readWithinLimit(path, std::nullopt);
    if (!bytes) return;
    const auto addTranscript = [&](std::string text) {
      return sources_.addTranscript(path, std::move(text)).whole();
    };
    add(importer.readPacked({*bytes, addTranscript, diagnostics_}), path, authors, 0);
  }

  /// Nothing after an error. `use` is where the file is named, if it is not the main one.
  std::optional<std::string> readWithinLimit(const fs::path& path, std::optional<SourceRange> use) {
    std::optional<std::string> bytes = read_(path, bytesLeft_);
    if (!bytes) {
      diagnostics_.report(
          Code::Limit, use ? *use : sources_.add(path, "").whole().range(),
          "a book's files can hold at most {} MiB together; split it into several books",
          kMaxSourceBytes / kMebibyte);
      isPastLimit_ = true;
      return std::nullopt;
    }
    bytesLeft_ -= bytes->size();
    return bytes;
  }

  /// Null after an error.
  const SourceFile* open(const fs::path& path, std::optional<SourceRange> use) {
    std::optional<std::string> bytes = readWithinLimit(path, use);
    if (!bytes) return nullptr;
    if (isUtf8_ && isUtf8_(path)) return &sources_.add(path, std::move(*bytes));
    return addTextFile(path, std::move(*bytes), sources_, diagnostics_);
  }

  /// `depth` counts the `use` lines that lead to the file.
  void add(const SourceFile& source, Module& module, std::size_t depth) {
    add(parse(source), source.path, module, depth);
  }

  void add(ast::File file, const fs::path& path, Module& module, std::size_t depth) {
    book_.isDamaged |= file.isDamaged;
    book_.comment += file.comment;
    book_.pictures.merge(file.pictures);
    addSections(std::move(file.sections));

    for (ast::Declaration& declaration : file.declarations) {
      if (const auto* use = std::get_if<ast::Use>(&declaration.node);
          use != nullptr && !isPastLimit_) {
        const fs::path folder = path.parent_path();
        const bool isUsed = use->isFile ? useFile(use->name, folder, module, depth + 1)
                                        : useModule(use->name, folder, module);
        book_.lacksFile |= !isUsed;
      }
      module.declarations.push_back(std::move(declaration));
    }
  }

  ast::File parse(const SourceFile& source) {
    if (const Importer* importer = importerOf(source)) {
      const PageFiles pages = pagesIn(sources_.bookFolder(), *importer);
      return importer->read({source.whole(), pages, parser_, diagnostics_});
    }
    if (unicode::trim(source.text).empty()) return {};
    if (stories_ != nullptr) return readBookFile(setStoryAside(source), parser_, diagnostics_);
    if (const std::optional<SourceRange> heading = findHeadingAfter(sectionsLeft(), source)) {
      refuseSection(*heading);
      return {};
    }
    return unread_ != nullptr ? setBodiesAside(source)
                              : readBookFile(source.whole(), parser_, diagnostics_);
  }

  ast::File setBodiesAside(const SourceFile& source) {
    ast::File file = readHeadings(source.whole(), parser_, diagnostics_);
    unread_->resize(book_.sections.size());
    for (const ast::Section& section : file.sections) {
      const auto [begin, end] = section.extent;
      unread_->push_back(source.whole().slice(begin - source.offset, end - begin));
    }
    return file;
  }

  /// Gives the rest of the file.
  Excerpt setStoryAside(const SourceFile& source) {
    const std::optional<SourceRange> heading = findHeadingAfter(0, source);
    if (!heading) return source.whole();
    stories_->push_back(source.whole().slice(heading->begin - source.offset));
    return source.whole().slice(0, heading->begin - source.offset);
  }

  PageFiles pagesIn(const fs::path& folder, const Importer& importer) {
    std::vector<std::string> names = listPageFiles(folder, importer, read_.tree());
    if (sources_.isWholeFolder()) {
      names = listParts(folder, importer, read_.tree());
      std::erase_if(names, [&](const std::string& name) {
        return folder / name == sources_.files().front().path;
      });
    }
    return {std::move(names),
            [this, folder](const std::string& name, SourceRange use) {
              return openPage(folder / name, use);
            },
            [this, folder](const std::string& name) { return peekAtPage(folder / name); }};
  }

  std::optional<Excerpt> openPage(const fs::path& path, SourceRange use) {
    if (isPastLimit_) return std::nullopt;
    try {
      refuseLinkOutOfFolder(path, read_.tree());
      if (const SourceFile* file = open(path, use)) return file->whole();
    } catch (const FileError& error) {
      diagnostics_.report(Code::BadPage, use, "{}", error.what());
    }
    return std::nullopt;
  }

  std::string peekAtPage(const fs::path& path) const {
    try {
      refuseLinkOutOfFolder(path, read_.tree());
      return read_(path, bytesLeft_).value_or("");
    } catch (const FileError&) {
      return "";
    }
  }

  std::size_t sectionsLeft() const { return kMaxSections - book_.sections.size(); }

  void refuseSection(SourceRange range) {
    diagnostics_.report(Code::Limit, range,
                        "a book can have at most {} sections; split it into several books",
                        fmt::group_digits(kMaxSections));
    isPastLimit_ = true;
  }

  void addSections(std::vector<ast::Section> sections) {
    if (sections.size() > sectionsLeft()) {
      refuseSection(sections[sectionsLeft()].name.range);
    } else if (book_.sections.empty()) {
      book_.sections = std::move(sections);
    } else {
      std::ranges::move(sections, std::back_inserter(book_.sections));
    }
  }

  bool useModule(const ast::Name& name, const fs::path& folder, Module& user) {
    if (const LibraryModule* script = findStockScript(name.text)) {
      if (usedModules_.insert(script).second)
        addScript(openLibraryFile(*script, ".fight"), name.range, user);
      return true;
    }
    const LibraryModule* library = findUsedModule(name, folder, read_.tree(), diagnostics_);
    if (library != nullptr) addModule(*library);
    return library != nullptr;
  }

  const SourceFile& openLibraryFile(const LibraryModule& library, const char* extension) {
    const std::string name(library.name);
    return sources_.add(name + extension, std::string(library.text), name);
  }

  void addModule(const LibraryModule& library) {
    if (!usedModules_.insert(&library).second) return;
    Module module{std::string(library.name)};
    const SourceFile& file = openLibraryFile(library, ".ff");
    add(ast::File{declarationsOf(library, file.offset)}, file.path, module, 0);
    book_.modules.push_back(std::move(module));
  }

  /// A library's wording is in a module of its own, so that no other edition pays for it.
  void addWordingForPaper() {
    book_.isForPaper = true;
    addModule(*findLibraryModule("paper"));
    for (std::size_t used = book_.modules.size(); used-- > 0;) {
      if (const LibraryModule* wording = findLibraryModule(book_.modules[used].library + "_paper"))
        addModule(*wording);
    }
  }

  void addScript(const SourceFile& script, SourceRange use, Module& user) {
    addModule(*findLibraryModule(fight::kBoutModule));
    user.declarations.push_back(scripts_.add(script, use));
  }

  bool useFile(const ast::Name& name, const fs::path& folder, Module& module, std::size_t depth) {
    const std::optional<fs::path> path = findUsedFile(name, folder, read_.tree(), diagnostics_);
    if (!path) return false;
    if (!isFirstUse(*path)) return true;
    if (depth > kMaxNesting) {
      diagnostics_.report(
          Code::Limit, name.range,
          "files can use one another at most {} deep; move this line to the main file",
          kMaxNesting);
      return false;
    }
    try {
      const SourceFile* file = open(*path, name.range);
      if (file != nullptr && formatOf(*path) == SourceFormat::FightScript) {
        addScript(*file, name.range, module);
      } else if (file != nullptr) {
        add(*file, module, depth);
      }
      return file != nullptr;
    } catch (const FileError& error) {
      diagnostics_.report(Code::BadUse, name.range, "{}", error.what());
      return false;
    }
  }

  bool isFirstUse(const fs::path& path) {
    return usedFiles_.insert(read_.tree().realPathOf(path).value_or(path)).second;
  }

  void reportNoSections(const SourceFile& file) {
    const Importer* importer = importerOf(file);
    diagnostics_.report(
        Code::NoSections, file.whole().slice(0, 0).range(), "{}; {}",
        unicode::trim(file.text).empty() ? "this file is empty" : "the book has no sections",
        importer != nullptr ? importer->forNoSections
                            : "begin a section with a heading such as `== start`");
  }

  const FileReader& read_;
  Sources& sources_;
  Diagnostics& diagnostics_;
  std::vector<Excerpt>* stories_;
  std::vector<Excerpt>* unread_ = nullptr;
  Utf8Test isUtf8_;
  LineParser parser_;
  fight::BookScripts scripts_{sources_, diagnostics_};
  ast::Book book_;
  std::set<fs::path> usedFiles_;
  std::set<const LibraryModule*> usedModules_;
  std::size_t bytesLeft_ = kMaxSourceBytes;
  /// The book is too large, so no more of it is read and none of it is checked.
  bool isPastLimit_ = false;
};

}  // namespace

ast::Book loadBook(const fs::path& path, const FileReader& read, Sources& sources,
                   Diagnostics& diagnostics, bool isForPaper) {
  return Loader(read, sources, diagnostics).load(path, isForPaper);
}

ast::Book loadHeadings(const fs::path& path, const FileReader& read, Sources& sources,
                       Diagnostics& diagnostics, bool isForPaper, std::vector<Excerpt>& unread) {
  Loader loader(read, sources, diagnostics);
  loader.skipBodies(unread);
  return loader.load(path, isForPaper);
}

ast::Book loadDeclarations(const fs::path& path, const FileReader& read, Sources& sources,
                           Diagnostics& diagnostics, std::vector<Excerpt>& stories,
                           const Utf8Test& isUtf8) {
  return Loader(read, sources, diagnostics, &stories, isUtf8).load(path);
}

}  // namespace ff
