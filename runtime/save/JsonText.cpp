#include "runtime/save/JsonText.h"

#include <algorithm>
#include <charconv>

namespace ff::save {
namespace {

/// Each part takes up to a hundred bytes in the tree, and printing a tree is recursive.
bool isModest(std::string_view text) {
  constexpr std::size_t kMostParts = 2'000'000;
  constexpr std::ptrdiff_t kDeepest = kMaxNesting + 16;
  std::size_t parts = 0;
  std::ptrdiff_t depth = 0;
  bool isInString = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char mark = text[at];
    if (mark == '"') isInString = !isInString;
    if (mark == '\\') ++at;
    if (isInString) continue;
    const bool opens = mark == '[' || mark == '{';
    if (mark == ']' || mark == '}') --depth;
    if (opens && ++depth > kDeepest) return false;
    if ((opens || mark == ',') && ++parts > kMostParts) return false;
  }
  return true;
}

template <typename Integer>
bool takeInteger(std::string_view& text, Integer& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error == std::errc();
}

bool takeMark(std::string_view& text, char mark) {
  if (!text.starts_with(mark)) return false;
  text.remove_prefix(1);
  return true;
}

/// Empties an array or an object from its leaves up.
void clearTree(Json& value) {
  if (auto* elements = value.get_ptr<Json::array_t*>()) {
    for (Json& element : *elements) clearTree(element);
    elements->clear();
  } else if (auto* fields = value.get_ptr<Json::object_t*>()) {
    for (auto& [name, part] : *fields) clearTree(part);
    fields->clear();
  }
}

/// Builds a tree in a root that the caller owns. `Json::parse` would destroy its own if it failed.
class TreeBuilder final : public Json::json_sax_t {
 public:
  explicit TreeBuilder(Json& root) : next_(&root) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(std::int64_t value) override { return add(value); }
  bool number_unsigned(std::uint64_t value) override { return add(value); }
  bool number_float(double value, const std::string& /*text*/) override { return add(value); }
  bool string(std::string& value) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return add(Json::value_t::object); }
  bool start_array(std::size_t /*size*/) override { return add(Json::value_t::array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    next_ = &(*open_.back()->get_ptr<Json::object_t*>())[name];
    // The last field of a name replaces an earlier one.
    clearTree(*next_);
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    return false;
  }

 private:
  bool add(Json value) {
    if (!open_.empty() && open_.back()->is_array())
      next_ = &open_.back()->get_ptr<Json::array_t*>()->emplace_back();
    *next_ = std::move(value);
    if (next_->is_structured()) open_.push_back(next_);
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  Json* next_;
  std::vector<Json*> open_;
};

}  // namespace

void JsonDeleter::operator()(Json* root) const {
  clearTree(*root);
  delete root;
}

JsonDocument parse(std::string_view text) {
  JsonDocument document(new Json);
  TreeBuilder builder(*document);
  if (isModest(text) && Json::sax_parse(text, &builder)) return document;
  return JsonDocument(new Json(Json::value_t::discarded));
}

std::string dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

const Json& field(const Json& object, std::string_view name) {
  static const Json kNull;
  const Json::object_t& fields = fieldsOf(object);
  const auto found = fields.find(name);
  return found != fields.end() ? found->second : kNull;
}

std::string_view textOf(const Json& value) {
  return value.is_string() ? value.get_ref<const std::string&>() : std::string_view();
}

std::span<const Json> elementsOf(const Json& value) {
  return value.is_array() ? value.get_ref<const Json::array_t&>() : std::span<const Json>();
}

const Json::object_t& fieldsOf(const Json& value) {
  static const Json::object_t kNone;
  return value.is_object() ? value.get_ref<const Json::object_t&>() : kNone;
}

std::string quote(std::string_view text) {
  const auto isPlain = [](char byte) {
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
  };
  if (!std::ranges::all_of(text, isPlain)) return dump(Json(text));
  return '"' + std::string(text) + '"';
}

JsonBuilder& JsonBuilder::add(std::string_view value) {
  if (!items_.empty()) items_ += ',';
  items_ += value;
  return *this;
}

JsonBuilder& JsonBuilder::add(std::string_view name, std::string_view value) {
  add(quote(name));
  items_ += ':';
  items_ += value;
  return *this;
}

std::string hexOf(std::uint64_t number) {
  std::string digits;
  for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[number >> shift & 15];
  return digits;
}

std::string writeWords(std::span<const Word> words) {
  std::string text;
  for (auto run = words.begin(); run != words.end();) {
    const auto end = std::find_if(run, words.end(), [&](Word word) { return word != *run; });
    if (!text.empty()) text += ' ';
    text += std::to_string(*run);
    if (end - run > 1) text += '*' + std::to_string(end - run);
    run = end;
  }
  return '"' + text + '"';
}

std::optional<std::vector<Word>> readWords(const Json& value, std::size_t most) {
  std::vector<Word> words;
  for (std::string_view text = textOf(value); !text.empty(); takeMark(text, ' ')) {
    Word word = 0;
    std::size_t count = 1;
    if (!takeInteger(text, word) || (takeMark(text, '*') && !takeInteger(text, count)) ||
        count > most - words.size()) {
      return std::nullopt;
    }
    words.insert(words.end(), count, word);
  }
  return words;
}

}  // namespace ff::save
