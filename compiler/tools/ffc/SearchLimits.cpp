#include "compiler/tools/ffc/SearchLimits.h"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

std::uint64_t bytesIn(const std::string& size) {
  constexpr std::size_t kKibibyte = 1'024;
  const std::map<std::string, std::uint64_t, std::less<>> units = {
      {"", kMebibyte}, {"k", kKibibyte}, {"m", kMebibyte}, {"g", operations::kGibibyte}};
  const std::string text = unicode::folded(size);
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const std::optional<std::uint32_t> count = parseInteger<std::uint32_t>(text.substr(0, digits));
  const std::string_view suffix = unicode::trim(std::string_view(text).substr(digits));
  const auto unit = units.find(suffix.substr(0, 1));
  const std::string_view rest = suffix.substr(std::min<std::size_t>(suffix.size(), 1));
  if (count.value_or(0) == 0 || unit == units.end() ||
      !(rest.empty() || rest == "b" || rest == "ib")) {
    throw std::invalid_argument(
        fmt::format("--max-memory: `{}` is not a size; write it like 500M or 2G", size));
  }
  return count.value_or(0) * unit->second;
}

std::chrono::duration<double> timeIn(const std::string& text) {
  // The clock cannot count much further ahead.
  constexpr double kMaxSeconds = 1e9;
  char* end = nullptr;
  const double seconds = std::strtod(text.c_str(), &end);
  if (*end != 0 || std::isnan(seconds) || seconds <= 0) {
    throw std::invalid_argument(
        fmt::format("--max-time: `{}` is not a number of seconds; write it like 90 or 0.5", text));
  }
  return std::chrono::duration<double>(std::min(seconds, kMaxSeconds));
}

}  // namespace

SearchLimits::SearchLimits(const operations::Limits& defaults)
    : maxStates(defaults.states),
      maxMemory(fmt::format("{}G", defaults.bytes / operations::kGibibyte)),
      defaultTime(defaults.time) {}

operations::Limits SearchLimits::parse() const {
  return {maxStates, bytesIn(maxMemory), maxTime ? timeIn(*maxTime) : defaultTime, threads};
}

}  // namespace ff
