#include "compiler/frontend/import/SharedSymbols.h"

#include <set>
#include <unordered_set>

#include "compiler/frontend/import/AstBuilder.h"
#include "runtime/support/Numbers.h"

namespace ff::adventure {
namespace {

/// Finding the sums of three keys takes time in the square of this.
constexpr std::size_t kMaxDifferentKeys = 1'000;
/// `classic` keeps this many of each key, in a list whose usual room is `kUsualRoomForKeys`.
constexpr int kCopiesOfKey = 3;
constexpr int kUsualRoomForKeys = 30;

std::vector<Word> differentKeysOf(const Adventure& adventure, Diagnostics& diagnostics) {
  std::set<Word> keys;
  for (const Section& section : adventure.sections) {
    for (const Number& key : section.keys) {
      keys.insert(key.value);
      if (keys.size() <= kMaxDifferentKeys) continue;
      diagnostics.report(
          Code::Limit, key.range,
          "an adventure can have at most 1,000 different keys; make some of them items");
      return {};
    }
  }
  return {keys.begin(), keys.end()};
}

std::vector<Word> sectionsOpenedBy(const std::vector<Word>& keys, const Adventure& adventure) {
  std::unordered_set<Word> pairs;
  for (const Word first : keys) {
    for (const Word second : keys) pairs.insert(first + second);
  }
  std::set<Word> sums;
  for (const Section& section : adventure.sections) {
    const std::optional<Word> number = parseInteger<Word>(section.name.text);
    if (!number || !isDigits(section.name.text)) continue;
    if (std::ranges::any_of(keys, [&](Word third) { return pairs.contains(*number - third); }))
      sums.insert(*number);
  }
  return {sums.begin(), sums.end()};
}

}  // namespace

SharedSymbols::SharedSymbols(const Adventure& adventure, Diagnostics& diagnostics) {
  names_.reserveModule("classic");
  // Where a section is expected, a variable would hide a section of the same name.
  for (const Section& section : adventure.sections) {
    if (section.name.text.starts_with("way_back")) names_.reserve(section.name.text);
  }
  wayBack_ = names_.make("way_back", "variable");
  returning_ = names_.make("returning", "variable");
  face_ = names_.make("encounter", "variable");

  const auto detour = std::ranges::find_if(adventure.sections, detourOf);
  if (detour != adventure.sections.end()) firstDetour_ = detour->rule.name.range;

  const std::vector<Word> keys = differentKeysOf(adventure, diagnostics);
  keySums_ = sectionsOpenedBy(keys, adventure);
  if (const auto room = kCopiesOfKey * std::ssize(keys); room > kUsualRoomForKeys) {
    const AstBuilder at(adventure.range);
    declarations_.push_back(at.global(ast::Global::Kind::Const, "MAX_KEYS", at.number(room)));
    declarations_.back().isOverride = true;
  }
}

ast::ExprPtr SharedSymbols::item(const ast::Name& words) {
  const AstBuilder at(words.range);
  const auto [entry, isNew] = itemNames_.try_emplace(unicode::folded(words.text));
  std::string& name = entry->second;
  if (isNew) {
    name = names_.make(words.text, "item");
    ast::Items items;
    items.items.push_back(
        {{name, words.range}, name == words.text ? nullptr : at.text(words.text)});
    declarations_.push_back(at.declaration(std::move(items)));
  }
  return at.name(name);
}

std::vector<ast::Declaration> SharedSymbols::takeDeclarations() {
  if (firstDetour_) {
    const AstBuilder at(*firstDetour_);
    declarations_.push_back(
        at.global(ast::Global::Kind::Var, wayBack_, at.name("none"), "section"));
    declarations_.push_back(at.global(ast::Global::Kind::Var, returning_, at.name("false")));
  }
  return std::move(declarations_);
}

const Exit* detourOf(const Section& section) {
  return section.rule.mechanic == Mechanic::Fight ? section.findExit("fight") : nullptr;
}

}  // namespace ff::adventure
