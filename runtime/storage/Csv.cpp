#include "runtime/storage/Csv.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "runtime/support/Unicode.h"

namespace ff::csv {
namespace {

/// Without it, Excel reads a file in the computer's own code page.
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr std::array<std::string_view, 19> kMonthsAndDays = {
    "january", "february",  "march",     "april",    "may",      "june",   "july",
    "august",  "september", "october",   "november", "december", "monday", "tuesday",
    "sunday",  "saturday",  "wednesday", "thursday", "friday"};

/// The zeros of the digits that spreadsheets read: Latin, Arabic, Persian, Hindi, Bengali and Thai.
constexpr std::array<char32_t, 6> kZeros = {U'0', U'٠', U'۰', U'०', U'০', U'๐'};

bool startsWithLetter(std::string_view text) {
  const char32_t code = unicode::first(text).code;
  return unicode::isNamePart(code) &&
         std::ranges::none_of(kZeros, [&](char32_t zero) { return code - zero < 10; });
}

/// Such as "may 5" or "sept2".
bool startsLikeDate(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of("0123456789 ,-./"));
  return word.size() >= 3 && text.find_first_of("0123456789") != std::string_view::npos &&
         std::ranges::any_of(kMonthsAndDays, [&](auto name) { return name.starts_with(word); });
}

bool staysText(std::string_view text) {
  const std::string plain = unicode::folded(text);
  return plain.empty() ||
         (startsWithLetter(plain) && !startsLikeDate(plain) && plain != "true" && plain != "false");
}

std::string printableLines(std::string_view text) {
  std::string lines;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    lines += unicode::printable(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return lines + unicode::printable(text);
}

}  // namespace

std::string textCell(std::string_view text) {
  std::string cell = staysText(text) ? "" : "'";
  for (const char byte : printableLines(text)) cell.append(byte == '"' ? 2 : 1, byte);
  // Some spreadsheets also split a row at a semicolon.
  return cell.find_first_of(",\"\n;") == std::string::npos ? cell : '"' + cell + '"';
}

std::vector<std::string> columnsOf(std::string_view file) {
  file = unicode::trimStart(file);
  std::vector<std::string> columns(1);
  for (const char byte : file.substr(0, file.find_first_of("\r\n"))) {
    if (byte == ',') {
      columns.emplace_back();
    } else if (byte != '"' && byte != '\'') {
      columns.back() += byte;
    }
  }
  for (std::string& column : columns) column = unicode::folded(column);
  return columns;
}

bool endsInsideQuotes(std::string_view file) {
  bool isInside = false;
  bool mayOpen = true;  // In the middle of a bare cell, a quote is only a character.
  for (const char byte : unicode::trimStart(file)) {
    if (byte == '"' && (isInside || mayOpen)) {
      isInside = !isInside;
      mayOpen = true;
    } else {
      mayOpen = byte == ',' || byte == '\r' || byte == '\n';
    }
  }
  return isInside;
}

std::string continuation(std::string_view file, std::string_view header, std::string_view row) {
  const bool endsLinesInLf =
      file.find('\n') != std::string_view::npos && file.find('\r') == std::string_view::npos;
  const std::string_view lineEnd = endsLinesInLf ? "\n" : "\r\n";
  if (unicode::trim(file).empty()) {
    return fmt::format("{0}{1}{3}{2}{3}", file.empty() ? kByteOrderMark : "", header, row, lineEnd);
  }
  const bool hasLineEnd = file.ends_with('\n') || file.ends_with('\r');
  return fmt::format("{}{}{}", hasLineEnd ? "" : lineEnd, row, lineEnd);
}

}  // namespace ff::csv
