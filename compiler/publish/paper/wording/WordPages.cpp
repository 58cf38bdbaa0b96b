#include "compiler/publish/paper/wording/WordPages.h"

#include <absl/strings/str_split.h>

#include <algorithm>

#include "compiler/publish/paper/StepWalk.h"
#include "compiler/publish/paper/wording/Instructor.h"
#include "runtime/support/Unicode.h"

namespace ff::paper {
namespace {

using Kept = Ledger::Kind;

class PageWriter {
 public:
  PageWriter(Edition& edition, EffectTable& effects, Wordings& wordings, Evaluator& evaluator,
             Refusals& refusals)
      : edition_(edition),
        book_(edition.book),
        pages_(edition.pages),
        simple_(edition.book),
        effects_(effects),
        evaluator_(evaluator),
        words_(edition.book, evaluator),
        ledger_(edition, words_),
        describer_(edition, wordings, evaluator, words_, ledger_),
        instructor_(edition, effects, wordings, words_, ledger_, describer_, refusals) {}

  /// The rules and the sheet come last, since they hold only what the rest has used.
  void write() {
    findUses();
    writeSections();
    if (ledger_.keepNamedFields()) writeSections();
    std::vector<Paragraph> whens;
    std::vector<Paragraph> actions;
    for (const StandingRule& rule : edition_.rules) {
      Paragraph paragraph = instructor_.paragraphOf(rule);
      if (!paragraph.text.empty()) (rule.label ? actions : whens).push_back(std::move(paragraph));
    }
    // Once to learn what it uses, and again with the starting values of all that is used.
    instructor_.paragraphsOfOpening({});
    const std::vector<Paragraph> ownRules = writeOwnRules();
    pages_.opening = {titleOf("opening_title"), instructor_.paragraphsOfOpening(startingValues())};
    pages_.storyTitle = titleOf("story_title");
    pages_.rules.title = titleOf("rules_title");
    writeSheet();
    writeBasicRules();
    add(ownRules);
    writeStandingRules(whens, actions);
    if (edition_.opening.steps.size() == 1 && pages_.opening.paragraphs.size() == 1)
      add(std::exchange(pages_.opening.paragraphs, {}));
    for (NumberedSection& section : pages_.sections)
      section.hasBox = describer_.mentions.firstVisits.contains(section.id);
  }

 private:
  std::string titleOf(std::string_view phrase) { return plainTextOf(words_(phrase)); }

  void add(const std::vector<Paragraph>& paragraphs) {
    pages_.rules.paragraphs.insert(pages_.rules.paragraphs.end(), paragraphs.begin(),
                                   paragraphs.end());
  }

  /// A procedure with wording uses what its code does, though the words may not name it.
  void findUses() {
    const auto note = [&](const Expr& value) {
      if (value.isConstant()) return;
      const Effects effects = effects_.of(value);
      used_.add(effects.reads);
      used_.add(effects.writes);
      usesDice_ |= effects.rolls;
    };
    forEachValue(std::as_const(edition_), note);
    forEachStep(std::as_const(edition_), [&](const Step& step) {
      if (const auto* change = std::get_if<Change>(&step.node)) note(change->place);
    });
  }

  void writeSections() {
    pages_.sections.clear();
    std::multimap<SectionId, std::optional<SectionId>> arrivals;
    const auto noteAnswers = [&](const Steps& steps, std::optional<SectionId> from) {
      forEachStep(steps, [&](const Step& step) {
        if (std::holds_alternative<Puzzle>(step.node))
          forEachTurn(step, [&](SectionId answer) { arrivals.emplace(answer, from); });
      });
    };
    noteAnswers(edition_.opening.steps, std::nullopt);
    for (SectionId id = 0; id < edition_.sections.size(); ++id)
      noteAnswers(edition_.sections[id].steps, id);

    for (SectionId id = 0; id < edition_.sections.size(); ++id) {
      if (!edition_.sections[id].isPrinted) continue;
      NumberedSection section{.id = id, .paragraphs = instructor_.paragraphsOf(id)};
      if (edition_.isAuthored(id)) section.title = unicode::printable(book_.sections[id].title);
      Text marks;
      for (auto [arrival, end] = arrivals.equal_range(id); arrival != end; ++arrival)
        appendSentence(marks, words_.sentence(instructor_.arrivalFrom(arrival->second)));
      if (!marks.empty())
        section.paragraphs.insert(section.paragraphs.begin(), {Style::Arrival, std::move(marks)});
      pages_.sections.push_back(std::move(section));
    }
  }

