#include "compiler/driver/PictureFormat.h"

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

std::string_view textAfter(std::string_view mark, std::string_view text) {
  const std::size_t at = text.find(mark);
  return at == std::string_view::npos ? "" : text.substr(at + mark.size());
}

/// Past XML's declaration, its comments and its DOCTYPE.
std::string_view skipXmlPrologue(std::string_view xml) {
  for (xml = unicode::trimStart(xml); xml.starts_with("<?") || xml.starts_with("<!");) {
    const bool hasEntities = xml.substr(0, xml.find('>')).find('[') != std::string_view::npos;
    if (xml.starts_with("<!--")) {
      xml = textAfter("-->", xml);
    } else {
      xml = textAfter(">", hasEntities ? textAfter("]", xml) : xml);
    }
    xml = unicode::trimStart(xml);
  }
  return xml;
}

}  // namespace

PictureFormat pictureFormatOf(std::string_view head) {
  if (head.starts_with("\x89PNG\r\n\x1A\n")) return {"image/png"};
  if (head.starts_with("\xFF\xD8\xFF")) return {"image/jpeg"};
  if (head.starts_with("GIF87a") || head.starts_with("GIF89a")) return {"image/gif"};
  if (head.starts_with("RIFF") && head.find("WEBP") == 8) return {"image/webp"};
  if (skipXmlPrologue(head).starts_with("<svg")) {
    if (head.find("http://www.w3.org/2000/svg") != std::string_view::npos) return {"image/svg+xml"};
    return {.fault = R"(is an SVG that a browser would not draw; add )"
                     R"(`xmlns="http://www.w3.org/2000/svg"` to its `<svg>` tag)"};
  }
  if (head.empty()) return {.fault = "is empty; save the picture again"};
  if (head.starts_with("version https://git-lfs"))
    return {.fault = "is only Git LFS's pointer to a picture; run `git lfs pull`"};
  return {.fault = "is not a PNG, JPEG, GIF, WebP or SVG; save the picture as one of those"};
}

}  // namespace ff
