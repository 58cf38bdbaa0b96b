#include "compiler/publish/paper/plan/Phrases.h"

#include <algorithm>

#include "compiler/publish/paper/StepWalk.h"
#include "compiler/publish/paper/wording/Text.h"
#include "runtime/support/Unicode.h"

namespace ff::paper {

using model::Op;

namespace {

bool isWordOrTwo(const std::string& words) {
  constexpr std::size_t kMaxLength = 24;
  return unicode::countCharacters(words) <= kMaxLength && std::ranges::count(words, ' ') <= 1 &&
         words.find_first_of(".,;:!?\n") == std::string::npos;
}

bool areFormsOfOneWord(std::string_view a, std::string_view b) {
  a.remove_prefix(a.rfind(' ') + 1);
  b.remove_prefix(b.rfind(' ') + 1);
  const auto stem = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  return stem >= 3 && 2 * stem > std::min(a.size(), b.size());
}

class PhraseSettler {
 public:
  PhraseSettler(const model::Book& book, const Simplifier& simple, const Cells& secrets)
      : book_(book), simple_(simple), secrets_(secrets) {}

  Expr settle(const Expr& text) {
    forEachPart(text, [&](const Expr& part) {
      if (part.op != Op::Show || part.operands.front().type != model::kInt) return;
      const auto isCount = [](const Expr& each) { return cellOf(each).has_value(); };
      if (const Expr* count = findPart(part, isCount)) counts_.push_back(*count);
    });
    return settled(text);
  }

 private:
  Expr settled(const Expr& text) const {
    if (text.type != model::kText || text.operands.empty()) return text;
    Expr node = text;
    for (Expr& operand : node.operands) operand = settled(operand);
    node = simple_.reduce(std::move(node));
    if (node.op != Op::Choose) return node;
    if (const std::optional<bool> holds = truthForMany(node.operands[0]))
      return node.operands[*holds ? 1 : 2];
    return bothForms(node).value_or(node);
  }

  /// Of a condition that only picks the plural of a number which the text shows.
  std::optional<bool> truthForMany(const Expr& condition) const {
    const auto setsBound = [](const Expr& part) {
      return (part.op == Op::GreaterEqual || part.op == Op::Equal) && cellOf(part.operands[0]) &&
             part.operands[1].value > 4;
    };
    if (findPart(condition, setsBound) != nullptr) return std::nullopt;
    for (const Expr& count : counts_) {
      // In every language of CLDR's that has several plurals, this is an ordinary one.
      const Expr truth = simple_.replace(condition, count, numberOf(8));
      if (truth.isConstant()) return isTrue(truth);
    }
    return std::nullopt;
  }

  std::optional<Expr> bothForms(const Expr& choice) const {
    const std::optional<std::string> yes = simple_.shown(choice.operands[1]);
    const std::optional<std::string> no = simple_.shown(choice.operands[2]);
    if (!yes || !no || !isWordOrTwo(*yes) || !isWordOrTwo(*no)) return std::nullopt;
    const auto isSecret = [&](const Expr& part) {
      const std::optional<Cell> cell = cellOf(part);
      return part.op == Op::Visits ||
             (cell && (secrets_.touches(*cell) || !book_.variables[cell->variable].isGlobal()));
    };
    const bool isEnding =
        std::max(unicode::countCharacters(*yes), unicode::countCharacters(*no)) <= 2;
    if (yes->empty() || no->empty())
      return isEnding ? std::optional(simple_.text('(' + *yes + *no + ')')) : std::nullopt;
    if (!isEnding && !areFormsOfOneWord(*yes, *no) &&
        findPart(choice.operands[0], isSecret) != nullptr)
      return std::nullopt;
    return simple_.text(*no + '/' + *yes);
  }

  const model::Book& book_;
  const Simplifier& simple_;
  const Cells& secrets_;
  std::vector<Expr> counts_;
};

}  // namespace

Expr withWordsSettled(const Expr& text, const model::Book& book, const Simplifier& simple,
                      const Cells& secrets) {
  return text.isConstant() ? text : PhraseSettler(book, simple, secrets).settle(text);
}

Expr withHiddenNamesListed(const Expr& text, const model::Book& book, const Simplifier& simple) {
  if (text.type != model::kText || text.operands.empty()) return text;
  const Expr& shown = text.operands.front();
  if ((text.op == Op::Show || text.op == Op::Capital) &&
      book.types[shown.type].kind == model::TypeKind::Enum) {
    const std::optional<Cell> cell = cellOf(shown);
    if (!cell || book.variables[cell->variable].kind == model::Variable::Kind::Stat) return text;
    const auto nameOf = [&](const Expr& member) {
      return simple.make(text.op, model::kText, {member});
    };
    return simple.byCases(shown, nameOf).value_or(text);
  }
  Expr node = text;
  for (Expr& operand : node.operands) operand = withHiddenNamesListed(operand, book, simple);
  return node;
}

std::vector<Expr> withFirstVisitsApart(const Expr& text, const Simplifier& simple) {
  if (text.op != Op::Join) return {text};
  const auto isWhole = [&](const Expr& words) {
    const std::string known = simple.knownWordsOf(words);
    return unicode::trim(known).empty() ? simple.shown(words).has_value()
                                        : endsSentence(wordsOf(known));
  };
  const auto isVisits = [](const Expr& part) { return part.op == Op::Visits; };

  std::vector<Expr> paragraphs = {simple.text("")};
  for (const Expr& piece : text.operands) {
    if (piece.op == Op::Choose && findPart(piece.operands[0], isVisits) != nullptr &&
        isWhole(paragraphs.back()) && isWhole(piece.operands[1]) && isWhole(piece.operands[2])) {
      paragraphs.insert(paragraphs.end(), {piece, simple.text("")});
    } else {
      paragraphs.back() = simple.make(Op::Join, model::kText, {paragraphs.back(), piece});
    }
  }
  std::erase_if(paragraphs, [&](const Expr& each) {
    return unicode::trim(simple.shown(each).value_or("_")).empty();
  });
  return paragraphs;
}

}  // namespace ff::paper
