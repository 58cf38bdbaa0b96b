#include "compiler/frontend/syntax/AstEncoding.h"

#include "compiler/frontend/syntax/Fields.h"

namespace ff {
namespace {

/// A number takes seven bits to a byte, lowest first. This bit says that more follow.
constexpr unsigned kMoreBytes = 0x80;

template <typename Value>
concept Scalar = std::is_integral_v<Value> || std::is_enum_v<Value>;

template <typename Value>
concept Struct = std::is_aggregate_v<Value>;

struct AstEncoder {
  std::uint32_t offset;
  std::string bytes;

  void write(Scalar auto value) {
    auto rest = static_cast<std::uint64_t>(value);
    for (; rest >= kMoreBytes; rest >>= 7) bytes += static_cast<char>(rest | kMoreBytes);
    bytes += static_cast<char>(rest);
  }

  void write(const SourceRange& range) {
    write(range.begin == 0 ? 0 : range.begin - offset + 1);
    write(range.end - range.begin);
  }

  void write(const std::string& text) {
    write(text.size());
    bytes += text;
  }

  template <typename Element>
  void write(const std::vector<Element>& elements) {
    write(elements.size());
    for (const Element& element : elements) write(element);
  }

  template <typename Value>
  void write(const std::unique_ptr<Value>& value) {
    write(value != nullptr);
    if (value) write(*value);
  }

  template <typename Value>
  void write(const std::optional<Value>& value) {
    write(value.has_value());
    if (value) write(*value);
  }

  template <typename... Kinds>
  void write(const std::variant<Kinds...>& node) {
    write(node.index());
    std::visit([this](const auto& kind) { this->write(kind); }, node);
  }

  void write(const Struct auto& whole) {
    std::apply([&](const auto&... field) { (write(field), ...); }, fieldsOf(whole));
  }
};

struct AstDecoder {
  std::uint32_t offset;
  std::string_view bytes;

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(bytes.front());
      bytes.remove_prefix(1);
      value |= std::uint64_t{byte % kMoreBytes} << shift;
      if (byte < kMoreBytes) return value;
    }
  }

  template <Scalar Value>
  void read(Value& value) {
    value = static_cast<Value>(number());
  }

  void read(SourceRange& range) {
    read(range.begin);
    if (range.begin != 0) range.begin += offset - 1;
    range.end = range.begin + number();
  }

  void read(std::string& text) {
    const std::size_t size = number();
    text = bytes.substr(0, size);
    bytes.remove_prefix(size);
  }

  template <typename Element>
  void read(std::vector<Element>& elements) {
    elements = std::vector<Element>(number());
    for (Element& element : elements) read(element);
  }

  template <typename Value>
  void read(std::unique_ptr<Value>& value) {
    if (number() != 0) read(*(value = std::make_unique<Value>()));
  }

  template <typename Value>
  void read(std::optional<Value>& value) {
    if (number() != 0) read(value.emplace());
  }

  template <typename... Kinds>
  void read(std::variant<Kinds...>& node) {
    std::size_t before = number();
    ((before-- == 0 ? read(node.template emplace<Kinds>()) : void()), ...);
  }

  void read(Struct auto& whole) {
    std::apply([&](auto&... field) { (read(field), ...); }, fieldsOf(whole));
  }
};

}  // namespace

std::string encodeDeclarations(const std::vector<ast::Declaration>& declarations,
                               std::uint32_t offset) {
  AstEncoder encoder{offset};
  encoder.write(declarations);
  return std::move(encoder.bytes);
}

std::vector<ast::Declaration> decodeDeclarations(std::string_view bytes, std::uint32_t offset) {
  std::vector<ast::Declaration> declarations;
  AstDecoder{offset, bytes}.read(declarations);
  return declarations;
}

}  // namespace ff
