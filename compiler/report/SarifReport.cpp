#include <cctype>

#include "compiler/report/Formats.h"
#include "compiler/report/JsonList.h"

namespace ff {
namespace {

constexpr std::string_view kSchema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

std::string uriOf(const std::filesystem::path& path) {
  std::string uri = path.is_absolute() ? "file://" : "";
  for (const char byte : path.lexically_normal().generic_string()) {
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

Json physicalLocationOf(SourceRange range, const Sources& sources) {
  const Position begin = sources.positionAt(range.begin);
  const Position end = sources.positionAt(range.end);
  return {{"artifactLocation", {{"uri", uriOf(begin.file->path)}}},
          {"region",
           {{"startLine", begin.line},
            {"startColumn", begin.column},
            {"endLine", end.line},
            {"endColumn", end.column}}}};
}

Json fixOf(const Json& place, const std::string& text) {
  const Json replacement = {{"deletedRegion", place["region"]},
                            {"insertedContent", {{"text", text}}}};
  const Json change = {{"artifactLocation", place["artifactLocation"]},
                       {"replacements", Json::array({replacement})}};
  return {{"description", messageOf(fmt::format("Write `{}`", text))},
          {"artifactChanges", Json::array({change})}};
}

/// Its rules are in the order of `Code`.
Json tool() {
  Json rules = Json::array();
  for (const CodeInfo& info : kCodes) {
    rules.push_back({{"id", info.name},
                     {"shortDescription", messageOf(fmt::format("{}.", info.summary))},
                     {"defaultConfiguration", {{"level", nameOf(info.severity)}}}});
  }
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
  explicit SarifReport(std::FILE* stream) : results_(stream, opening()) {}

  void add(const Diagnostic& diagnostic, const Sources& sources) override {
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
    if (diagnostic.note) {
      result["relatedLocations"][0] = {
          {"physicalLocation", physicalLocationOf(diagnostic.note->range, sources)},
          {"message", messageOf(diagnostic.note->message)}};
    }
    if (diagnostic.replacement) result["fixes"][0] = fixOf(place, *diagnostic.replacement);
    results_.add(result);
  }

  void addUnreadable(std::string_view message) override {
    failures_.push_back({{"level", "error"}, {"message", messageOf(message)}});
  }

  void finish() override {
    const Json invocation = {{"executionSuccessful", failures_.empty()},
                             {"toolExecutionNotifications", failures_}};
    results_.finish(R"(,"invocations":[)" + toText(invocation) + "]}]}");
  }

 private:
  JsonList results_;
  Json failures_ = Json::array();
};

}  // namespace

std::unique_ptr<Report> makeSarifReport(std::FILE* stream) {
  return std::make_unique<SarifReport>(stream);
}

}  // namespace ff
