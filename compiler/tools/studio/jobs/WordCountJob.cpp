#include "compiler/tools/studio/jobs/Job.h"
#include "runtime/support/Unicode.h"

namespace ff::studio {
namespace {

/// Counts what a reader can be shown as story: paragraphs, choices, titles and closing texts. An
/// inserted value is one word, and all the phrases of a text that varies count.
class WordCounter {
 public:
  std::size_t count() const { return count_; }

  /// As word processors do: runs between spaces, and each character of a script without spaces.
  void add(std::string_view text) {
    while (!text.empty()) {
      const auto [code, size] = unicode::first(text);
      text.remove_prefix(size);
      if (unicode::isBlank(code) || code == U'\n' || code == U'—') {
        endWord();
      } else if (unicode::isNamePart(code)) {
        if (unicode::isUnspaced(code)) endWord();
        continueWord();
        if (unicode::isUnspaced(code)) endWord();
      }
    }
  }

  void add(const ast::Block& block) {
    for (const ast::Statement& statement : block)
      std::visit([&](const auto& node) { this->addNode(node); }, statement.node);
  }

  void add(const ast::Declaration& declaration) {
    std::visit([&](const auto& node) { this->addNode(node); }, declaration.node);
  }

 private:
  void continueWord() { count_ += std::exchange(isInWord_, true) ? 0 : 1; }
  void endWord() { isInWord_ = false; }

  void addText(const ast::Text& text) {
    endWord();
    for (const ast::TextPart& part : text) {
      add(part.words);
      if (part.insert) addValue(*part.insert);
    }
  }

  void addValue(const ast::Expr& value) {
    if (const auto* varying = std::get_if<ast::Phrases>(&value.node)) {
      for (const ast::Text& phrase : varying->phrases) addText(phrase);
    } else if (const auto* literal = std::get_if<ast::TextLiteral>(&value.node)) {
      addText(literal->text);
    } else {
      continueWord();
    }
  }

  void addNode(const ast::Paragraph& paragraph) {
    if (paragraph.layout != Layout::Picture) addText(paragraph.text);
  }
  void addNode(const ast::Menu& menu) {
    for (const ast::Choice& choice : menu.choices) {
      addText(choice.label);
      add(choice.body);
    }
  }
  void addNode(const ast::Finish& finish) {
    if (finish.summary) addValue(*finish.summary);
  }
  void addNode(const ast::If& test) {
    for (const ast::Branch& branch : test.branches) add(branch.body);
  }
  void addNode(const ast::Match& match) {
    for (const ast::Arm& arm : match.arms) add(arm.body);
  }
  void addNode(const auto& node) {
    if constexpr (requires { node.body; }) add(node.body);
  }

  std::size_t count_ = 0;
  bool isInWord_ = false;
};

}  // namespace

Json countWords(Job& job) {
  Sources sources;
  Diagnostics ignored;
  const ast::Book book = loadBook(job.text("book"), job.folder().reader(), sources, ignored);
  WordCounter rest;
  for (const ast::Book::Module& module : book.modules) {
    if (!module.library.empty()) continue;
    for (const ast::Declaration& declaration : module.declarations) rest.add(declaration);
  }
  std::size_t total = rest.count();
  Json sections = Json::object();
  for (const ast::Section& section : book.sections) {
    WordCounter counter;
    counter.add(section.title);
    counter.add(section.body);
    sections[section.name.text] = counter.count();
    total += counter.count();
  }
  return {{"total", total}, {"sections", sections}};
}

}  // namespace ff::studio
