#pragma once

#include "compiler/tools/studio/AccessGuard.h"
#include "compiler/tools/studio/FileStore.h"
#include "compiler/tools/studio/LanguageServers.h"

namespace ff::studio {

/// Serves the page's files, and answers its calls, which page/Server.ts lists.
class StudioHandler : public RequestHandler {
 public:
  /// `book` is the one that the page opens first, if any.
  StudioHandler(const RootFolder& folder, std::optional<std::string> book, int port)
      : folder_(folder), book_(std::move(book)), guard_(port), store_(folder), language_(folder) {}

  const AccessGuard& guard() const { return guard_; }

  std::optional<Response> intercept(const Request& request) override;
  Response answer(const Request& request) override;

 private:
  Response call(std::string_view name, std::string_view body);

  const RootFolder& folder_;
  std::optional<std::string> book_;
  AccessGuard guard_;
  FileStore store_;
  LanguageServers language_;
};

}  // namespace ff::studio
