#include "compiler/frontend/import/manuscript/formats/Package.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "compiler/frontend/source/Limits.h"
#include "runtime/support/Unicode.h"

namespace ff::manuscript {
namespace {

std::string_view withoutPrefix(std::string_view name) { return name.substr(name.find(':') + 1); }

[[noreturn]] void refuseMarkup(std::string_view limit) {
  throw BadDocument(
      Code::Limit,
      fmt::format("unpacks to more than {} of XML; split it into several books", limit));
}

}  // namespace

Package::Package(std::string_view bytes, std::string_view kind) : kind_(kind) {
  // Word wraps a file that has a password in the container of its old format.
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw BadDocument(
        Code::BadDocument,
        "is encrypted, or is in Word's old .doc format; save a copy as .docx, with no password");
  }
  if (bytes.empty()) throw BadDocument(Code::BadDocument, "is empty; save it again");
  if (!bytes.starts_with("PK"))
    throw BadDocument(Code::BadDocument,
                      fmt::format("is not {}; open it, and save it as one", kind));
  try {
    zip_.emplace(bytes, kMaxSourceBytes);
  } catch (const ZipError& error) {
    throw BadDocument(Code::BadDocument, error.what());
  }
}

std::optional<std::string> Package::read(const std::string& path) {
  try {
    return zip_->read(path);
  } catch (const ZipError& error) {
    throw BadDocument(Code::BadDocument, error.what());
  }
}

pugi::xml_node Package::xml(const std::string& path) {
  if (zip_->sizeOf(path) > kMaxXmlBytes - xmlBytes_)
    refuseMarkup(fmt::format("{} MiB", kMaxXmlBytes / kMebibyte));
  std::optional<std::string> bytes = read(path);
  if (!bytes) return {};
  xmlBytes_ += bytes->size();
  xmlTags_ += std::ranges::count(*bytes, '<');
  if (xmlTags_ > kMaxXmlTags) refuseMarkup(fmt::format("{} tags", fmt::group_digits(kMaxXmlTags)));
  std::string& text = texts_.emplace_back(std::move(*bytes));
  pugi::xml_document& part = parts_.emplace_back();
  if (!part.load_buffer_inplace(text.data(), text.size(),
                                pugi::parse_default | pugi::parse_ws_pcdata)) {
    throw BadDocument(Code::BadDocument,
                      "is damaged; open it in the program that made it, and save it again");
  }
  return part.document_element();
}

pugi::xml_node Package::requiredXml(const std::string& path) {
  const pugi::xml_node root = xml(path);
  if (!root)
    throw BadDocument(Code::BadDocument,
                      fmt::format("is not {}; open it, and save it as one", kind_));
  return root;
}

void Package::addPicture(const std::string& path, std::string_view description,
                         DocumentBuilder& builder) {
  const auto [entry, isNew] = pictureNames_.try_emplace(path, unicode::printable(path));
  std::optional<std::string> bytes = isNew ? read(path) : std::nullopt;
  if (bytes) {
    // The name will be a file's, so nothing of the archive's own is kept but a plain extension.
    std::string extension = unicode::folded(std::filesystem::path(path).extension().string());
    if (extension.size() > 5 ||
        extension.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1) != std::string::npos)
      extension.clear();
    ast::EmbeddedPictures& pictures = builder.document().pictures;
    entry->second = fmt::format("picture-{}{}", pictures.size() + 1, extension);
    pictures.emplace(entry->second, std::make_shared<const std::string>(std::move(*bytes)));
  }
  builder.addPicture({entry->second}, description);
}

std::string_view localNameOf(pugi::xml_node node) { return withoutPrefix(node.name()); }

pugi::xml_node childOf(pugi::xml_node node, std::string_view name) {
  return node.find_child([&](pugi::xml_node child) { return localNameOf(child) == name; });
}

pugi::xml_node descendantOf(pugi::xml_node node, std::string_view name) {
  return node.find_node([&](pugi::xml_node each) { return localNameOf(each) == name; });
}

pugi::xml_attribute attributeOf(pugi::xml_node node, std::string_view name) {
  return node.find_attribute(
      [&](pugi::xml_attribute each) { return withoutPrefix(each.name()) == name; });
}

DepthGuard::DepthGuard(int& depth) : depth_(depth) {
  constexpr int kMaxDepth = 200;
  if (++depth_ > kMaxDepth)
    throw BadDocument(Code::Limit, "has tables or lists nested too deeply; simplify its layout");
}

Font Font::over(const Font& base) const {
  const auto either = [&](std::optional<bool> Font::* field) {
    return this->*field ? this->*field : base.*field;
  };
  return {either(&Font::isBold),       either(&Font::isItalic),
          either(&Font::isUnderlined), either(&Font::isHidden),
          either(&Font::isStruck),     language.empty() ? base.language : language};
}

void Font::write(std::string_view words, DocumentBuilder& builder) const {
  if (isHidden == true || isStruck == true) return;
  // In a manuscript, underlining has always stood for italics.
  const bool isSlanted = isItalic == true || (isUnderlined == true && !builder.isInLink());
  const auto emphasis = static_cast<Emphasis>((isSlanted ? 1 : 0) | (isBold == true ? 2 : 0));
  const auto isPlain = [](char byte) { return (byte >= ' ' && byte < '\x7F') || byte == '\t'; };
  const std::uint32_t origin = builder.line().text.size();
  if (std::ranges::all_of(words, isPlain)) {
    builder.addText(words, emphasis, origin);
  } else {
    builder.addText(unicode::printable(words), emphasis, origin);
  }
  builder.countLanguage(language, words.size());
}

std::string formatCounter(std::int64_t value, char format) {
  if (format == '1' || value < 1) return std::to_string(value);
  if (format == 'a' || format == 'A') return {static_cast<char>(format + (value - 1) % 26)};
  std::string roman;
  value %= 100;
  for (const auto& [worth, letters] : {std::pair{90, "xc"},
                                       {50, "l"},
                                       {40, "xl"},
                                       {10, "x"},
                                       {9, "ix"},
                                       {5, "v"},
                                       {4, "iv"},
                                       {1, "i"}}) {
    for (; value >= worth; value -= worth) roman += letters;
  }
  if (format == 'I')
    std::ranges::transform(roman, roman.begin(), [](char letter) { return letter - 'a' + 'A'; });
  return roman;
}

std::optional<Paragraph::Kind> kindOfStyle(std::string_view name) {
  const std::string folded = unicode::folded(name);
  if (folded == "title") return Paragraph::Kind::Title;
  if (folded == "author") return Paragraph::Kind::Author;
  if (folded == "subtitle") return Paragraph::Kind::Prose;
  if (folded == "arrival") return Paragraph::Kind::Arrival;
  if (folded == "victory") return Paragraph::Kind::Victory;
  if (folded == "defeat") return Paragraph::Kind::Defeat;
  if (folded == "section title") return Paragraph::Kind::Heading;
  if (folded.starts_with("toc ") || folded.starts_with("contents "))
    return Paragraph::Kind::Contents;
  return std::nullopt;
}

}  // namespace ff::manuscript