  /// The author's are all printed, and a library's if some wording or another rule calls them.
  std::vector<Paragraph> writeOwnRules() {
    std::set<RoutineId>& wanted = describer_.mentions.rules;
    std::set<RoutineId> overrides;
    for (const auto& [original, replacement] : book_.overrides) overrides.insert(replacement);
    for (const auto& [rule, heading] : book_.rules) {
      if (!book_.routines[rule].isInLibrary && !overrides.contains(rule)) wanted.insert(rule);
    }
    std::map<RoutineId, std::vector<Paragraph>> written;
    while (written.size() < wanted.size()) {
      const RoutineId rule =
          *std::ranges::find_if(wanted, [&](RoutineId each) { return !written.contains(each); });
      written[rule] = instructor_.paragraphsOfRule(rule);
    }
    std::vector<Paragraph> paragraphs;
    for (const auto& [rule, body] : written) {
      if (!body.empty())
        paragraphs.push_back({Style::Heading, wordsOf(book_.text(book_.rules.at(rule)))});
      paragraphs.insert(paragraphs.end(), body.begin(), body.end());
    }
    return paragraphs;
  }

  bool isOnSheet(VariableId id) const {
    const model::Variable& variable = book_.variables[id];
    return isShownStat(variable) && (variable.owner.empty() || used_.touches(Cell{id}));
  }

  /// Those that are the same in every game, and are not nothing.
  Steps startingValues() {
    Steps steps;
    const auto addIfKept = [&](const Expr& place, const Expr& value) {
      const Cell cell = ledger_.cellFor(place);
      const bool isEmpty =
          isFalse(value) || (value.op == model::Op::Build && simple_.partsOf(value).empty());
      const bool isKept = (isOnSheet(cell.variable) && cell.part == Cell::kWhole) ||
                          ledger_.entries().contains(cell);
      const bool isShownEnum =
          isOnSheet(cell.variable) && book_.types[value.type].kind == model::TypeKind::Enum;
      if (isKept && (!isEmpty || isShownEnum))
        steps.push_back(
            {edition_.opening.origin, Change{.place = place, .amount = value, .isStart = true}});
    };
    for (const VariableId global : book_.globals) {
      const std::optional<Expr>& start = evaluator_.startOf(global);
      if (!start) continue;
      for (const auto& [place, value] : placesIn(simple_.read(global), *start))
        addIfKept(place, value);
    }
    return steps;
  }

  /// The variable, or else each part of it that the reader may keep apart, with its value.
  std::vector<std::pair<Expr, Expr>> placesIn(const Expr& variable, const Expr& value) const {
    const model::Type& type = book_.types[value.type];
    if (value.op != model::Op::Build) return {{variable, value}};
    const std::vector<Expr> parts = simple_.partsOf(value);
    std::vector<std::pair<Expr, Expr>> places;
    for (Word at = 0; at < std::ssize(parts); ++at) {
      const Expr& part = parts[at];
      if (type.isSet()) {
        places.emplace_back(simple_.make(model::Op::InSet, model::kBool, {variable, part}),
                            truthOf(true));
      } else if (type.isList()) {
        places.emplace_back(
            simple_.make(model::Op::Element, part.type, {variable, numberOf(at + 1)}), part);
      } else {
        places.emplace_back(simple_.partsOf(variable)[at], part);
      }
    }
    const bool isApart = type.kind == model::TypeKind::Record ||
                         (!places.empty() && ledger_.isKeptApart(places.front().first));
    if (!isApart) places = {{variable, value}};
    return places;
  }

