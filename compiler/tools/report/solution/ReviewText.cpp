#include "compiler/tools/report/solution/ReviewText.h"

#include <fmt/format.h>

#include "compiler/analysis/playtest/ReportWriter.h"
#include "compiler/tools/report/solution/Wording.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

using namespace analysis;
using namespace wording;

constexpr std::size_t kMaxEndingsShown = 10;
constexpr std::size_t kMaxEndsCompared = 60;
constexpr std::size_t kMaxChoicesShown = 8;
constexpr std::size_t kMaxLinesShown = 4;
constexpr int kReviewColumns = 80;

std::string_view verbFor(Ending::Kind kind) {
  switch (kind) {
    case Ending::Kind::Win: return "won";
    case Ending::Kind::End: return "ended";
    case Ending::Kind::Lose: return "lost";
    case Ending::Kind::Error: return "error";
    case Ending::Kind::Unfinished: break;
  }
  return "unfinished";
}

std::string causeOf(const Obstacle& obstacle) {
  const auto values = fmt::group_digits(obstacle.values);
  switch (obstacle.kind) {
    case Obstacle::Kind::Variable: return fmt::format("`{}` had {} values", obstacle.name, values);
    case Obstacle::Kind::Items: return fmt::format("The items had {} combinations", values);
    case Obstacle::Kind::OnceChoices:
      return fmt::format("The `[once]` choices had {} combinations", values);
    case Obstacle::Kind::TypedText: return "A text that the reader types is looked at";
    case Obstacle::Kind::TooLarge: break;
  }
  return "A roll, a question or a loop is too large to follow";
}

/// Names a file only where it differs from the one before.
std::string listOf(std::span<const BookLine> lines) {
  std::vector<std::string> places;
  for (std::size_t index = 0; index < std::min(lines.size(), kMaxLinesShown); ++index) {
    const bool isSameFile = index > 0 && lines[index].file == lines[index - 1].file;
    places.push_back((isSameFile ? "" : lines[index].file + ":") +
                     std::to_string(lines[index].number));
  }
  const std::size_t rest = lines.size() - places.size();
  return fmt::format("{}{}", fmt::join(places, ", "),
                     rest > 0 ? fmt::format(" and {} more", rest) : "");
}

class ReviewWriter : ReportWriter {
 public:
  ReviewWriter(const Book& book, const Solution& solution, Policy policy, const Painter& painter)
      : ReportWriter(painter),
        book_(book),
        solution_(solution),
        review_(solution.review),
        policy_(policy) {}

  std::string run() && {
    writeEndings();
    writeCostlyChoices();
    writeFatalChoices();
    writeNeeds();
    writeObstacles();
    return takeText();
  }

 private:
  void writeEndings() {
    std::vector<EndingOdds> rows = review_.endings;
    const auto isSure = [](const EndingOdds& row) { return row.odds.bounds.low > 1 - kPrecision; };
    if (rows.empty() || (rows.size() == 1 && isSure(rows.front()))) return;
    if (rows.front().atRandom) return writeEndsCompared();
    std::ranges::stable_sort(rows, std::greater(),
                             [](const EndingOdds& row) { return likelyValueOf(row.odds); });
    heading("How games end",
            fmt::format("{}{}", policy_ == Policy::Random ? "by picking at random" : goodPlay(),
                        rows.front().odds.estimate ? ", sampled" : ""));
    const int width = widthOf(rows, [&](const EndingOdds& row) { return figureOf(row.odds); });
    writeSome(rows, solution_.hasSeveralEnds ? kMaxEndsCompared : kMaxEndingsShown,
              [&](const EndingOdds& row) {
                line("  {:>{}}  {} in {}", figureOf(row.odds), width, verbFor(row.ending.kind),
                     sectionOf(row.ending.section));
              });
  }

  void writeEndsCompared() {
    const auto best = [&](const EndingOdds& row) { return figureOf(row.odds); };
    const auto random = [&](const EndingOdds& row) { return figureOf(*row.atRandom); };
    const std::string_view bestTitle = "best play";
    const std::string_view randomTitle = "at random";
    const int bestWidth = std::max<int>(widthOf(review_.endings, best), bestTitle.size());
    const int randomWidth = std::max<int>(widthOf(review_.endings, random), randomTitle.size());
    heading("The chance of each ending", "for a reader who aims at it, and for one who does not");
    aside(fmt::format("{:>{}}  {:>{}}", bestTitle, bestWidth, randomTitle, randomWidth));
    writeSome(review_.endings, kMaxEndsCompared, [&](const EndingOdds& row) {
      line("  {:>{}}  {:>{}}  {}", best(row), bestWidth, random(row), randomWidth,
           sectionOf(row.ending.section));
    });
  }

