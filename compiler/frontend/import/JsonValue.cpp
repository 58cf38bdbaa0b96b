#include "compiler/frontend/import/JsonValue.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "compiler/frontend/import/JsonRecovery.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"
#include "vm/Limits.h"

namespace ff::json {
namespace {

using Kind = Value::Kind;

/// A file with more is hardly JSON at all.
constexpr std::size_t kMaxFaults = 1'000;

/// What the parser reads. Its events carry no positions, so this counts the bytes.
struct Input {
  /// Read before the text. It puts a new parser in the state in which the last one stopped.
  std::string preamble;
  std::size_t preambleRead = 0;
  std::string_view text;
  std::size_t read = 0;

  bool isInPreamble() const { return preambleRead < preamble.size(); }
};

struct InputIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  Input* input;

  const char& operator*() const {
    return input->isInPreamble() ? input->preamble[input->preambleRead] : input->text[input->read];
  }

  /// It is compared only with the end.
  bool operator==(const InputIterator& /*end*/) const {
    return input->read == input->text.size() && !input->isInPreamble();
  }

  InputIterator& operator++() {
    ++(input->isInPreamble() ? input->preambleRead : input->read);
    return *this;
  }
};

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  TreeBuilder(Excerpt file, Diagnostics& diagnostics)
      : file_(file), diagnostics_(diagnostics), input_{.text = file.text} {}

  std::optional<Value> build() {
    const InputIterator input{&input_};
    // The parser takes a NUL for the end of the file.
    for (std::size_t faults = 0;
         !nlohmann::json::sax_parse(input, input, this) || accepted_ < file_.text.size();
         ++faults) {
      if (open_.size() > kMaxNesting || faults == kMaxFaults || !recover()) return std::nullopt;
      if (open_.empty() && accepted_ == file_.text.size()) break;
    }
    if (isNestingUnsure_ || hasLostMember_) return std::nullopt;
    return std::move(root_);
  }

