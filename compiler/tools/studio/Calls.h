#pragma once

#include "compiler/tools/studio/FileStore.h"
#include "compiler/tools/studio/Json.h"
#include "compiler/tools/studio/LanguageServers.h"

namespace ff::studio {

/// Answers the page's calls, which page/Server.ts lists, however they arrive. Any thread may call
/// it. A std::runtime_error is for the writer to read.
class Calls {
 public:
  struct Picture {
    std::string type;
    std::string bytes;
  };

  /// `book` is the one that the page opens first, if any.
  Calls(const RootFolder& folder, std::optional<std::string> book)
      : folder_(folder), book_(std::move(book)), store_(folder), language_(folder) {}

  const RootFolder& folder() const { return folder_; }

  /// Nothing if there is no such call.
  std::optional<Json> answer(std::string_view name, const Json& arguments);
  /// Nothing if the file is no picture.
  std::optional<Picture> picture(std::string_view path) const;

 private:
  const RootFolder& folder_;
  std::optional<std::string> book_;
  FileStore store_;
  LanguageServers language_;
};

}  // namespace ff::studio