  // ---- The sheet

  SheetPanel& panel(SheetPanel::Kind kind, const std::string& heading) {
    std::vector<SheetPanel>& panels = pages_.sheet.panels;
    const auto found = std::ranges::find_if(panels, [&](const SheetPanel& each) {
      return each.kind == kind && each.heading == heading;
    });
    return found != panels.end() ? *found : panels.emplace_back(SheetPanel{kind, heading});
  }

  bool hasInitial(VariableId stat) const {
    const auto ceiling = instructor_.ceilings().find(stat);
    return ledger_.entries().contains({stat + 1}) ||
           (ceiling != instructor_.ceilings().end() && !ceiling->second.isConstant());
  }
  bool has(Kept kind) const {
    return std::ranges::any_of(ledger_.entries(),
                               [&](const auto& entry) { return entry.second.kind == kind; });
  }

  /// Those that are lists are left for the caller, to go with the others.
  void addStats(std::vector<SheetBox>& lists) {
    using enum SheetPanel::Kind;
    for (const VariableId id : book_.globals) {
      const model::Variable& stat = book_.variables[id];
      const model::Type& type = book_.types[stat.type];
      if (!isOnSheet(id) || type.kind == model::TypeKind::Record) continue;
      SheetBox box{labelOf(stat, !type.isScalar())};
      if (hasInitial(id)) box.captions = {titleOf("initial_caption")};
      const SheetPanel::Kind kind = stat.type == model::kBool ? Ticks : Numbers;
      (type.isScalar() ? panel(kind, unicode::printable(stat.group)).boxes : lists)
          .push_back(std::move(box));
    }
  }

  void writeSheet() {
    using enum SheetPanel::Kind;
    pages_.sheet.title = titleOf("sheet_title");
    std::vector<SheetBox> lists;
    if (used_.touches(Cell{model::kInventory})) lists.push_back({titleOf("items_title")});
    addStats(lists);

    std::vector<Ledger::Entry> entries;
    for (const auto& [cell, entry] : ledger_.entries()) entries.push_back(entry);
    std::ranges::sort(entries, {}, &Ledger::Entry::name);
    for (const auto& [kind, name] : entries) {
      if (kind == Kept::Track || kind == Kept::Answer) panel(Numbers, "").boxes.push_back({name});
      if (kind == Kept::WayBack) lists.push_back({name});
    }
    if (!lists.empty() || has(Kept::Letter)) lists.push_back({titleOf("notes_title")});
    if (!lists.empty()) panel(Lists, "").boxes = std::move(lists);
    for (const auto& [kind, name] : entries) {
      if (kind == Kept::Codeword) panel(Ticks, titleOf("codewords_title")).boxes.push_back({name});
    }
    for (const auto& [heading, boxes] : describer_.mentions.boxes)
      panel(Numbers, heading).boxes.assign(boxes.second, {"", absl::StrSplit(boxes.first, '\n')});
    // A heading must not seem to cover the panels below its own.
    std::ranges::stable_partition(pages_.sheet.panels,
                                  [](const SheetPanel& each) { return each.heading.empty(); });
  }

  // ---- The rules that any book can need

