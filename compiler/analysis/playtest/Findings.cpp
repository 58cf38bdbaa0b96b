#include "compiler/analysis/playtest/Findings.h"

#include <cmath>

namespace ff::playtest {
namespace {

/// Merges faults by line and message, since a procedure can have several copies in the code.
std::vector<Findings::Error> errorsOf(const Tally& tally, const Book& book,
                                      const Options& options) {
  std::map<std::pair<FileLine, std::string>, Findings::Error> distinct;
  for (const auto& [site, fault] : tally.faults) {
    FailingRun example = replay(book, options, fault.example.value());
    Findings::Error& error = distinct[{site.line, example.message}];
    if (error.runs == 0 || example.answers.size() < error.example.answers.size())
      error.example = std::move(example);
    error.runs += fault.runs;
  }
  std::multimap<Count, Findings::Error*, std::greater<>> ranked;
  for (auto& [key, error] : distinct) ranked.emplace(error.runs, &error);
  std::vector<Findings::Error> errors;
  errors.reserve(ranked.size());
  for (const auto& [runs, error] : ranked) errors.push_back(std::move(*error));
  return errors;
}

}  // namespace

ConfidenceInterval intervalOf(Count count, Count runs, double standardErrors) {
  if (runs == 0) return {};
  const double z = standardErrors;
  const auto hits = static_cast<double>(count);
  const auto all = static_cast<double>(runs);
  const double middle = hits + z * z / 2;
  const double reach = z * std::sqrt(hits * (all - hits) / all + z * z / 4);
  const double scale = all + z * z;
  return {count == 0 ? 0 : (middle - reach) / scale, count == runs ? 1 : (middle + reach) / scale};
}

Findings findingsOf(const Tally& tally, const Book& book, const Options& options) {
  Findings findings{.title = book.data().title()->string_view(),
                    .seed = options.seed,
                    .isBestPlay = options.reader != nullptr,
                    .runsWanted = options.runs,
                    .maxAnswers = options.maxAnswers,
                    .outcomes = tally.outcomes(),
                    .sections = {{tally.sections.front(), "(set-up)"}},
                    .sectionsPerGame = tally.sectionsPerGame,
                    .answersPerGame = tally.answersPerGame,
                    .errors = errorsOf(tally, book, options)};
  findings.sections.front().entered = findings.outcomes.total();
  for (const format::Section* section : *book.data().sections()) {
    findings.sections.push_back({tally.sections[findings.sections.size()],
                                 book.string(section->name()), book.string(section->title())});
  }
  return findings;
}

}  // namespace ff::playtest
