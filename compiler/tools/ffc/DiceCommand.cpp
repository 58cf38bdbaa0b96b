#include "compiler/tools/ffc/DiceCommand.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <random>

#include "compiler/analysis/dice/ExpressionOdds.h"
#include "compiler/analysis/dice/ExpressionRoll.h"
#include "compiler/analysis/dice/Histogram.h"
#include "compiler/analysis/dice/Substitute.h"
#include "compiler/frontend/syntax/DiceReader.h"
#include "compiler/tools/report/TextReport.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kUsualWidth = 80;

NamedValues valuesOf(const std::vector<std::string>& settings) {
  NamedValues values;
  for (const std::string_view setting : settings) {
    const std::size_t equals = setting.rfind('=');
    const std::string name = unicode::normalized(unicode::trim(setting.substr(0, equals)));
    const auto value = parseInteger<Word>(unicode::trim(setting.substr(equals + 1)));
    if (equals == std::string_view::npos || name.empty() || !value) {
      throw std::invalid_argument(fmt::format(
          "--set: `{}` is not a name and a whole number; write it like `--set SKILL=9`", setting));
    }
    if (!values.emplace(name, *value).second) {
      throw std::invalid_argument(fmt::format("--set: `{}` is set twice; keep one", name));
    }
  }
  return values;
}

std::uint64_t freshSeed() {
  std::random_device entropy;
  return std::uint64_t{entropy()} << 32 | entropy();
}

/// To four places, without trailing zeros.
std::string decimalOf(double number) {
  std::string text = fmt::format("{:.4f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

void printVerdict(const Distribution& odds) {
  const bool isSettled = odds.outcomes().size() == 1 && odds.cutOff() == 0;
  const bool isNever = isSettled && odds.highest() == 0;
  print(stdout, fmt::format("chance that it holds  {}\n",
                            isNever ? "0%" : percentageOf(odds.chanceOf(1), isSettled)));
}

void printOdds(const ast::Expr& expr, const Distribution& odds) {
  const auto* binary = std::get_if<ast::Binary>(&expr.node);
  if (binary != nullptr && isComparison(binary->op)) printVerdict(odds);
  print(stdout, fmt::format("mean                  {}\n"
                            "standard deviation    {}\n"
                            "range                 {} to {}\n\n",
                            decimalOf(odds.mean()), decimalOf(odds.standardDeviation()),
                            odds.lowest(), odds.highest()));
  const int width = widthOf(stdout);
  print(stdout, histogramOf(odds, width > 0 ? width : kUsualWidth));
  if (odds.cutOff() > 0) {
    print(stdout, fmt::format("\nExploding dice are cut off below 1e-15.\n"
                              "The rolls left out have a chance of {:.1e}.\n",
                              odds.cutOff()));
  }
}

/// The outcomes are printed one by one, because there may be millions.
void printOddsAsJson(const Distribution& odds) {
  print(stdout, fmt::format(R"({{"mean": {}, "standard_deviation": {}, "min": {}, "max": {}, )"
                            R"("cut_off": {}, "distribution": {{)",
                            Json(odds.mean()).dump(), Json(odds.standardDeviation()).dump(),
                            odds.lowest(), odds.highest(), odds.cutOff()));
  for (const auto [value, chance] : odds.outcomes()) {
    print(stdout, fmt::format(R"({}"{}": {})", value == odds.lowest() ? "" : ", ", value, chance));
  }
  print(stdout, "}}\n");
}

/// The total has the last line to itself, for scripts.
void printRolls(const RolledExpression& rolled) {
  for (const Roll& roll : rolled.rolls) {
    print(stdout,
          fmt::format("{}: [{}] = {}\n", roll.notation(), fmt::join(roll.faces, " "), roll.total));
  }
  print(stdout, fmt::format("{}\n", rolled.total));
}

void printRollsAsJson(const RolledExpression& rolled) {
  Json rolls = Json::array();
  for (const Roll& roll : rolled.rolls) {
    rolls.push_back({{"dice", roll.notation()}, {"faces", roll.faces}, {"total", roll.total}});
  }
  print(stdout, Json{{"total", rolled.total}, {"rolls", std::move(rolls)}}.dump() + "\n");
}

void answer(const DiceCommand& command, const ast::Expr& expr, Diagnostics& diagnostics) {
  if (command.rolls) {
    Dice dice(command.seed ? *command.seed : freshSeed());
    if (const auto rolled = rollExpression(expr, dice, diagnostics)) {
      command.asJson ? printRollsAsJson(*rolled) : printRolls(*rolled);
    }
  } else if (const auto odds = oddsOfExpression(expr, diagnostics)) {
    command.asJson ? printOddsAsJson(*odds) : printOdds(expr, *odds);
  }
}

}  // namespace

ExitCode DiceCommand::run() const {
  const NamedValues values = valuesOf(settings);
  Sources sources;
  Diagnostics diagnostics;
  LineParser parser;
  const Excerpt text = sources.add("expression", expression).whole();
  if (const ast::ExprPtr expr = readDiceExpression(text, parser, diagnostics)) {
    substitute(*expr, values, diagnostics);
    if (diagnostics.all().empty()) answer(*this, *expr, diagnostics);
  }
  printDiagnostics(diagnostics, sources);
  return diagnostics.all().empty() ? ExitCode::Done : ExitCode::InputHasErrors;
}

}  // namespace ff
