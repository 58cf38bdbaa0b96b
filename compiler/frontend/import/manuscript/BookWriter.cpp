#include "compiler/frontend/import/manuscript/BookWriter.h"

#include <algorithm>

#include "compiler/frontend/import/AstBuilder.h"
#include "compiler/frontend/import/manuscript/Choices.h"
#include "compiler/frontend/import/manuscript/TextWriter.h"
#include "runtime/support/Numbers.h"

namespace ff::manuscript {
namespace {

constexpr const char* kTurnToAnswer = "turn_to_answer";
constexpr const char* kMarkedPlace = "marked_place";

/// Lines that make one paragraph, with line breaks.
bool continuesLines(const Paragraph& previous, const Paragraph& next) {
  using enum Paragraph::Kind;
  if (next.kind == Prose) return previous.kind == Prose && next.gap == Paragraph::Gap::LineBreak;
  return next.kind == previous.kind && (next.kind == Bullet || next.kind == TableRow ||
                                        next.kind == Contents || next.kind == Verse);
}

class BookWriter {
 public:
  BookWriter(const Manuscript& book, SourceRange whole)
      : book_(book), words_(languages()[book.spoken.main]), whole_(whole), text_(book) {
    for (const Section& section : book.sections)
      highest_ = std::max(highest_, section.number.value_or(0));
  }

  ast::File write() const {
    ast::File file;
    const AstBuilder top({whole_.begin, whole_.begin});
    for (const auto& [field, value] : {std::pair{"title", &book_.title},
                                       {"author", &book_.author},
                                       {"language", &book_.language}}) {
      if (!value->empty())
        file.declarations.push_back(top.declaration(ast::About{field, top.text(*value)}));
    }
    file.declarations.push_back(
        top.declaration(ast::Start{{book_.start, {whole_.begin, whole_.begin}}}));
    if (ast::Block introduction = writeIntroduction(); isShown(introduction))
      file.declarations.push_back(top.declaration(ast::Setup{std::move(introduction)}));
    addStandingRules(file);
    if (!book_.answers.empty()) file.declarations.push_back(writeAnswers(top));

    for (const Section& section : book_.sections) {
      if (!file.sections.empty()) file.sections.back().extent.end = section.name.range.begin;
      file.sections.push_back({.name = section.name,
                               .title = titleOf(section),
                               .body = writeSection(section),
                               .extent = {section.name.range.begin, whole_.end}});
    }
    return file;
  }

 private:
  /// A name such as `section_12a` is never shown, so the reader finds the number here.
  static std::string titleOf(const Section& section) {
    if (section.suffix.empty()) return section.title;
    return std::to_string(*section.number) + section.suffix +
           (section.title.empty() ? "" : ". " + section.title);
  }

  static bool isShown(const ast::Block& block) {
    return std::ranges::any_of(block, [](const ast::Statement& statement) {
      return !std::holds_alternative<ast::Comment>(statement.node);
    });
  }

  static std::vector<Passage> wholly(std::span<const Block> blocks) {
    std::vector<Passage> passages;
    for (const Block& block : blocks) passages.push_back({&block, block.paragraph.whole()});
    return passages;
  }

  static SourceRange rangeOf(Passage passage) {
    return passage.block->paragraph.rangeOf(passage.span);
  }

  ast::Block writeIntroduction() const {
    std::size_t linkCount = 0;
    for (const Block& block : book_.introduction) linkCount += block.links.size();
    if (linkCount < 2) return writeProse(wholly(book_.introduction), /*marksRules=*/false);
    auto [prose, choices] = separateChoices(book_.introduction);
    std::erase_if(choices, [](const Choice& choice) { return choice.link == nullptr; });
    return blockOf(writeProse(prose, /*marksRules=*/false), writeMenu(choices, {}));
  }

  ast::Block writeSection(const Section& section) const {
    const AstBuilder at(section.name.range);
    const auto [prose, choices] = separateChoices(section.blocks);
    ast::Block body = writeProse(prose, /*marksRules=*/true);
    if (&section == &book_.sections.back()) append(body, writeAfterword(section));
    if (choices.empty()) return blockOf(std::move(body), at.finish(outcomeOf(section)));

    const std::size_t endOfProse = prose.empty() ? 0 : rangeOf(prose.back()).end;
    for (const Choice& choice : choices) {
      if (rangeOf(choice.label).begin >= endOfProse) markRule(choice.label, body);
    }
    return blockOf(std::move(body), writeMenu(choices, section));
  }

  static Outcome outcomeOf(const Section& section) {
    using enum Paragraph::Kind;
    for (const Block& block : section.blocks) {
      const Paragraph::Kind kind = block.paragraph.kind;
      if (kind == Victory) return Outcome::Win;
      if (kind == Defeat || kind == Death) return Outcome::Lose;
    }
    return Outcome::End;
  }

  /// It follows the last section if that is an ending. Otherwise no reader would come to it.
  ast::Block writeAfterword(const Section& last) const {
    if (!last.hasWayOn()) return writeProse(wholly(book_.afterword), /*marksRules=*/false);
    std::string text;
    for (const Block& block : book_.afterword) text += "\n" + block.paragraph.text;
    if (text.empty()) return {};
    return blockOf(
        AstBuilder(last.name.range).statement(ast::Comment{"After the last section:" + text}));
  }

