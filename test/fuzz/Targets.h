#pragma once

#include <string_view>

// Each target takes any bytes, and aborts if they show a fault.
namespace ff::fuzz {

// The input of these four is the main file. A line `#--- NAME` starts another file beside it.
void fuzzBook(std::string_view input);
void fuzzScript(std::string_view input);
void fuzzJson(std::string_view input);
void fuzzFolder(std::string_view input);

// Manuscripts, in the same way. In the last two, the files are the parts of an archive.
void fuzzMarkdown(std::string_view input);
void fuzzText(std::string_view input);
void fuzzDocx(std::string_view input);
void fuzzOdt(std::string_view input);

// Twine stories, each in one file.
void fuzzTwee(std::string_view input);
void fuzzTwineHtml(std::string_view input);

/// A `.po` file.
void fuzzCatalogue(std::string_view input);

/// A `.ffb`, whose checksum is put right before it is loaded.
void fuzzCompiled(std::string_view input);

// Both are tried on two editions of one book.
void fuzzSave(std::string_view input);
void fuzzRecording(std::string_view input);

}  // namespace ff::fuzz
