#include "compiler/tools/report/Formats.h"
#include "compiler/tools/report/JsonList.h"

namespace ff {
namespace {

Json placeOf(SourceRange range, const Sources& sources) {
  const Position begin = sources.positionAt(range.begin);
  const Position end = sources.positionAt(range.end);
  return {{"file", begin.file->path.string()},
          {"line", begin.line},
          {"column", begin.column},
          {"end_line", end.line},
          {"end_column", end.column}};
}

Json jsonOf(const Diagnostic& diagnostic, const Sources& sources) {
  Json json = {{"code", infoOf(diagnostic.code).name}, {"severity", nameOf(diagnostic.severity)}};
  json.update(placeOf(diagnostic.range, sources));
  json["section"] = diagnostic.section ? Json(*diagnostic.section) : Json();
  json["message"] = diagnostic.message;
  if (diagnostic.replacement) json["replacement"] = *diagnostic.replacement;
  if (!diagnostic.details.empty()) json["details"] = diagnostic.details;
  if (diagnostic.note) {
    json["note"] = placeOf(diagnostic.note->range, sources);
    json["note"]["message"] = diagnostic.note->message;
  }
  for (const Diagnostic& consequence : diagnostic.consequences)
    json["consequences"].push_back(jsonOf(consequence, sources));
  return json;
}

class JsonReport : public Report {
 public:
  explicit JsonReport(std::FILE* stream) : diagnostics_(stream, R"({"diagnostics":)") {}

  void addUnreadable(std::string_view message) override { unreadable_.push_back(message); }

  void finish() override {
    diagnostics_.finish(unreadable_.empty() ? "}"
                                            : R"(,"unreadable":)" + toText(unreadable_) + "}");
  }

 protected:
  void add(const Diagnostic& diagnostic, const Sources& sources) override {
    diagnostics_.add(jsonOf(diagnostic, sources));
  }

 private:
  JsonList diagnostics_;
  Json unreadable_ = Json::array();
};

}  // namespace

std::unique_ptr<Report> makeJsonReport(std::FILE* stream) {
  return std::make_unique<JsonReport>(stream);
}

}  // namespace ff
