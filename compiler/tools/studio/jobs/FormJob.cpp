#include <algorithm>
#include <map>
#include <set>

#include "compiler/analysis/dice/ExpressionOdds.h"
#include "compiler/analysis/dice/Substitute.h"
#include "compiler/frontend/format/ExpressionPrinter.h"
#include "compiler/frontend/format/ProsePrinter.h"
#include "compiler/frontend/format/Spelling.h"
#include "compiler/frontend/import/LegalNames.h"
#include "compiler/frontend/syntax/DiceReader.h"
#include "compiler/frontend/syntax/Tokens.h"
#include "compiler/tools/studio/jobs/FormCheck.h"
#include "compiler/tools/studio/jobs/Insertion.h"
#include "runtime/support/Unicode.h"

namespace ff::studio {
namespace {

constexpr int kProseWidth = 96;

ast::Text plainText(std::string words) {
  ast::Text text;
  text.push_back({std::move(words)});
  return text;
}

/// Turns the fields of one of page/views/Forms.ts into edits of the file that the writer is in.
class FormWriter {
 public:
  explicit FormWriter(const Job& job)
      : job_(job),
        fields_(job.order().at("fields")),
        file_(job.folder(), job.text("path")),
        cursor_(job.order().at("line")) {
    Sources sources;
    Diagnostics ignored;
    const ast::Book book = loadBook(job.text("book"), job.folder().reader(), sources, ignored);
    for (const ast::Section& section : book.sections) {
      sections_.insert(section.name.text);
      namesByTitle_.emplace(unicode::folded(section.title), section.name.text);
    }
    for (const ast::Book::Module& module : book.modules) {
      for (const ast::Declaration& declaration : module.declarations)
        noteNames(declaration, module);
    }
    usesClassic_ = std::ranges::count(book.modules, "classic", &ast::Book::Module::library) > 0;
  }

  /// The one that the form is for comes first.
  std::vector<LineEdit> editsFor(std::string_view form) && {
    std::vector<LineEdit> edits;
    if (form == "choice") edits.push_back(choice());
    if (form == "test") edits.push_back(test());
    if (form == "fight") edits.push_back(fight());
    if (form == "stat") edits.push_back(stat());
    if (form == "picture") edits.push_back(picture());
    if (form == "item") edits = item();
    if (form == "section") section();
    if (!newSections_.empty()) edits.push_back(file_.addSections(cursor_, newSections_));
    if (needsClassic_ && !usesClassic_) edits.push_back(file_.addDeclaration("use", "classic"));
    checkFormEdits(job_, file_, edits);
    return edits;
  }

 private:
  void noteNames(const ast::Declaration& declaration, const ast::Book::Module& module) {
    const auto* global = std::get_if<ast::Global>(&declaration.node);
    if (global != nullptr && global->kind == ast::Global::Kind::Stat)
      stats_.emplace(unicode::folded(global->binding.name.text), global->binding.name.text);
    for (std::string& name : ast::namesDeclaredBy(declaration))
      libraryByName_[std::move(name)] = module.library;
  }

  LineEdit choice() {
    std::string line = "* ";
    if (!field("once").empty()) line += "[once] ";
    if (const std::string condition = code("condition"); !condition.empty())
      line += fmt::format("[{} {}] ", field("shown").empty() ? "if" : "needs", condition);
    line += prose_.label(plainText(required("text", "Write what the choice says.")), false);
    line += " -> " + target(required("to", "Name the section that it leads to.")) + "\n";
    return placeChoice(file_, currentSection(), line);
  }

  LineEdit test() {
    const std::string kind = field("kind");
    needsClassic_ = kind != "dice" || !field("damage").empty();
    const std::string condition = kind == "dice" ? code("roll") : fmt::format("test_{}()", kind);
    if (condition.empty()) throw std::invalid_argument("Write the roll, such as 2d6 >= 7.");

    const std::string success = paragraph("success") + jump("successTo", "    ");
    std::string failure = paragraph("failure");
    requireAtLeast("damage", 0, "The STAMINA lost");
    if (!field("damage").empty()) failure += fmt::format("    ~ STAMINA -= {}\n", code("damage"));
    failure += jump("failureTo", "    ");
    if (success.empty() && failure.empty())
      throw std::invalid_argument("Say what happens on a success, or on a failure.");

    std::string source = fmt::format("~ if {}\n{}", condition, success);
    if (success.empty()) source = fmt::format("~ if not ({})\n{}", condition, failure);
    if (!success.empty() && !failure.empty()) source += "~ else\n" + failure;
    const bool leaves = !field("successTo").empty() && !field("failureTo").empty();
    return placeStep(file_, currentSection(), cursor_, source, leaves);
  }

