#include <nlohmann/json.hpp>

#include "compiler/analysis/playtest/Reports.h"
#include "runtime/support/JsonControls.h"

namespace ff::playtest {
namespace {

using Json = nlohmann::ordered_json;

template <typename Describe>
Json byOutcome(const Outcomes& outcomes, Describe describe) {
  return {{"win", describe(outcomes.win)},
          {"lose", describe(outcomes.lose)},
          {"end", describe(outcomes.end)},
          {"error", describe(outcomes.error)},
          {"unfinished", describe(outcomes.unfinished)}};
}

/// Names are distinct, so they are appended without the search that `[]` would make for each.
template <typename CountOf>
Json bySection(std::span<const Findings::Section> sections, CountOf countOf, Count least = 1) {
  Json::object_t counts;
  for (const Findings::Section& section : sections) {
    if (countOf(section) >= least) counts.emplace_back(section.name, countOf(section));
  }
  return counts;
}

Json jsonOf(const MinMaxTotal& figures, const Findings& findings) {
  if (findings.outcomes.finished() == 0) return nullptr;
  return {{"min", figures.least}, {"mean", findings.meanOf(figures)}, {"max", figures.most}};
}

Json nameOf(Word section, const Findings& findings) {
  return section == 0 ? Json() : Json(findings.sections[section].name);
}

Json choicesNeverTaken(const Findings& findings) {
  Json choices = Json::array();
  for (const ChoiceCoverage& choice : findings.choices) {
    if (choice.wasTaken || findings.lacksLogic) continue;
    choices.push_back({{"file", choice.position.file->path.string()},
                       {"line", choice.position.line},
                       {"section", nameOf(choice.section, findings)},
                       {"text", choice.text}});
  }
  return choices;
}

Json errorsOf(const Findings& findings) {
  Json errors = Json::array();
  for (const Findings::Error& error : findings.errors) {
    errors.push_back({{"message", error.example.message},
                      {"file", error.file},
                      {"line", error.example.line.number},
                      {"section", nameOf(error.example.section, findings)},
                      {"runs", error.runs},
                      // As a text, since many readers of JSON would round so large a number.
                      {"seed", std::to_string(error.example.seed)},
                      {"answers", error.example.answers},
                      {"command", error.command}});
  }
  return errors;
}

}  // namespace

std::string jsonReport(const Findings& findings) {
  using Section = Findings::Section;
  const Count runs = findings.outcomes.total();
  const auto interval = [&](Count count) {
    const auto [low, high] = intervalOf(count, runs);
    return Json::array({low, high});
  };
  const auto endings = [](const Section& at) { return at.outcomes.win + at.outcomes.end; };
  const auto deaths = [](const Section& at) { return at.outcomes.lose; };
  const auto unfinished = [](const Section& at) { return at.outcomes.unfinished; };
  const auto entries = [](const Section& at) { return at.entered; };

  Json report = {
      {"runs", runs},
      {"seed", findings.seed},
      {"interrupted", runs < findings.runsWanted},
      {"outcomes", byOutcome(findings.outcomes, std::identity{})},
      {"intervals", byOutcome(findings.outcomes, interval)},
      {"endings", bySection(findings.sections, endings)},
      {"deaths", bySection(findings.sections, deaths)},
      {"unfinished", bySection(findings.sections, unfinished)},
      {"length",
       {{"sections", jsonOf(findings.sectionsPerGame, findings)},
        {"answers", jsonOf(findings.answersPerGame, findings)}}},
      {"sections", bySection(findings.realSections(), entries, findings.lacksLogic ? 1 : 0)},
      {"choices_never_taken", choicesNeverTaken(findings)},
      {"errors", errorsOf(findings)},
      {"policy", findings.isBestPlay ? "best" : "random"}};
  if (findings.lacksLogic) report["untranslated"] = true;
  return withControlsEscaped(report.dump(-1, ' ', false, Json::error_handler_t::replace)) + "\n";
}

}  // namespace ff::playtest
