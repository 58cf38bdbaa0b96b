#include "compiler/frontend/syntax/AstDump.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

using namespace ast;

class Dumper {
 public:
  std::string dump(const auto&... parts) {
    write(parts...);
    if (!out_.empty()) out_ = out_.substr(1) + '\n';
    return std::move(out_);
  }

 private:
  // ---- Layout

  /// Writes each part after a space, and nothing for one that is absent.
  void write(const auto&... parts) { (put(parts), ...); }

  void line(const auto&... parts) {
    out_.append("\n").append(2 * depth_, ' ');
    write(parts...);
  }

  void indented(const auto& children) {
    ++depth_;
    put(children);
    --depth_;
  }

  void bracketed(const auto&... parts) {
    put("(");
    write(parts...);
    out_ += ')';
  }

  void tagged(std::string_view tag, const auto& part) {
    if (part) bracketed(tag, part);
  }

  void taggedEach(std::string_view tag, const auto& parts) {
    for (const auto& part : parts) bracketed(tag, part);
  }

  void put(std::string_view word) {
    if (word.empty()) return;
    if (std::string_view("\n (").find(out_.back()) == std::string_view::npos) out_ += ' ';
    out_ += unicode::printable(word);
  }

  void putQuoted(std::string_view words) {
    std::string quoted = "\"";
    for (const char byte : words) {
      if (byte == '"' || byte == '\\' || byte == '\n') quoted += '\\';
      quoted += byte == '\n' ? 'n' : byte;
    }
    put(quoted + '"');
  }

  template <typename Node>
  void put(const std::vector<Node>& nodes) {
    for (const Node& node : nodes) put(node);
  }

  template <typename Node>
  void put(const std::unique_ptr<Node>& node) {
    if (node) put(*node);
  }

  template <typename Node>
  void put(const std::optional<Node>& node) {
    if (node) put(*node);
  }

  template <typename... Nodes>
  void put(const std::variant<Nodes...>& variant) {
    std::visit([&](const auto& node) { this->put(node); }, variant);
  }

  // ---- Expressions

  void put(const Name& name) { put(name.text); }
  void put(const Expr& expr) { put(expr.node); }
  void put(const Number& number) { put(std::to_string(number.value)); }
  void put(const NameRef& reference) { put(reference.name); }
  void put(const TextLiteral& literal) { bracketed("text", literal.text); }
  void put(const ListLiteral& list) { bracketed("list", list.elements); }
  void put(const Unary& unary) { bracketed(spellingOf(unary.op), unary.operand); }
  void put(const Binary& binary) { bracketed(spellingOf(binary.op), binary.left, binary.right); }
  void put(const Conditional& choice) {
    bracketed("if", choice.condition, choice.ifTrue, choice.ifFalse);
  }
  void put(const Call& call) { bracketed("call", call.callee, call.arguments); }
  void put(const Member& member) { bracketed("member", member.owner, member.name); }
  void put(const Index& index) { bracketed("index", index.list, index.position); }

  void put(const Phrases& varying) {
    put(varying.head);
    taggedEach("phrase", varying.phrases);
  }

  void put(const Argument& argument) {
    if (argument.name) put(argument.name->text + ":");
    put(argument.value);
  }

  void put(const ast::Dice& dice) {
    bracketed("dice", dice.count, dice.rule == DiceRule::Exploding ? "x" : "d", dice.sides,
              thresholdLetters(dice.rule), dice.threshold);
  }

  void put(const TextPart& part) {
    const bool isEmphasised = part.emphasis != Emphasis::None;
    if (isEmphasised) write("(", nameOf(part.emphasis));
    if (part.insert) {
      bracketed("insert", part.insert);
    } else {
      putQuoted(part.words);
    }
    if (isEmphasised) out_ += ')';
  }

  // ---- Parts of lines

  void put(const Loop& loop) { write(loop.isRef ? "ref" : "", loop.variable, "in", loop.over); }
  void put(const Span& span) {
    span.last ? bracketed("..", span.first, span.last) : put(span.first);
  }
  void put(const Type& type) {
    type.element ? bracketed(type.name, type.element, type.capacity) : put(type.name);
  }

  void put(const Binding& binding) {
    write(binding.isRef ? "ref" : "", binding.name, binding.type ? ":" : "", binding.type,
          binding.value ? "=" : "", binding.value);
  }

  void put(const Need& need) { write(need.condition, need.reason); }
  void put(const Cost& cost) { write(cost.amount, cost.subject, cost.reason); }

  void put(const ChoiceOptions& options) {
    tagged("for", options.loop);
    taggedEach("if", options.conditions);
    taggedEach("until", options.untils);
    taggedEach("needs", options.needs);
    taggedEach("costs", options.costs);
    if (options.isOnce) bracketed("once");
    if (options.stays) bracketed("stay");
    if (options.isFallback) bracketed("else");
    tagged("key", options.key);
  }