  LineEdit fight() {
    needsClassic_ = true;
    const std::string name = required("name", "Name the foe.");
    required("skill", "Give the foe a SKILL.");
    required("stamina", "Give the foe a STAMINA.");
    requireAtLeast("skill", 0, "A foe’s SKILL");
    requireAtLeast("stamina", 1, "A foe’s STAMINA");
    std::string source =
        fmt::format("~ fight({}, skill: {}, stamina: {}", ExpressionPrinter::quoted(name),
                    code("skill"), code("stamina"));
    if (!field("escape").empty()) source += ", escape: " + target(field("escape"));
    source += ")\n" + jump("to", "");
    return placeStep(file_, currentSection(), cursor_, source, !field("to").empty());
  }

  LineEdit stat() {
    const std::string words = required("name", "Name the stat.");
    required("value", "Give the value that it starts with.");
    const std::string name = isValueName(words) ? words : LegalNames().make(words, "stat");
    requireFreeName(name);
    const std::optional<Distribution> value = oddsOf("value");
    const std::optional<Distribution> minimum = oddsOf("minimum");
    if (value && minimum && value->highest() < minimum->lowest())
      throw std::invalid_argument("It would start below its least value; change one of the two.");
    std::string rest = name;
    if (!field("minimum").empty()) rest += fmt::format(" [min {}]", code("minimum"));
    if (name != words) rest += fmt::format(" [label {}]", ExpressionPrinter::quoted(words));
    return file_.addDeclaration("stat", fmt::format("{} = {}", rest, code("value")));
  }

  std::vector<LineEdit> item() {
    const std::string words = required("name", "Name the item.");
    const bool isName = isValueName(words) && unicode::folded(words) == words;
    const std::string name = isName ? words : LegalNames().make(words, "item");
    requireFreeName(name);
    std::string rest = name;
    if (!isName) rest += " " + ExpressionPrinter::quoted(words);
    if (!field("description").empty())
      rest += fmt::format(" [description {}]", ExpressionPrinter::quoted(field("description")));
    for (const char* fact : {"price", "weight"}) {
      requireAtLeast(fact, 0, fmt::format("Its {}", fact));
      if (field(fact).empty()) continue;
      rest += fmt::format(" [{} {}]", fact, code(fact));
    }

    std::vector edits = {file_.addDeclaration("item", rest)};
    const std::string gift = fmt::format("~ give({})\n", name);
    if (field("source") == "start") edits.push_back(file_.addToSetup(gift));
    if (field("source") == "here")
      edits.insert(edits.begin(), placeStep(file_, currentSection(), cursor_, gift, false));
    return edits;
  }

  /// `file` is its path from the root.
  LineEdit picture() {
    namespace fs = std::filesystem;
    const fs::path file = fs::path(fields_.value("file", ""))
                              .lexically_proximate(fs::path(file_.path()).parent_path());
    const ast::Paragraph picture{
        Layout::Picture,
        plainText(required("description", "Describe the picture, for readers who cannot see it.")),
        {file.generic_string()}};
    return placePicture(file_, currentSection(), cursor_,
                        prose_.paragraph(picture, kProseWidth).front() + "\n");
  }

  /// The compiler lets a book hide a library's name, and tells `Gold` from `gold`. But then the
  /// sheet would show a stat that the rules do not use.
  void requireFreeName(const std::string& name) const {
    const std::string folded = unicode::folded(name);
    if (folded == "skill" || folded == "stamina" || folded == "luck") {
      throw std::invalid_argument(
          fmt::format("Tests and fights bring their own {}; choose another name.", name));
    }
    const auto stat = stats_.find(folded);
    const auto taken = libraryByName_.find(stat != stats_.end() ? stat->second : name);
    if (taken == libraryByName_.end()) return;
    throw std::invalid_argument(fmt::format(
        "{} already has {} named `{}`; choose another name.",
        taken->second.empty() ? "The book" : fmt::format("The library `{}`", taken->second),
        stat != stats_.end() ? "a stat" : "something", taken->first));
  }

