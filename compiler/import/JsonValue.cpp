#include "compiler/import/JsonValue.h"

#include <nlohmann/json.hpp>

#include "compiler/import/JsonSyntax.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"
#include "vm/Limits.h"

namespace ff::json {
namespace {

using Kind = Value::Kind;

/// The parser's events carry no positions, so its input keeps a count of what it has read.
struct CountingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  std::string_view::iterator at;
  std::size_t* count;

  const char& operator*() const { return *at; }
  bool operator==(const CountingIterator&) const = default;

  CountingIterator& operator++() {
    ++at;
    ++*count;
    return *this;
  }
};

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  TreeBuilder(Excerpt file, Diagnostics& diagnostics) : file_(file), diagnostics_(diagnostics) {}

  std::optional<Value> build() {
    const CountingIterator begin{file_.text.begin(), &read_};
    const CountingIterator end{file_.text.end(), &read_};
    if (!nlohmann::json::sax_parse(begin, end, this)) return std::nullopt;
    if (accepted_ == file_.text.size()) return std::move(root_);
    // The parser takes a NUL for the end of the file.
    refuse();
    return std::nullopt;
  }

  bool null() override { return add({Kind::Null, takeToken(read_).range()}); }
  bool boolean(bool /*value*/) override { return addSpelled(Kind::Boolean, takeToken(read_)); }
  bool number_integer(number_integer_t /*value*/) override { return addNumber(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return addNumber(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
    return addNumber();
  }
  bool string(string_t& text) override {
    return add({Kind::String, takeToken(read_).range(), text});
  }
  bool binary(binary_t& /*bytes*/) override { return refuse(); }

  bool start_object(std::size_t /*size*/) override { return open(Kind::Object); }
  bool end_object() override { return close(); }
  bool start_array(std::size_t /*size*/) override { return open(Kind::List); }
  bool end_array() override { return close(); }

  bool key(string_t& text) override {
    const Value quoted{Kind::String, takeToken(read_).range()};
    open_.back().members.push_back({text, quoted.focus()});
    last_ = Stop::After::Key;
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return refuse();
  }

 private:
  std::size_t startOfToken() const { return file_.text.find_first_not_of(" \t\r\n,:", accepted_); }

  Excerpt takeToken(std::size_t end) {
    const std::size_t start = startOfToken();
    accepted_ = end;
    return file_.slice(start, end - start);
  }

  /// The parser has read one character past a number, unless the file ends there.
  bool addNumber() {
    const bool endsFile = read_ == file_.text.size() && isDigit(file_.text.back());
    return addSpelled(Kind::Number, takeToken(endsFile ? read_ : read_ - 1));
  }

  bool addSpelled(Kind kind, Excerpt token) {
    return add({kind, token.range(), std::string(token.text)});
  }

  bool add(Value value) {
    last_ = Stop::After::Value;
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
    open_.push_back({kind, takeToken(read_).range()});
    last_ = Stop::After::Opening;
    if (open_.size() <= kMaxNesting) return true;
    diagnostics_.report(
        Code::Limit, open_.back().range,
        "brackets can be nested at most {} deep; look for some that are never closed", kMaxNesting);
    return false;
  }

  bool close() {
    Value whole = std::move(open_.back());
    open_.pop_back();
    whole.range.end = takeToken(read_).range().end;
    return add(std::move(whole));
  }

  bool refuse() {
    const Excerpt opening =
        open_.empty() ? Excerpt{} : file_.slice(open_.back().range.begin - file_.offset, 1);
    diagnostics_.add(explain({file_, opening, last_, accepted_, read_}));
    return false;
  }

  Excerpt file_;
  Diagnostics& diagnostics_;
  std::size_t read_ = 0;
  std::size_t accepted_ = 0;
  Stop::After last_ = Stop::After::Opening;
  /// The lists and objects that are not closed yet, outermost first.
  std::vector<Value> open_;
  Value root_;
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
