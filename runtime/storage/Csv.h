#pragma once

#include <string>
#include <string_view>
#include <vector>

// CSV as RFC 4180 has it, and as spreadsheets read and save it.
namespace ff::csv {

/// Quoted if need be, and behind an apostrophe if a spreadsheet might take it for anything but
/// text.
std::string textCell(std::string_view text);

/// The names on a file's first line, in the form in which they compare.
std::vector<std::string> columnsOf(std::string_view file);

/// Whether the next row would become part of the file's last cell.
bool endsInsideQuotes(std::string_view file);

/// The bytes that add a row to a file, after the header or the line end that it may lack.
std::string continuation(std::string_view file, std::string_view header, std::string_view row);

}  // namespace ff::csv
