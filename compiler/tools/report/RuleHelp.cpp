#include "compiler/tools/report/RuleHelp.h"

#include <vector>

namespace ff {
namespace {

constexpr std::string_view kManual =
#define FF_MODULE(name, text) {text, sizeof(text) - 1};
#include "report/Manual.def"

    /// Those of the table row that starts with the code.
    std::vector<std::string_view> cellsAfter(std::string_view code) {
  const std::string start = fmt::format("\n| `{}` |", code);
  std::vector<std::string_view> cells;
  const std::size_t at = kManual.find(start);
  if (at == std::string_view::npos) return cells;
  std::string_view row = kManual.substr(at + start.size());
  row = row.substr(0, row.find('\n'));
  for (std::size_t end = row.find(" |"); end != std::string_view::npos; end = row.find(" |")) {
    cells.push_back(row.substr(1, end - 1));
    row.remove_prefix(end + 2);
  }
  return cells;
}

}  // namespace

RuleHelp helpFor(const CodeInfo& code) {
  const std::vector<std::string_view> cells = cellsAfter(code.name);
  if (cells.size() < 3) return {fmt::format("{}.", code.summary), ""};
  return {fmt::format("{}.", cells[1]), fmt::format("{}.", cells[2])};
}

}  // namespace ff