  void writeBasicRules() {
    const Mentions& mentions = describer_.mentions;
    add(words_.passage("about_sections", usesDice_, !pages_.sheet.panels.empty()));
    std::vector<Text> sides;
    sides.reserve(mentions.sidesOfDice.size());
    for (const Word each : mentions.sidesOfDice) sides.push_back(wordsOf(std::to_string(each)));
    if (!sides.empty()) add(words_.passage("about_other_dice", words_.series(sides, "and")));
    if (mentions.hasOnces || !mentions.firstVisits.empty())
      add(words_.passage("about_boxes", mentions.hasOnces, !mentions.firstVisits.empty()));
    if (pages_.sheet.panels.empty()) return;

    add({{Style::Heading, words_("sheet_title")}});
    Text scores = words_("about_sheet");
    for (const Text& each : rulesOfStats()) appendSentence(scores, words_.sentence(each));
    add({{Style::Prose, scores}});
    if (used_.touches(Cell{model::kInventory})) add(words_.passage("about_items"));
    for (const Word fact : mentions.totals) writeRuleOfTotal(fact);
    add(words_.passage("about_marks", has(Kept::Codeword), has(Kept::Track), mentions.hasBlanks));
    if (has(Kept::Letter)) add(words_.passage("about_letters"));
  }

  void writeRuleOfTotal(Word fact) {
    const std::vector<Word>& values = book_.facts[fact].values;
    std::vector<Text> things;
    for (Expr item{.type = model::kItem, .value = 1}; item.value < std::ssize(values);
         ++item.value) {
      if (values[item.value] != 0)
        things.push_back(words_("bracket", describer_.noun(item),
                                describer_.noun(numberOf(values[item.value]))));
    }
    add(words_.passage("about_total", describer_.noun({.op = model::Op::Total, .value = fact}),
                       words_.series(things, "and")));
  }

  std::vector<Text> rulesOfStats() {
    std::vector<Text> initials;
    std::map<Word, std::vector<Text>> floors;
    std::vector<Text> underInitial;
    std::vector<Text> ceilings;
    for (const VariableId id : book_.globals) {
      if (!isOnSheet(id)) continue;
      const Text label = wordsOf(labelOf(book_.variables[id]));
      if (hasInitial(id)) initials.push_back(label);
      if (const std::optional<Word> least = book_.variables[id].minimum)
        floors[*least].push_back(label);
      const auto ceiling = instructor_.ceilings().find(id);
      if (ceiling == instructor_.ceilings().end()) continue;
      if (!ceiling->second.isConstant()) {
        underInitial.push_back(label);
      } else {
        ceilings.push_back(words_("about_ceiling", label, describer_.noun(ceiling->second)));
      }
    }
    std::vector<Text> rules;
    if (!initials.empty()) rules.push_back(words_("about_initial", words_.series(initials, "and")));
    if (!underInitial.empty())
      rules.push_back(
          words_("about_ceiling", words_.series(underInitial, "or"), words_("its_initial")));
    rules.insert(rules.end(), ceilings.begin(), ceilings.end());
    for (const auto& [least, labels] : floors)
      rules.push_back(
          words_("about_floor", words_.series(labels, "or"), describer_.noun(numberOf(least))));
    return rules;
  }

  void writeStandingRules(const std::vector<Paragraph>& whens,
                          const std::vector<Paragraph>& actions) {
    if (!whens.empty()) {
      add({{Style::Heading, words_("whens_title")}});
      add(words_.passage("about_whens", whens.size() > 1));
      add(whens);
    }
    if (!actions.empty()) {
      add({{Style::Heading, words_("actions_title")}});
      add(words_.passage("about_actions"));
      add(actions);
    }
  }

  Edition& edition_;
  const model::Book& book_;
  Pages& pages_;
  Simplifier simple_;
  EffectTable& effects_;
  Evaluator& evaluator_;
  Phrasebook words_;
  Ledger ledger_;
  Describer describer_;
  Instructor instructor_;
  Cells used_;
  bool usesDice_ = false;
};

}  // namespace

void wordPages(Edition& edition, EffectTable& effects, Wordings& wordings, Evaluator& evaluator,
               Refusals& refusals) {
  try {
    PageWriter(edition, effects, wordings, evaluator, refusals).write();
  } catch (const NotOnPaper& fault) {
    refusals.report(edition.opening.origin, fault);
  }
}

}  // namespace ff::paper