  // ---- Statements

  void put(const Statement& statement) {
    line();
    put(statement.node);
  }

  void put(const Paragraph& paragraph) {
    put(nameOf(paragraph.layout));
    if (paragraph.layout == Layout::Picture) putQuoted(paragraph.picture.text);
    put(paragraph.text);
  }
  void put(const Finish& finish) { write(nameOf(finish.outcome), finish.summary); }
  void put(const Let& let) { write("let", let.binding); }
  void put(const Evaluate& evaluate) { write("do", evaluate.expression); }
  void put(const Return& statement) { write("return", statement.value); }
  void put(const Break& /*statement*/) { put("break"); }
  void put(const Continue& /*statement*/) { put("continue"); }
  void put(const Comment& /*statement*/) { put("comment"); }
  void put(const Menu& menu) { opener(menu.choices, "menu"); }
  void put(const If& chain) { opener(chain.branches, "branches"); }
  void put(const While& loop) { opener(loop.body, "while", loop.condition); }
  void put(const For& loop) { opener(loop.body, "for", loop.loop); }
  void put(const Match& match) { opener(match.arms, "match", match.subject); }
  void put(const Broken& broken) { opener(broken.body, "broken", broken.names); }

  void put(const Assign& assign) {
    write("set", assign.target, fmt::format("{}=", assign.op ? spellingOf(*assign.op) : ""),
          assign.value);
  }

  void put(const Jump& jump) {
    write("jump", jump.target);
    if (!jump.among.empty()) bracketed("among", jump.among);
    for (std::size_t index = 0; index < jump.answers.size(); ++index)
      tagged(jump.among[index].text, jump.answers[index]);
    tagged("then", jump.then);
    tagged("if", jump.condition);
    tagged("else", jump.otherwise);
    taggedEach("else", jump.alternatives);
  }

  void put(const Choice& choice) {
    line("choice", choice.options, choice.label);
    indented(choice.body);
  }

  void put(const Branch& branch) {
    line(branch.condition ? "if" : "else", branch.condition);
    indented(branch.body);
  }

  void put(const Arm& arm) {
    line(arm.cases.empty() ? "else" : "case", arm.cases);
    indented(arm.body);
  }

  void opener(const auto& body, const auto&... parts) {
    write(parts...);
    indented(body);
  }

  // ---- Declarations and sections

  void put(const Declaration& declaration) {
    line(declaration.isOverride ? "override" : "", declaration.isPrivate ? "private" : "",
         declaration.node);
  }

  void put(const About& about) { write(about.field, about.text); }
  void put(const Start& start) { write("start", start.section); }
  void put(const History& history) { write("history", history.variables); }
  void put(const GivenFact& fact) { bracketed(fact.name, fact.value); }
  void put(const Fact& fact) { write("fact", fact.owner, fact.binding); }
  void put(const Items& items) { write("item", items.items); }
  void put(const Enum& type) { write("enum", type.name, ":", type.members); }
  void put(const When& when) { opener(when.body, "when", when.condition); }
  void put(const Setup& setup) { opener(setup.body, "setup"); }
  void put(const Action& action) {
    opener(action.body, "action", action.name, action.options, action.label);
  }

  void put(const Item& item) {
    item.label || !item.facts.empty() ? bracketed(item.name, item.label, item.facts)
                                      : put(item.name);
  }

  void put(const Use& use) {
    put("use");
    use.isFile ? putQuoted(use.name.text) : put(use.name);
    taggedEach("without", use.without);
  }

  void put(const Global& global) {
    constexpr std::array kKeywords = {"const", "var", "stat"};
    write(kKeywords.at(static_cast<std::size_t>(global.kind)), global.binding);
    tagged("min", global.minimum);
    tagged("label", global.label);
    tagged("group", global.group);
    tagged("suffix", global.suffix);
    tagged("if", global.shownIf);
  }

  void put(const Record& record) {
    write("record", record.name);
    taggedEach("field", record.fields);
  }

  void put(const Procedure& procedure) {
    write("def", procedure.name);
    tagged("heading", procedure.heading);
    taggedEach("parameter", procedure.parameters);
    tagged("result", procedure.result);
    indented(procedure.body);
  }

  void put(const Wording& wording) {
    write("paper", wording.subject);
    indented(wording.body);
  }

  void put(const Section& section) {
    line("section", section.name);
    taggedEach("allow", section.allowed);
    if (!section.title.empty()) putQuoted(section.title);
    indented(section.body);
  }

  std::string out_;
  std::size_t depth_ = 0;
};

}  // namespace

std::string dumpAst(const ast::Book& book) {
  return Dumper().dump(book.modules.back().declarations, book.sections);
}

std::string dumpAst(const ast::File& file) {
  return Dumper().dump(file.declarations, file.sections);
}

}  // namespace ff
