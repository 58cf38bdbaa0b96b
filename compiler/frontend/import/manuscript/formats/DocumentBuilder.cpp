#include "compiler/frontend/import/manuscript/formats/DocumentBuilder.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/frontend/import/manuscript/Tokens.h"
#include "runtime/support/Unicode.h"

namespace ff::manuscript {
namespace {

using Kind = Paragraph::Kind;
using Gap = Paragraph::Gap;

bool isOrnament(std::string_view text) {
  return text == "⁂" ||
         (text.size() >= 3 && text.find_first_not_of("*-_=~# \t") == std::string_view::npos);
}

}  // namespace

void requireTextWithinLimit(std::size_t bytes) {
  if (bytes <= kMaxTextBytes) return;
  throw BadDocument(Code::Limit,
                    fmt::format("holds more than {} MiB of text; split it into several books",
                                kMaxTextBytes / kMebibyte));
}

void DocumentBuilder::beginParagraph(Kind kind, int level, Gap gap) {
  endParagraph();
  isInParagraph_ = true;
  line_.kind = kind;
  line_.level = level;
  line_.gap = gap;
}

void DocumentBuilder::breakLine(Gap gap) {
  // Only the first line has the bullet, or is the heading.
  const bool isFirstOnly = line_.kind == Kind::Bullet || line_.kind == Kind::Heading;
  if (isFirstOnly && !unicode::trim(line_.text).empty() && !isOrnament(line_.text)) {
    beginParagraph(Kind::Prose, 0, gap);
  } else {
    beginParagraph(line_.kind, line_.level, gap);
  }
}

void DocumentBuilder::countText(std::size_t bytes) {
  bytes_ += bytes;
  requireTextWithinLimit(bytes_);
}

void DocumentBuilder::addText(std::string_view words, Emphasis emphasis, std::uint32_t origin) {
  countText(words.size());
  line_.append(words, emphasis, origin);
}

void DocumentBuilder::beginLink(std::string anchor, bool showsPage) {
  constexpr std::size_t kMaxAnchorBytes = 256;
  endLink();
  anchor.resize(std::min(anchor.size(), kMaxAnchorBytes));
  link_ = {{line_.text.size()}, std::move(anchor), showsPage};
}

void DocumentBuilder::endLink() {
  if (!link_) return;
  link_->span = line_.trimmed({link_->span.begin, line_.text.size()});
  line_.addHyperlink(*std::exchange(link_, std::nullopt));
}

void DocumentBuilder::addPicture(ast::Name file, std::string_view description) {
  countText(file.text.size() + description.size());
  Paragraph picture{.kind = Kind::Picture, .picture = std::move(file)};
  picture.append(unicode::printable(unicode::trim(description)), Emphasis::None,
                 picture.picture.range.begin);
  pictures_.push_back(std::move(picture));
}

void DocumentBuilder::endParagraph() {
  std::optional<Hyperlink> open = link_;
  endLink();
  if (open) beginLink(std::move(open->anchor), open->showsPage);
  if (link_) link_->span = {};

  Span words = line_.trimmed(line_.whole());
  std::vector<Paragraph>& paragraphs = document_.paragraphs;
  if (words.size() > 0 || line_.kind == Kind::SceneBreak) {
    if (line_.kind == Kind::Verse) words.begin = 0;
    if (words.size() < line_.text.size()) line_ = line_.slice(words);
    if (line_.kind != Kind::Verse && isOrnament(line_.text)) line_.kind = Kind::SceneBreak;
    if (std::exchange(followsBlankLine_, false)) line_.gap = Gap::BlankLine;
    line_.isInTable = !rows_.empty();
    paragraphs.push_back(std::exchange(line_, {}));
  } else {
    followsBlankLine_ |= isInParagraph_;
    line_ = {.anchors = std::move(line_.anchors)};
  }
  isInParagraph_ = false;
  std::ranges::move(std::exchange(pictures_, {}), std::back_inserter(paragraphs));
  if (paragraphs.size() > kMaxParagraphs) {
    throw BadDocument(Code::Limit,
                      fmt::format("has more than {} paragraphs; split it into several books",
                                  fmt::group_digits(kMaxParagraphs)));
  }
}

void DocumentBuilder::endTextBox(std::size_t anchor, std::size_t box) {
  std::vector<Paragraph>& paragraphs = document_.paragraphs;
  if (anchor >= box || paragraphs.size() != box + 1 || !paragraphs.back().isText()) return;
  const std::vector<Token> tokens = tokenize(paragraphs.back().text);
  const auto isProse = [](const Token& token) {
    return token.isWord() && !token.mayNameSection() && token.languagesAs(Role::Section) == 0;
  };
  if (std::ranges::count_if(tokens, &Token::mayNameSection) == 1 &&
      std::ranges::none_of(tokens, isProse) && !tokens.front().isMark(U"→"))
    std::rotate(paragraphs.begin() + anchor, paragraphs.end() - 1, paragraphs.end());
}

void DocumentBuilder::beginRow() {
  endParagraph();
  rows_.push_back({document_.paragraphs.size(), document_.paragraphs.size()});
}

void DocumentBuilder::endCell() {
  endParagraph();
  if (rows_.empty()) return;
  Row& row = rows_.back();
  const std::span cell = std::span(document_.paragraphs).subspan(row.startOfCell);
  row.isSimple &= cell.empty() || (cell.size() == 1 && cell.front().kind == Kind::Prose);
  row.startOfCell = document_.paragraphs.size();
}

void DocumentBuilder::endRow() {
  endCell();
  const Row row = rows_.back();
  rows_.pop_back();
  std::vector<Paragraph>& paragraphs = document_.paragraphs;
  if (!row.isSimple || paragraphs.size() < row.start + 2) return;
  Paragraph& first = paragraphs[row.start];
  first.kind = Kind::TableRow;
  for (const Paragraph& cell : std::span(paragraphs).subspan(row.start + 1)) first.join("\t", cell);
  paragraphs.resize(row.start + 1);
}

Document DocumentBuilder::finish() {
  endParagraph();
  const auto most =
      std::ranges::max_element(languages_, {}, [](const auto& each) { return each.second; });
  if (most != languages_.end()) document_.language = most->first;
  return std::move(document_);
}

}  // namespace ff::manuscript
