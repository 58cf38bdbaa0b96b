#pragma once

#include "compiler/publish/exporters/Exporter.h"

// Where a command writes what it makes of a book. An extension has its dot.
namespace ff {

/// Whether it is `-`, which stands for standard output.
inline bool isStandardOutput(const std::filesystem::path& output) { return output == "-"; }

/// If none is given: beside the source, or inside a folder that is given as `.` or `..`.
std::filesystem::path outputOf(const std::optional<std::string>& given,
                               const std::filesystem::path& source, std::string_view extension);

/// Throws FileError if `output` is one of the book's own files, or is named like a source.
void refuseToReplaceSource(const std::filesystem::path& output, const Compilation& compilation,
                           std::string_view extension);

/// Throws FileError rather than replace a file that ffc did not make, unless `isForced`.
void writeOutput(const std::filesystem::path& output, std::string_view bytes,
                 const OutputFormat& format, bool isForced);

/// For a command that writes a book to play.
void warnOfDifferentPlay(const Compilation& book);
/// For a command that gives figures.
void warnOfMissingLogic(const Compilation& book);

}  // namespace ff
