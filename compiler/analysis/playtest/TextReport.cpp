#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compiler/analysis/playtest/ReportWriter.h"
#include "compiler/analysis/playtest/Reports.h"
#include "runtime/support/Unicode.h"

namespace ff::playtest {
namespace {

using Section = Findings::Section;

constexpr std::size_t kMostEndings = 10;
constexpr std::size_t kMostPlaces = 5;
constexpr std::size_t kMostUncovered = 10;
constexpr int kBarColumns = 20;

/// Never rounds to 0% or to 100%.
std::string percent(double share) {
  if (share == 0 || share == 1) return fmt::format("{}%", share * 100);
  if (share < 0.001) return "<0.1%";
  if (share > 0.999) return ">99.9%";
  return fmt::format("{:.1f}%", share * 100);
}

double shareOf(Count part, Count whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

std::string withCommas(Count number) { return fmt::to_string(fmt::group_digits(number)); }

std::string counted(Count count, std::string_view noun) {
  return fmt::format("{} {}{}", withCommas(count), noun, count == 1 ? "" : "s");
}

std::string labelOf(const Section& section) {
  if (section.title.empty()) return std::string(section.name);
  return fmt::format("{}: {}", section.name, section.title);
}

class TextReportWriter : ReportWriter {
 public:
  TextReportWriter(const Findings& findings, const Painter& painter)
      : ReportWriter(painter), findings_(findings), runs_(findings.outcomes.total()) {}

  std::string run() && {
    writeTitle();
    if (runs_ == 0) return takeText();
    writeOutcomes();
    writeLength();
    writeEndings();
    writeDeaths();
    writeUnfinished();
    writeSectionCoverage();
    writeChoiceCoverage();
    writeErrors();
    return takeText();
  }

 private:
  void writeTitle() {
    line("{}{} played {}, with seed {}",
         findings_.title.empty() ? "" : paint(Style::Bold, findings_.title) + ": ",
         counted(runs_, "game"), findings_.isBestPlay ? "by the best strategy found" : "at random",
         findings_.seed);
    if (findings_.lacksStrategy) {
      line("{}",
           paint(Style::Yellow, "No strategy was found within the budget. Try a larger one."));
    }
    if (runs_ < findings_.runsWanted) {
      line("{}", paint(Style::Yellow, fmt::format("Stopped before all {} were played.",
                                                  withCommas(findings_.runsWanted))));
    }
  }

  void writeOutcomes() {
    const Outcomes& outcomes = findings_.outcomes;
    heading("Outcomes", "with 95% confidence");
    // Wins are shown even if there are none, unless games finish with a neutral `end`.
    if (outcomes.win > 0 || (outcomes.end == 0 && !findings_.lacksLogic))
      writeOutcome("won", outcomes.win, Style::Green);
    if (outcomes.lose > 0) writeOutcome("lost", outcomes.lose, Style::Red);
    if (outcomes.end > 0) writeOutcome("ended", outcomes.end, Style::Cyan);
    if (outcomes.error > 0) writeOutcome("error", outcomes.error, Style::Yellow);
    if (outcomes.unfinished > 0) writeOutcome("unfinished", outcomes.unfinished, Style::Yellow);
  }

  void writeOutcome(std::string_view name, Count count, Style style) {
    const double share = shareOf(count, runs_);
    const auto filled = static_cast<int>(std::lround(share * kBarColumns));
    const auto [low, high] = intervalOf(count, runs_);
    // Enough places to tell the two ends apart, which are rounded outwards.
    const int places = std::max(1, static_cast<int>(std::ceil(-std::log10((high - low) * 100))));
    const double scale = std::pow(10, places);
    line("  {:<10} {:>6}  {}{}  {:>{}}  {}", name, percent(share),
         paint(style, fmt::format("{:█<{}}", "", filled)),
         paint(Style::Dim, fmt::format("{:░<{}}", "", kBarColumns - filled)), withCommas(count),
         withCommas(runs_).size(),
         paint(Style::Dim,
               fmt::format("{0:.{2}f}% to {1:.{2}f}%", std::floor(low * 100 * scale) / scale,
                           std::ceil(high * 100 * scale) / scale, places)));
  }

  void writeLength() {
    if (findings_.outcomes.finished() == 0) return;
    heading("Length", "of a finished game");
    for (const auto& [name, figures] : {std::pair("sections", findings_.sectionsPerGame),
                                        std::pair("answers", findings_.answersPerGame)}) {
      line("  {:<10} {:>6.1f}  on average, from {} to {}", name, findings_.meanOf(figures),
           withCommas(figures.least), withCommas(figures.most));
    }
  }

  void writeEndings() {
    const auto endings = [](const Section& at) { return at.outcomes.win + at.outcomes.end; };
    writeRanking("Endings", kMostEndings, endings, [](const Section& /*at*/) { return ""; });
  }

  void writeDeaths() {
    const auto deaths = [](const Section& at) { return at.outcomes.lose; };
    writeRanking("Deadliest sections", kMostPlaces, deaths, [](const Section& at) {
      return fmt::format("kills {} of those who enter",
                         percent(shareOf(at.outcomes.lose, at.entered)));
    });
  }

  void writeUnfinished() {
    const auto unfinished = [](const Section& at) { return at.outcomes.unfinished; };
    writeRanking(fmt::format("Still playing after {}{}", counted(findings_.maxAnswers, "answer"),
                             runs_ < findings_.runsWanted ? ", or when stopped" : ""),
                 kMostPlaces, unfinished, [](const Section& /*at*/) { return ""; });
  }

  template <typename CountOf, typename RemarkOn>
  void writeRanking(std::string_view title, std::size_t most, CountOf countOf, RemarkOn remarkOn) {
    std::vector<Section> ranked;
    std::ranges::copy_if(findings_.sections, std::back_inserter(ranked),
                         [&](const Section& at) { return countOf(at) > 0; });
    if (ranked.empty()) return;
    std::ranges::sort(ranked, [&](const Section& a, const Section& b) {
      return std::pair(countOf(b), a.name) < std::pair(countOf(a), b.name);
    });

    heading(title, "as a share of all games");
    int width = 0;
    for (const Section& at : std::span(ranked).first(std::min(most, ranked.size())))
      width = std::max(width, unicode::width(labelOf(at)));
    writeSome(ranked, most, [&](const Section& at) {
      const std::string label = labelOf(at);
      const std::string remark = remarkOn(at);
      line("  {:>6}  {}{:{}}{}", percent(shareOf(countOf(at), runs_)), plain(label), "",
           remark.empty() ? 0 : width + 2 - unicode::width(label), paint(Style::Dim, remark));
    });
  }

  void writeSectionCoverage() {
    std::vector<Section> missed;
    std::ranges::copy_if(findings_.realSections(), std::back_inserter(missed),
                         [](const Section& at) { return at.entered == 0; });
    coverageHeading("Sections", "entered", missed.size(), findings_.realSections().size());
    if (findings_.lacksLogic) return;
    writeSome(missed, kMostUncovered, [&](const Section& at) { line("  {}", plain(labelOf(at))); });
  }

  void writeChoiceCoverage() {
    if (findings_.choices.empty()) return;
    std::vector<ChoiceCoverage> missed;
    std::ranges::remove_copy_if(findings_.choices, std::back_inserter(missed),
                                &ChoiceCoverage::wasTaken);
    coverageHeading("Choices", "taken", missed.size(), findings_.choices.size());
    if (findings_.lacksLogic) return;
    const std::size_t unseen = std::erase_if(missed, [&](const ChoiceCoverage& choice) {
      return findings_.sections[choice.section].entered == 0;
    });
    writeSome(missed, kMostUncovered, [&](const ChoiceCoverage& choice) {
      const Position& at = choice.position;
      line("  {}  {}", paint(Style::Dim, fmt::format("{}:{}", at.file->path.string(), at.line)),
           plain(choice.text));
    });
    if (unseen > 0) aside(fmt::format("{} in sections never entered", withCommas(unseen)));
  }

  void writeErrors() {
    for (const Findings::Error& error : findings_.errors) {
      line("\n{} {} {}",
           paint(Style::Bold, fmt::format("{}:{}:", error.file, error.example.line.number)),
           paint(Style::Red, "error:"), plain(error.example.message));
      line("  It stopped {}. To see one:", counted(error.runs, "game"));
      line("  {}", paint(Style::Cyan, error.command));
    }
  }

  void coverageHeading(std::string_view things, std::string_view verb, Count missed, Count all) {
    if (missed == 0) {
      heading(fmt::format("{} {}", things, verb), fmt::format("all {}", withCommas(all)));
    } else if (findings_.lacksLogic) {
      heading(fmt::format("{} {}", things, verb),
              fmt::format("{} of {}; the rest may need logic that is not translated",
                          withCommas(all - missed), withCommas(all)));
    } else {
      heading(fmt::format("{} never {}", things, verb),
              fmt::format("{} of {}", withCommas(missed), withCommas(all)));
    }
  }

  void heading(std::string_view title, std::string_view remark) {
    line("\n{} {}", paint(Style::Bold, title), paint(Style::Dim, fmt::format("({})", remark)));
  }

  const Findings& findings_;
  Count runs_;
};

}  // namespace

std::string textReport(const Findings& findings, const Painter& paint) {
  return TextReportWriter(findings, paint).run();
}

}  // namespace ff::playtest
