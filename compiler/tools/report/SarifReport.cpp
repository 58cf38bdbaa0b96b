#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <ranges>

#include "compiler/tools/report/Formats.h"
#include "compiler/tools/report/JsonList.h"
#include "compiler/tools/report/LineHashes.h"
#include "compiler/tools/report/RuleHelp.h"

namespace ff {
namespace {

constexpr std::string_view kSchema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/// GitHub rejects a run that has more.
constexpr std::size_t kMaxResults = 25'000;
/// With a note, a result has at most 100 related locations.
constexpr std::ptrdiff_t kMaxConsequences = 99;

std::string uriOf(const std::filesystem::path& path) {
  std::string uri = path.is_absolute() ? "file://" : "";
  for (const char byte : path.generic_string()) {
    const auto code = static_cast<unsigned char>(byte);
    const bool isPlain =
        std::isalnum(code) != 0 || std::string_view("-._~/").find(byte) != std::string_view::npos;
    uri += isPlain ? std::string(1, byte) : fmt::format("%{:02X}", code);
  }
  return uri;
}

/// In a SARIF message, square brackets would make a link and braces a placeholder.
Json messageOf(std::string_view plain) {
  std::string text;
  for (const char byte : plain) {
    if (byte == '[' || byte == ']') text += '\\';
    if (byte == '{' || byte == '}') text += byte;
    text += byte;
  }
  return {{"text", text}};
}

Json fixOf(const Json& place, const std::string& text) {
  const Json replacement = {{"deletedRegion", place["region"]},
                            {"insertedContent", {{"text", text}}}};
  const Json change = {{"artifactLocation", place["artifactLocation"]},
                       {"replacements", Json::array({replacement})}};
  return {{"description", messageOf(fmt::format("Write `{}`", text))},
          {"artifactChanges", Json::array({change})}};
}

Json ruleFor(const CodeInfo& info) {
  const auto [meaning, fix] = helpFor(info);
  const std::string help = fix.empty() ? meaning : fmt::format("{}\n\nUsual fix: {}", meaning, fix);
  return {{"id", info.name},
          {"shortDescription", messageOf(fmt::format("{}.", info.summary))},
          {"fullDescription", messageOf(meaning)},
          {"help", messageOf(help)},
          {"defaultConfiguration", {{"level", nameOf(info.severity)}}}};
}

/// Its rules are in the order of `Code`.
Json tool() {
  Json rules = Json::array();
  for (const CodeInfo& info : kCodes) rules.push_back(ruleFor(info));
  return {{"driver", {{"name", "ffc"}, {"version", FF_VERSION}, {"rules", rules}}}};
}

std::string opening() {
  return fmt::format(
      R"({{"$schema":"{}","version":"2.1.0","runs":[{{"tool":{},"columnKind":"unicodeCodePoints",)"
      R"("newlineSequences":["\r\n","\n","\r"],"results":)",
      kSchema, toText(tool()));
}

class SarifReport : public Report {
 public:
  explicit SarifReport(std::FILE* stream) : stream_(stream) {}

  void addUnreadable(std::string_view message) override {
    failures_.push_back({{"level", "error"}, {"message", messageOf(message)}});
  }

  void finish() override {
    Json invocation = {{"executionSuccessful", failures_.empty()},
                       {"toolExecutionNotifications", failures_}};
    if (const std::size_t leftOut = limitCounts(); leftOut > 0) {
      const std::string message = fmt::format(
          "the log leaves out {} of the results, since GitHub takes at most {}; `--format json` "
          "gives them all",
          fmt::group_digits(leftOut), fmt::group_digits(kMaxResults));
      print(stderr, fmt::format("ffc: {}\n", message));
      invocation["toolExecutionNotifications"].push_back(
          {{"level", "warning"}, {"message", messageOf(message)}});
    }
    JsonList list(stream_, opening());
    for (const auto& [severity, result] : results_) {
      if (countOf(severity) == 0) continue;
      --countOf(severity);
      list.addText(result);
    }
    list.finish(R"(,"invocations":[)" + toText(invocation) + "]}]}");
  }

 protected:
  void add(const Diagnostic& diagnostic, const Sources& sources) override {
    if (++countOf(diagnostic.severity) > kMaxResults) return;
    const Json place = physicalLocationOf(diagnostic.range, sources);
    std::string message = diagnostic.message;
    for (const std::string& detail : diagnostic.details) message += "\n" + detail;
    Json result = {{"ruleId", infoOf(diagnostic.code).name},
                   {"ruleIndex", static_cast<int>(diagnostic.code)},
                   {"level", nameOf(diagnostic.severity)},
                   {"message", messageOf(message)}};
    Json& location = result["locations"][0];
    location["physicalLocation"] = place;
    if (diagnostic.section)
      location["logicalLocations"][0] = {{"name", *diagnostic.section}, {"kind", "section"}};
    const auto relate = [&](SourceRange range, const std::string& text) {
      result["relatedLocations"].push_back(
          {{"physicalLocation", physicalLocationOf(range, sources)}, {"message", messageOf(text)}});
    };
    if (diagnostic.note) relate(diagnostic.note->range, diagnostic.note->message);
    for (const Diagnostic& each : diagnostic.consequences | std::views::take(kMaxConsequences))
      relate(each.range, each.message);
    if (diagnostic.replacement) result["fixes"][0] = fixOf(place, *diagnostic.replacement);
    result["partialFingerprints"] = fingerprintsOf(sources.positionAt(diagnostic.range.begin));
    results_.emplace_back(diagnostic.severity, toText(result));
  }

 private:
  std::size_t& countOf(Severity severity) { return counts_.at(static_cast<std::size_t>(severity)); }

  /// Lowers the counts to what fits in a run, keeping errors first. Gives how many do not fit.
  std::size_t limitCounts() {
    std::size_t room = kMaxResults;
    std::size_t leftOut = 0;
    for (std::size_t& count : counts_) {
      const std::size_t kept = std::min(count, room);
      leftOut += std::exchange(count, kept) - kept;
      room -= kept;
    }
    return leftOut;
  }

  Json physicalLocationOf(SourceRange range, const Sources& sources) {
    const Position begin = sources.positionAt(range.begin);
    const Position end = sources.positionAt(range.end);
    return {{"artifactLocation", {{"uri", uriOf(realPathOf(*begin.file).shown)}}},
            {"region",
             {{"startLine", begin.line},
              {"startColumn", begin.column},
              {"endLine", end.line},
              {"endColumn", end.column}}}};
  }

  /// GitHub reads the first. The second tells apart two results on one line.
  Json fingerprintsOf(Position position) {
    const SourceFile& file = *position.file;
    // A file that was refused has no text in one book, and may have in another.
    const LineHashes& hashes =
        lineHashes_.try_emplace({file.path.string(), file.lineStarts.size()}, file).first->second;
    return {{"primaryLocationLineHash", hashes.of(position.line)},
            {"startColumn/v1", std::to_string(position.column)}};
  }

  std::FILE* stream_;
  std::vector<std::pair<Severity, std::string>> results_;
  /// By severity, of all that were added.
  std::array<std::size_t, 3> counts_{};
  /// By path and number of lines.
  std::map<std::pair<std::string, std::size_t>, LineHashes> lineHashes_;
  Json failures_ = Json::array();
};

}  // namespace

std::unique_ptr<Report> makeSarifReport(std::FILE* stream) {
  return std::make_unique<SarifReport>(stream);
}

}  // namespace ff
