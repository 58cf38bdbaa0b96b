#include "compiler/publish/html/Page.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "compiler/publish/html/Payload.h"
#include "embedded/ff_page_frame.h"
#include "vm/Words.h"

namespace ff {
namespace {

/// Safe between tags and inside a quoted attribute.
std::string asHtml(std::string_view text) {
  return absl::StrReplaceAll({text.data(), text.size()},
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string pictureElement(const Picture& picture, const FileReader& read) {
  return fmt::format("<script type=\"text/plain\" data-picture=\"{}\">data:{};base64,{}</script>\n",
                     asHtml(picture.name), picture.mediaType,
                     absl::Base64Escape(bytesOf(picture, read)));
}

}  // namespace

std::string webPageOf(const Compilation& compilation, const std::string& language,
                      std::span<const BookInLanguage> translations, const FileReader& read) {
  const Book book = compilation.playable();
  std::string payload = playerElement() + payloadOf(book, "");
  std::string languages = language;
  for (const BookInLanguage& translation : translations) {
    payload += payloadOf(translation.book.playable(), '-' + translation.language);
    languages += ' ' + translation.language;
  }
  payload += fmt::format("<div hidden data-languages=\"{}\"></div>\n", languages);
  for (const Picture& picture : compilation.pictures()) payload += pictureElement(picture, read);

  const std::string waiting = fmt::format(
      "{}… {}", say(book, "Opening the book"),
      say(book,
          "If this line stays, open the file in an up-to-date web browser, with JavaScript on."));
  const std::string failure =
      say(book, "This book cannot be opened. The file may be damaged, or the browser too old.");

  std::string title = book.data().title()->str();
  if (title.empty()) title = compilation.sources().bookPath().stem().string();

  // One pass, so that nothing in a title is taken for another of the frame's gaps.
  const std::string_view frame = embedded::pageFrame();
  return absl::StrReplaceAll(
      {frame.data(), frame.size()},
      {{"@LANGUAGE@", language},
       {"@OWN_LANGUAGE@", book.data().words() != nullptr ? book.data().language()->c_str() : "en"},
       {"@WAITING@", asHtml(waiting)},
       {"@FAILURE@", asHtml(failure)},
       {"@TITLE@", asHtml(title)},
       {"@AUTHOR@", asHtml(book.data().author()->string_view())},
       {"@DESCRIPTION@", asHtml(book.data().description()->string_view())},
       {"@PAYLOAD@", payload}});
}

}  // namespace ff
