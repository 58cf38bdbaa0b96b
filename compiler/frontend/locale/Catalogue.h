#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/source/Sources.h"

namespace ff {

/// A gettext `.po` file.
struct Catalogue {
  /// A book's texts have none, but a catalogue that another tool has filled may.
  struct Plural {
    std::string original;
    /// After the first, which is the entry's translation.
    std::vector<std::string> otherForms;
  };

  struct Entry {
    std::string context;
    std::string original;
    std::string translated;
    std::optional<Plural> plural;
    bool isFuzzy = false;
    /// The book no longer has it.
    bool isObsolete = false;
    /// For a fuzzy entry: the original that was translated.
    std::string earlierOriginal;
    /// The translator's own.
    std::string comments;

    /// From the program to the translator.
    std::string note;
    /// Where the original stands. Written, but not read.
    std::string file;
    std::size_t line = 0;

    /// The translation as the file has it, from its first quote to its last. Read, but not written.
    Excerpt written;

    bool isInUse() const { return !translated.empty() && !isFuzzy && !isObsolete; }
    /// Where bytes of `translated` stand in the file.
    SourceRange rangeOf(std::size_t begin, std::size_t end) const;
  };

  /// The entry that has no original, whose translation holds the file's fields.
  std::optional<Entry> header;
  std::vector<Entry> entries;
};

/// The file is UTF-8. Nothing if it has errors. The catalogue points into it.
std::optional<Catalogue> readCatalogue(const SourceFile& file, Diagnostics& diagnostics);
std::string writeCatalogue(const Catalogue& catalogue);

Catalogue::Entry newHeader(std::string_view project, std::string_view language);

/// The text of one that is built in, for exactly this tag.
std::optional<std::string_view> findBundledCatalogue(std::string_view tag);
std::vector<std::string_view> bundledLanguages();
/// Every text that the players and the exporters pass to `say`, untranslated.
const std::vector<Catalogue::Entry>& playerWords();

}  // namespace ff