  bool null() override {
    return isReplaying() || add({Kind::Null, takeToken(input_.read).range()});
  }
  bool boolean(bool /*value*/) override {
    return addSpelled(Kind::Boolean, takeToken(input_.read));
  }
  bool number_integer(number_integer_t /*value*/) override { return addNumber(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return addNumber(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
    return addNumber();
  }
  bool string(string_t& text) override {
    return add({Kind::String, takeToken(input_.read).range(), text});
  }
  bool binary(binary_t& /*bytes*/) override { return false; }

  bool start_object(std::size_t /*size*/) override { return isReplaying() || open(Kind::Object); }
  bool end_object() override { return close(); }
  bool start_array(std::size_t /*size*/) override { return isReplaying() || open(Kind::List); }
  bool end_array() override { return close(); }

  bool key(string_t& text) override {
    if (isReplaying()) return true;
    const Value quoted{Kind::String, takeToken(input_.read).range()};
    open_.back().members.push_back({text, quoted.focus()});
    last_ = ParseFailure::After::Key;
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return false;
  }

 private:
  bool isReplaying() const { return input_.read == resumedAt_; }
  std::size_t startOfToken() const { return file_.text.find_first_not_of(" \t\r\n,:", accepted_); }

  Excerpt takeToken(std::size_t end) {
    const std::size_t start = startOfToken();
    accepted_ = end;
    return file_.slice(start, end - start);
  }

  /// The parser has read one character past a number, unless the file ends there.
  bool addNumber() {
    const bool endsFile = input_.read == file_.text.size() && isDigit(file_.text.back());
    return addSpelled(Kind::Number, takeToken(endsFile ? input_.read : input_.read - 1));
  }

  bool addSpelled(Kind kind, Excerpt token) {
    return add({kind, token.range(), std::string(token.text)});
  }

  bool add(Value value) {
    last_ = ParseFailure::After::Value;
    followsFault_ = false;
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (open_.back().kind == Kind::List) {
      open_.back().elements.push_back(std::move(value));
    } else {
      open_.back().members.back().value = std::move(value);
    }
    return true;
  }

  bool open(Kind kind) {
    open_.push_back({.kind = kind,
                     .range = takeToken(input_.read).range(),
                     .isDamaged = std::exchange(followsFault_, false)});
    last_ = ParseFailure::After::Opening;
    if (open_.size() <= kMaxNesting) return true;
    diagnostics_.report(
        Code::Limit, open_.back().range,
        "brackets can be nested at most {} deep; look for some that are never closed", kMaxNesting);
    return false;
  }

  bool close() {
    open_.back().range.end = takeToken(input_.read).range().end;
    return closeInnermost();
  }

  bool closeInnermost() {
    Value whole = std::move(open_.back());
    open_.pop_back();
    std::erase_if(whole.members, [](const Member& member) { return member.keyRange.end == 0; });
    return add(std::move(whole));
  }

  /// Reports the fault at which the parser stopped, and prepares for another. False if there is no
  /// going on.
  bool recover() {
    const Excerpt opening =
        open_.empty() ? Excerpt{} : file_.slice(open_.back().range.begin - file_.offset, 1);
    const ParseFailure failure{
        file_,     opening,     last_,
        accepted_, input_.read, last_ == ParseFailure::After::Key && accepted_ == resumedAt_};
    const std::string_view next = file_.text.substr(std::min(startOfToken(), file_.text.size()));
    const bool isWrongBracket =
        next.starts_with(opening.text == "{" ? ']' : '}') && !opening.text.empty();
    // After one bracket is out of place, the others would all seem to be.
    const bool isAboutNesting = isWrongBracket || next.empty() || open_.empty();
    if (!isAboutNesting || !isNestingUnsure_) diagnostics_.add(explain(failure));
    for (Value& value : open_) value.isDamaged = true;
    if (next.empty() ||
        (open_.empty() && last_ == ParseFailure::After::Value && root_.kind != Kind::Object))
      return false;

    resume(isWrongBracket ? closeAtWrongBracket(file_.text.size() - next.size())
                          : findResumption(failure));
    return accepted_ < file_.text.size() || (open_.empty() && root_.kind == Kind::Object);
  }

  /// The bracket closes an outer value if the file has too few of the right kind, and otherwise
  /// stands for one of those.
  Resumption closeAtWrongBracket(std::size_t at) {
    const bool isInList = open_.back().kind == Kind::List;
    if (!unpairedBraces_) {
      unpairedBraces_ = std::ranges::count(file_.text, '{') - std::ranges::count(file_.text, '}');
    }
    const bool isMistyped = isInList ? *unpairedBraces_ < 0 : *unpairedBraces_ <= 0;
    closeInnermost();
    return {at + (isMistyped || open_.empty() ? 1 : 0), ParseFailure::After::Value, true};
  }

  void forgetLastValue() {
    Value& parent = open_.back();
    if (!parent.members.empty()) parent.members.back().value = {};
    if (!parent.elements.empty()) parent.elements.pop_back();
  }

  void resume(Resumption next) {
    const bool hadName = last_ == ParseFailure::After::Key;
    // What follows the end of the adventure is probably more of it.
    if (open_.empty() && last_ == ParseFailure::After::Value &&
        next.after == ParseFailure::After::Opening)
      open_.push_back(std::exchange(root_, {}));
    const bool isInObject = !open_.empty() && open_.back().kind == Kind::Object;
    if (isInObject && next.after == ParseFailure::After::Key && !hadName)
      open_.back().members.emplace_back();
    if (next.spoilsLastValue) forgetLastValue();
    hasLostMember_ |= open_.size() == 1 && next.hasSkippedEntry;
    isNestingUnsure_ |= next.isNestingUnsure;
    followsFault_ = true;
    last_ = next.after;
    accepted_ = resumedAt_ = next.at;

    std::string preamble;
    for (const Value& value : open_) preamble += value.kind == Kind::List ? "[" : R"({"":)";
    if (last_ == ParseFailure::After::Value) preamble += "null";
    if (last_ == ParseFailure::After::Opening && isInObject)
      preamble.resize(preamble.rfind('{') + 1);
    input_ = {std::move(preamble), 0, file_.text, next.at};
  }

  Excerpt file_;
  Diagnostics& diagnostics_;
  Input input_;
  std::size_t resumedAt_ = 0;
  std::size_t accepted_ = 0;
  ParseFailure::After last_ = ParseFailure::After::Opening;
  /// The lists and objects that are not closed yet, outermost first.
  std::vector<Value> open_;
  Value root_;
  bool followsFault_ = false;
  bool isNestingUnsure_ = false;
  bool hasLostMember_ = false;
  std::optional<std::ptrdiff_t> unpairedBraces_;
};

}  // namespace

SourceRange Value::focus() const {
  if (kind == Kind::List || kind == Kind::Object) return {range.begin, range.begin + 1};
  const bool hasInside = kind == Kind::String && range.end - range.begin > 2;
  return hasInside ? SourceRange{range.begin + 1, range.end - 1} : range;
}

std::optional<Value> parse(Excerpt file, Diagnostics& diagnostics) {
  return TreeBuilder(file.narrowedTo(unicode::trim(file.text)), diagnostics).build();
}

}  // namespace ff::json
