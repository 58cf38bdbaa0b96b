#include "compiler/report/Formats.h"
#include "runtime/support/Console.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

constexpr std::string_view kSpecialInMessage = "%\r\n";
constexpr std::string_view kSpecialInProperty = "%\r\n:,";

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char byte : text) {
    const bool isSpecial = special.find(byte) != std::string_view::npos;
    result += isSpecial ? fmt::format("%{:02X}", static_cast<int>(byte)) : std::string(1, byte);
  }
  return unicode::printable(result);
}

std::string propertiesOf(SourceRange range, const Sources& sources) {
  const Position begin = sources.positionAt(range.begin);
  const Position end = sources.positionAt(range.end);
  const std::string file =
      escaped(begin.file->path.lexically_normal().string(), kSpecialInProperty);
  // GitHub takes columns only within one line.
  if (end.line != begin.line)
    return fmt::format("file={},line={},endLine={}", file, begin.line, end.line);
  return fmt::format("file={},line={},col={},endColumn={}", file, begin.line, begin.column,
                     end.column);
}

class GithubReport : public Report {
 public:
  explicit GithubReport(std::FILE* stream) : stream_(stream) {}

  void add(const Diagnostic& diagnostic, const Sources& sources) override {
    std::string message = diagnostic.message;
    if (diagnostic.note) {
      const Position note = sources.positionAt(diagnostic.note->range.begin);
      message += fmt::format("\n{}:{}:{}: {}", note.file->path.string(), note.line, note.column,
                             diagnostic.note->message);
    }
    for (const std::string& detail : diagnostic.details) message += "\n" + detail;
    const bool isNote = diagnostic.severity == Severity::Note;
    print(stream_,
          fmt::format("::{} {},title={}::{}\n", isNote ? "notice" : nameOf(diagnostic.severity),
                      propertiesOf(diagnostic.range, sources), infoOf(diagnostic.code).name,
                      escaped(message, kSpecialInMessage)));
  }

  void addUnreadable(std::string_view message) override {
    print(stream_, fmt::format("::error::{}\n", escaped(message, kSpecialInMessage)));
  }

 private:
  std::FILE* stream_;
};

}  // namespace

std::unique_ptr<Report> makeGithubReport(std::FILE* stream) {
  return std::make_unique<GithubReport>(stream);
}

}  // namespace ff
