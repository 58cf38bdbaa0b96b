#include "compiler/tools/ffc/FormatCommand.h"

#include <algorithm>

#include "compiler/driver/Encoding.h"
#include "compiler/driver/Outline.h"
#include "compiler/driver/SourceFormat.h"
#include "compiler/frontend/fightscript/ScriptReader.h"
#include "compiler/frontend/format/FormatBook.h"
#include "compiler/frontend/source/Limits.h"
#include "compiler/tools/report/TextReport.h"
#include "runtime/support/Unicode.h"
#include "runtime/system/Destination.h"
#include "runtime/system/StagedFile.h"

namespace ff {
namespace {

/// Gives lines that end in LF, or nothing after an error.
using Formatter = std::optional<std::string> (*)(Excerpt file, Diagnostics& diagnostics);

Formatter formatterFor(const std::string& path) {
  const std::optional<SourceFormat> format = formatOf(path);
  if (format == SourceFormat::Book) return formatBook;
  if (format == SourceFormat::FightScript) return fight::formatScript;
  throw FileError(fmt::format(
      "cannot format `{}`: it is not a .ff or .fight file; name each file of the book", path));
}

std::string readSource(const std::string& path) {
  std::optional<std::string> bytes = readFile(path, kMaxSourceBytes);
  if (bytes) return std::move(*bytes);
  throw FileError(fmt::format("cannot format `{}`: it is larger than {} MiB", path,
                              kMaxSourceBytes / kMebibyte));
}

/// An editor or git would only put the BOM and the line ends back, so they stay.
std::string savedLike(std::string_view original, std::string_view formatted) {
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  const std::string_view rest = original.substr(lengthOfLine(original));
  const std::string_view lineEnd = rest.empty() ? "\n" : rest.substr(0, lengthOfLineEnd(rest));

  std::string bytes(original.starts_with(kByteOrderMark) ? kByteOrderMark : "");
  for (const char& byte : formatted) bytes += byte == '\n' ? lineEnd : std::string_view(&byte, 1);
  return bytes;
}

ExitCode formatFile(const std::string& path, bool onlyChecks) {
  const Formatter format = formatterFor(path);
  const std::string original = readSource(path);
  Sources sources;
  Diagnostics diagnostics;
  const SourceFile* file = addTextFile(path, original, sources, diagnostics);
  const auto formatted = file != nullptr ? format(file->whole(), diagnostics) : std::nullopt;
  if (!formatted) {
    Outline().arrange(diagnostics);
    printDiagnostics(diagnostics, sources);
    return ExitCode::InputHasErrors;
  }

  const std::string bytes = savedLike(original, *formatted);
  if (bytes == original) return ExitCode::Done;
  if (onlyChecks) {
    print(stdout,
          fmt::format("{}: not formatted; run `ffc fmt` on it\n", unicode::printable(path)));
    return ExitCode::InputHasErrors;
  }
  // Formatting and flushing take long enough for an editor to save, so look again after both.
  StagedFile staged(path, bytes);
  if (readFile(path, original.size()) != original)
    failToWrite(path, "it changed while it was being formatted; run `ffc fmt` again");
  staged.commit();
  return ExitCode::Done;
}

}  // namespace

ExitCode FormatCommand::run() const {
  ExitCode worst = ExitCode::Done;
  for (const std::string& path : files) {
    const auto formatOne = [&] { return formatFile(path, onlyChecks); };
    worst = std::max(worst, static_cast<ExitCode>(runProgram("ffc", formatOne)));
  }
  return worst;
}

}  // namespace ff