  ast::Block writeProse(std::span<const Passage> passages, bool marksRules) const {
    ast::Block block;
    for (auto first = passages.begin(); first != passages.end();) {
      auto end = first + 1;
      while (end != passages.end() &&
             continuesLines((end - 1)->block->paragraph, end->block->paragraph))
        ++end;
      const std::span lines(first, end);
      for (const Passage& line : lines) {
        if (marksRules) markRule(line, block);
      }
      addParagraph(lines, block);
      first = end;
    }
    return block;
  }

  void addParagraph(std::span<const Passage> lines, ast::Block& block) const {
    const Paragraph& paragraph = lines.front().block->paragraph;
    const AstBuilder at(rangeOf(lines.front()));
    switch (paragraph.kind) {
      case Paragraph::Kind::Death: return;
      case Paragraph::Kind::Remark:
        return append(block, at.statement(ast::Comment{paragraph.text}));
      case Paragraph::Kind::SceneBreak:
        return append(block, at.statement(ast::Paragraph{Layout::SceneBreak}));
      case Paragraph::Kind::Picture: {
        ast::Text description = text_.label(lines.front());
        if (description.empty()) description = plainText(std::string(words_.picture));
        return append(block, at.statement(ast::Paragraph{Layout::Picture, std::move(description),
                                                         paragraph.picture}));
      }
      default:
        const Layout layout =
            paragraph.kind == Paragraph::Kind::Verse ? Layout::Verse : Layout::Prose;
        append(block, at.statement(ast::Paragraph{layout, text_.paragraph(lines)}));
    }
  }

  /// Adds a comment for each sentence of the passage that looks like a rule.
  static void markRule(Passage passage, ast::Block& block) {
    const auto& [paragraph, reading, links] = *passage.block;
    auto sentence = std::ranges::partition_point(reading.sentences, [&](const Sentence& each) {
      return each.span.end <= passage.span.begin;
    });
    for (; sentence != reading.sentences.end() && sentence->span.overlaps(passage.span);
         ++sentence) {
      // A sentence of several choices is marked at the first.
      if (!sentence->looksLikeRule || sentence->span.begin < passage.span.begin) continue;
      const ast::Comment comment{"Looks like a rule: " +
                                 shortened(paragraph.textOf(sentence->span), 76)};
      append(block, AstBuilder(rangeOf(passage)).statement(comment));
    }
  }

  ast::Statement writeMenu(std::span<const Choice> choices, const Section& section) const {
    ast::Menu menu;
    for (const auto& [label, link] : choices) {
      const AstBuilder at(rangeOf(label));
      ast::Statement way = at.run(kTurnToAnswer);
      if (link != nullptr) {
        way = at.jump(ast::Name{link->target, label.block->paragraph.rangeOf(link->span)});
      } else if (section.returnsToMark) {
        way = at.jump(at.name(kMarkedPlace));
      } else if (!section.answers.empty()) {
        way = jumpAmong(section.answers, at, rangeOf(label));
      }
      menu.choices.push_back(
          {.range = rangeOf(label), .label = text_.label(label), .body = blockOf(std::move(way))});
    }
    if (section.saysEnd) {
      menu.choices.push_back(
          {.range = section.name.range,
           .label = plainText(std::string(words_.theEnd)),
           .body = blockOf(AstBuilder(section.name.range).finish(outcomeOf(section)))});
    }
    return AstBuilder(rangeOf(choices.front().label)).statement(std::move(menu));
  }

  /// Asks for a number. One that is not listed leads back to the question's section.
  ast::Statement jumpAmong(std::span<const std::string> names, const AstBuilder& at,
                           SourceRange range) const {
    ast::Jump jump{at.call("ask_number", at.text(std::string(words_.askForNumber)), at.number(0),
                           at.number(highest_))};
    for (const std::string& name : names) jump.among.push_back({name, range});
    jump.otherwise = at.name("here");
    return at.statement(std::move(jump));
  }

  /// Each is an action, which the reader is trusted to pick when it applies.
  void addStandingRules(ast::File& file) const {
    const bool marksPlace = std::ranges::any_of(book_.sections, &Section::returnsToMark);
    if (marksPlace) {
      const AstBuilder top({whole_.begin, whole_.begin});
      const std::optional<Word> start = parseInteger<Word>(book_.start);
      file.declarations.push_back(top.global(ast::Global::Kind::Var, kMarkedPlace,
                                             start ? top.number(*start) : top.name(book_.start),
                                             "section"));
    }
    for (const auto& [sentence, target] : book_.rules) {
      const SourceRange range = sentence.rangeOf(sentence.whole());
      const AstBuilder at(range);
      const Block block{sentence};
      ast::Action action{.name = {"rule_" + target, range},
                         .label = text_.label({&block, sentence.whole()})};
      if (marksPlace) append(action.body, at.assign(kMarkedPlace, at.name("here")));
      append(action.body, at.jump(ast::Name{target, range}));
      file.declarations.push_back(at.declaration(std::move(action)));
    }
  }

  ast::Declaration writeAnswers(const AstBuilder& at) const {
    const SourceRange range{whole_.begin, whole_.begin};
    const ast::Comment comment{
        "Looks like a rule: the reader works out a number. These sections may be the answers."};
    return at.declaration(ast::Procedure{
        .name = {kTurnToAnswer, range},
        .body = blockOf(at.statement(comment), jumpAmong(book_.answers, at, range))});
  }

  const Manuscript& book_;
  const Language& words_;
  SourceRange whole_;
  TextWriter text_;
  std::uint32_t highest_ = 0;
};

}  // namespace

ast::File writeBook(const Manuscript& book, SourceRange whole) {
  return BookWriter(book, whole).write();
}

}  // namespace ff::manuscript
