#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "compiler/driver/Loader.h"

namespace ff::fuzz {

/// The files of one input. The compiler looks for names on the disk, so each is also an empty file
/// in a temporary folder for as long as this lives.
class BookFiles {
 public:
  BookFiles(const std::string& mainName, std::string_view input);
  BookFiles(const BookFiles&) = delete;
  BookFiles& operator=(const BookFiles&) = delete;
  ~BookFiles();

  const std::filesystem::path& mainFile() const { return mainFile_; }
  /// Reads these files and no others, whatever path a book names.
  FileReader reader() const;

 private:
  std::filesystem::path folder_;
  std::filesystem::path mainFile_;
  std::map<std::filesystem::path, std::string_view> contents_;
};

}  // namespace ff::fuzz