  void writeCostlyChoices() {
    const std::vector<CostlyChoice> choices = choicesThatAreFatal(false);
    if (choices.empty()) return;
    heading("The choices that cost the most", "with the chance before and after, sampled");
    writeSome(choices, kMaxChoicesShown, [&](const CostlyChoice& choice) {
      line("  {:>6} → {:>6}  {}", percent(choice.before, 1), percent(choice.after, 1),
           describe(choice));
    });
  }

  void writeFatalChoices() {
    std::vector<CostlyChoice> choices = choicesThatAreFatal(true);
    if (choices.empty()) return;
    std::ranges::stable_sort(choices, {}, &CostlyChoice::line);
    heading("Choices after which the book can no longer be won", "");
    writeSome(choices, kMaxChoicesShown,
              [&](const CostlyChoice& choice) { line("  {}", describe(choice)); });
  }

  void writeNeeds() {
    if (!review_.needs || (review_.needs->sections.empty() && review_.needs->items.empty())) return;
    std::vector<std::string> sections;
    for (const Word section : review_.needs->sections) sections.push_back(nameOf(book_, section));
    std::vector<std::string> items;
    for (const Word item : review_.needs->items)
      items.push_back(book_.data().items()->Get(item - 1)->label()->str());
    heading("Every win needs", "");
    writeList("items", items);
    writeList("sections", sections);
  }

  void writeObstacles() {
    if (review_.obstacles.empty()) return;
    heading("What made it hard",
            review_.obstacles.front().values > 0 ? "with the values counted in sampled games" : "");
    for (const Obstacle& obstacle : review_.obstacles) {
      line("  {}", plain(causeOf(obstacle)));
      if (obstacle.lines.empty()) continue;
      aside(fmt::format("  {} {}", obstacle.values > 0 ? "changed at" : "at",
                        listOf(obstacle.lines)));
    }
  }

  std::string figureOf(const Odds& odds) const {
    return solution_.isUndecided(odds) ? "undecided" : percent(odds, 2);
  }

  std::string_view goodPlay() const {
    return solution_.haveBoundsMet() ? "with the best play" : "with the best strategy found";
  }

  std::vector<CostlyChoice> choicesThatAreFatal(bool isFatal) const {
    std::vector<CostlyChoice> choices = review_.choices;
    std::erase_if(choices, [&](const CostlyChoice& choice) { return choice.isFatal != isFatal; });
    return choices;
  }

  std::string describe(const CostlyChoice& choice) const {
    return fmt::format("{}: {}  {}", paint(Style::Cyan, nameOf(book_, choice.section)),
                       plain(choice.label), paint(Style::Dim, listOf({&choice.line, 1})));
  }

  std::string sectionOf(Word section) const {
    const std::string name = paint(Style::Cyan, nameOf(book_, section));
    const std::string_view title =
        section == 0 ? "" : book_.string(book_.section(section - 1).title());
    return title.empty() ? name : fmt::format("{}: {}", name, plain(std::string(title)));
  }

  void writeList(std::string_view title, const std::vector<std::string>& names) {
    constexpr int kIndent = 12;
    std::string row = fmt::format("  {:<{}}", title, kIndent - 2);
    for (const std::string& name : names) {
      if (&name != names.data() && unicode::width(row + name) + 2 >= kReviewColumns) {
        line("{},", plain(row));
        row.assign(kIndent, ' ');
      } else if (&name != names.data()) {
        row += ", ";
      }
      row += name;
    }
    if (!names.empty()) line("{}", plain(row));
  }

  static int widthOf(const std::vector<EndingOdds>& rows, auto textOf) {
    int width = 0;
    for (const EndingOdds& row : rows) width = std::max(width, unicode::width(textOf(row)));
    return width;
  }

  void heading(std::string_view title, std::string_view remark) {
    line("\n{}{}", paint(Style::Bold, title),
         remark.empty() ? "" : paint(Style::Dim, fmt::format(", {}", remark)));
  }

  const Book& book_;
  const Solution& solution_;
  const Review& review_;
  Policy policy_;
};

}  // namespace

std::string reviewAsText(const Book& book, const Solution& solution, Policy policy,
                         const Painter& paint) {
  return ReviewWriter(book, solution, policy, paint).run();
}

}  // namespace ff