  void section() {
    const std::string name = target(required("name", "Name the section."));
    if (newSections_.empty())
      throw std::invalid_argument(fmt::format("There is already a section named `{}`.", name));
  }

  /// The name of the section that `words` stand for, which is made if the book lacks it.
  std::string target(const std::string& words) {
    const auto titled = namesByTitle_.find(unicode::folded(words));
    if (titled != namesByTitle_.end() && !sections_.contains(words)) return titled->second;
    const bool isName =
        isSectionName(words) && (sections_.contains(words) || unicode::folded(words) == words);
    std::string name = isName ? words : LegalNames().make(words, "section");
    if (sections_.insert(name).second) {
      const std::string title = isName ? "" : ": " + ProsePrinter::title(words);
      newSections_ += fmt::format("{}== {}{}\nThis part is still to be written.\n~ end\n",
                                  newSections_.empty() ? "" : "\n", name, title);
    }
    return name;
  }

  std::string jump(const char* name, std::string_view margin) {
    return field(name).empty() ? "" : fmt::format("{}-> {}\n", margin, target(field(name)));
  }

  /// Indented, for the body of an `if`.
  std::string paragraph(const char* name) {
    if (field(name).empty()) return "";
    const ast::Paragraph words{.text = plainText(field(name))};
    return fmt::format("    {}\n", fmt::join(prose_.paragraph(words, kProseWidth), "\n    "));
  }

  /// A field that holds an expression, if anything.
  std::string code(const char* name) {
    std::string expression = field(name);
    if (expression.empty()) return "";
    const std::string line = fmt::format("~ let value = [{}]", expression);
    if (std::holds_alternative<SyntaxError>(parser_.code({line})) ||
        !commentIn({.kind = LineKind::Code, .content = {line}}).empty()) {
      throw std::invalid_argument(fmt::format(
          "`{}` cannot be read; write a number, dice such as 1d6, or a test such as gold >= 2.",
          expression));
    }
    return expression;
  }

  /// Nothing unless the field holds only numbers, dice and arithmetic.
  std::optional<Distribution> oddsOf(const char* name) {
    const std::string source = code(name);
    if (source.empty()) return std::nullopt;
    Diagnostics diagnostics;
    const ast::ExprPtr expression = readDiceExpression({source}, parser_, diagnostics);
    if (expression) substitute(*expression, {}, diagnostics);
    if (!expression || diagnostics.count(Severity::Error) > 0) return std::nullopt;
    return oddsOfExpression(*expression, diagnostics);
  }

  void requireAtLeast(const char* name, Word least, std::string_view subject) {
    const std::optional<Distribution> odds = oddsOf(name);
    if (!odds || odds->lowest() >= least) return;
    const std::string roll = odds->outcomes().size() > 1 ? fmt::format(", and `{}` can come to {}",
                                                                       field(name), odds->lowest())
                                                         : "";
    throw std::invalid_argument(fmt::format("{} must be {} or more{}.", subject, least, roll));
  }

  EditableSource::Entries currentSection() const {
    const EditableSource::Entries section = file_.sectionAround(cursor_);
    if (section.empty()) throw std::invalid_argument("Put the cursor in a section first.");
    return section;
  }

  std::string field(const char* name) const {
    std::string words = fields_.value(name, "");
    std::ranges::replace_if(words, [](unsigned char byte) { return byte < ' '; }, ' ');
    return unicode::normalized(unicode::trim(words));
  }

  std::string required(const char* name, const char* request) const {
    if (field(name).empty()) throw std::invalid_argument(request);
    return field(name);
  }

  const Job& job_;
  const Json& fields_;
  EditableSource file_;
  std::size_t cursor_;
  std::set<std::string> sections_;
  std::map<std::string, std::string> namesByTitle_;
  /// By folded name.
  std::map<std::string, std::string> stats_;
  /// For each name that is declared: its library, or nothing if it is the book's own.
  std::map<std::string, std::string> libraryByName_;
  bool usesClassic_ = false;
  bool needsClassic_ = false;
  std::string newSections_;
  ProsePrinter prose_;
  LineParser parser_;
};

}  // namespace

Json fillForm(Job& job) { return {{"edits", FormWriter(job).editsFor(job.text("form"))}}; }

}  // namespace ff::studio
