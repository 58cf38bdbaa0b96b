#include "compiler/translate/BookTranslator.h"

#include <fmt/format.h>

#include "compiler/frontend/locale/Language.h"
#include "compiler/frontend/sema/Walk.h"
#include "compiler/translate/InsertMatcher.h"
#include "compiler/translate/Markup.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"
#include "runtime/system/Files.h"

namespace ff::translate {
namespace {

using sema::SourceText;

/// Each `{name}` in one of the players' texts.
std::set<std::string_view> gapsIn(std::string_view words) {
  std::set<std::string_view> gaps;
  for (std::size_t open = 0; (open = words.find('{')) != std::string_view::npos;) {
    const std::string_view gap = words.substr(open, words.find('}', open) - open + 1);
    gaps.insert(gap);
    words.remove_prefix(open + std::max<std::size_t>(gap.size(), 1));
  }
  return gaps;
}

}  // namespace

BookTranslator::BookTranslator(Request request, const ast::Book& book, const Sources& sources,
                               Diagnostics& diagnostics)
    : request_(std::move(request)),
      sources_(sources),
      diagnostics_(diagnostics),
      list_(book, sources) {}

// ---- While the book is checked

const sema::TranslatedText* BookTranslator::translate(const SourceText& source) {
  if (source.isNested && request_.survey != nullptr) return translateNested(source);
  const ListedText* text = identify(source);
  if (text == nullptr || source.isNested) return nullptr;
  const bool isFixed = request_.survey != nullptr && request_.survey->isFixed(*text);
  const std::optional<Layers::Found> found = find(text->id, text->isInLibrary, isFixed);
  if (source.kind == SourceText::Kind::Key) noteKey(*text, found);
  if (!found || source.kind == SourceText::Kind::Key) return nullptr;
  values_.noteEntry(*text, *found->entry);
  return read(source, *found);
}

void BookTranslator::noteValue(const SourceText& source, std::string_view value) {
  if (request_.survey != nullptr) {
    if (const ListedText* text = identify(source)) values_.noteValue(*text, value);
  } else if (request_.listsAll && identify(source) != nullptr) {
    list_.add(source)->value = value;
  }
}

bool BookTranslator::isInLibrary(SourceRange range) const {
  return !sources_.fileAt(range.begin).library.empty();
}

const ListedText* BookTranslator::identify(const SourceText& source) {
  if (request_.survey != nullptr)
    return request_.survey->find(source.range.begin, markupOf(source));
  const bool isLibrarys = isInLibrary(source.range);
  if (source.isNested &&
      (isLibrarys || extensionOf(sources_.fileAt(source.range.begin).path) == ".po"))
    return nullptr;
  const bool isWanted = request_.listsAll || isLibrarys || source.kind == SourceText::Kind::Key;
  return isWanted ? list_.add(source) : nullptr;
}

std::optional<Layers::Found> BookTranslator::find(const TextId& id, bool isBuiltIn,
                                                  bool isFixed) const {
  if (request_.target != nullptr && !isFixed) {
    const std::optional<Layers::Found> found = request_.target->find(id);
    if (found || baseOf(request_.language) == kEnglish) return found;
  }
  return isBuiltIn ? request_.own.find(id) : std::nullopt;
}

/// A text that the book compares has its one translation wherever it stands.
const sema::TranslatedText* BookTranslator::translateNested(const SourceText& source) {
  const TextUses& uses = request_.survey->uses();
  const auto words = source.text != nullptr ? plainWordsOf(*source.text) : std::nullopt;
  if (!words || !uses.compared.contains(*words) || uses.fixed.contains(*words)) return nullptr;
  // In a translation, the same letters may already be that of another text.
  const bool isInTranslation = extensionOf(sources_.fileAt(source.range.begin).path) == ".po";
  for (const std::string& other : uses.compared) {
    if (isInTranslation && other != *words && mayStandFor(other, *words)) return nullptr;
  }
  const auto found = find({std::string(kComparedContext), markupOf(source)}, false);
  if (!found) return nullptr;
  if (const ListedText* text = identify(source)) values_.noteEntry(*text, *found->entry);
  return read(source, *found);
}

/// Its ranges count bytes of the translation from where the entry stands, until `placeDiagnostics`.
const sema::TranslatedText* BookTranslator::read(const SourceText& source, Layers::Found found) {
  const Catalogue::Entry& entry = *found.entry;
  const Excerpt markup{entry.translated, entry.written.offset};
  read_.emplace(markup.offset, &entry);
  if (unicode::findInvalidByte(markup.text)) {
    diagnostics_.report(Code::Encoding, markup.range(),
                        "an escape in this translation is not UTF-8; write the character itself");
    return nullptr;
  }
  Parsed<ast::Text> parsed = readMarkup(markup, parser_);
  if (auto* error = std::get_if<SyntaxError>(&parsed)) {
    diagnostics_.add(std::move(error->diagnostic));
    return nullptr;
  }
  sema::TranslatedText& translation = translations_.emplace_back(
      sema::TranslatedText{std::get<ast::Text>(std::move(parsed)), std::string(found.language)});

  const auto isHarmless = [&](const std::string& name) {
    return request_.survey == nullptr || !request_.survey->uses().actingProcedures.contains(name);
  };
  InsertMatcher matcher({isHarmless, std::bind_front(&BookTranslator::mayStandFor, this)},
                        diagnostics_);
  return matcher.match(source, translation, markup.range()) ? &translation : nullptr;
}

bool BookTranslator::mayStandFor(const std::string& original, const std::string& translated) const {
  if (request_.survey == nullptr || original == translated) return true;
  const TextUses& uses = request_.survey->uses();
  if (uses.fixed.contains(original)) return false;
  if (!uses.compared.contains(original)) return original.empty() == translated.empty();
  const auto found = find({std::string(kComparedContext), original}, false);
  return found && found->entry->translated == translated;
}

/// A book has one table of keys, so the author's use of a word wins over a library's.
void BookTranslator::noteKey(const ListedText& key, std::optional<Layers::Found> found) {
  if (!key.isInLibrary) authorsKeys_.insert(key.id.words);
  if (key.isInLibrary && authorsKeys_.contains(key.id.words)) return;
  keys_[key.id.words] = found ? found->entry : nullptr;
}

// ---- Afterwards

void BookTranslator::finish(model::Book& book) {
  placeDiagnostics();
  addPlayerWords(book);
  for (const auto& [key, entry] : keys_) {
    if (entry == nullptr || entry->translated == key) continue;
    book.keys.emplace(key, unicode::trim(entry->translated));
    if (const std::string typed = unicode::folded(entry->translated);
        typed.empty() || isDigits(typed))
      diagnostics_.report(Code::BadKey, entry->written.range(),
                          "a key cannot be blank or a number; use a word");
  }
  if (request_.survey == nullptr) return;
  warnOfHiddenKeys(book);
  book.original = values_.finish(*request_.survey, sources_, diagnostics_);
}

void BookTranslator::placeDiagnostics() {
  for (Diagnostic& diagnostic : diagnostics_.all()) {
    const auto after = read_.upper_bound(diagnostic.range.begin);
    if (after == read_.begin()) continue;
    const auto& [offset, entry] = *std::prev(after);
    if (diagnostic.range.begin > offset + entry->translated.size()) continue;
    diagnostic.range =
        entry->rangeOf(diagnostic.range.begin - offset, diagnostic.range.end - offset);
    diagnostic.dropFixes();
  }
  // A catalogue that is built in leaves out only what it means to.
  std::erase_if(diagnostics_.all(), [&](const Diagnostic& diagnostic) {
    return diagnostic.code == Code::OmittedInsert && isInLibrary(diagnostic.range);
  });
}

void BookTranslator::addPlayerWords(model::Book& book) {
  if (request_.own.isEmpty() && request_.target == nullptr) return;
  for (const Catalogue::Entry& word : playerWords()) {
    const auto found = find({std::string(kPlayerContext), word.original}, true);
    if (!found) continue;
    const std::string& translated = found->entry->translated;
    book.words.emplace(word.original, translated);
    const std::set<std::string_view> gaps = gapsIn(word.original);
    if (gapsIn(translated) == gaps) continue;
    diagnostics_.report(Code::BadTranslation, found->entry->written.range(),
                        "the player fills in what stands in braces, so {}",
                        gaps.empty() ? "nothing can stand in them here; remove them"
                                     : fmt::format("that is not translated; write just `{}`",
                                                   fmt::join(gaps, "` and `")));
  }
}

void BookTranslator::warnOfHiddenKeys(const model::Book& book) {
  const auto check = [&](const model::Statement& statement) {
    const auto* menu = std::get_if<model::Menu>(&statement.node);
    if (menu == nullptr) return;
    std::map<std::string, std::string> originals;
    for (const model::Choice& choice : menu->choices) {
      const std::string key(book.text(choice.key));
      if (!book.keys.contains(key)) continue;
      const std::string& first =
          originals.emplace(unicode::folded(book.keys.at(key)), key).first->second;
      if (first == key) continue;
      diagnostics_.report(Code::DuplicateKey, keys_.at(key)->written.range(),
                          "`{}` and `{}` are keys of one menu, and are translated alike; give "
                          "this one another word",
                          first, key);
    }
  };
  model::Walk{check, [](const model::Expr& /*expr*/, const model::Expr* /*parent*/) {}}(book);
}

}  // namespace ff::translate
