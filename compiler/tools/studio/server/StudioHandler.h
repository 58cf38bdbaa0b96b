#pragma once

#include "compiler/tools/studio/Calls.h"
#include "compiler/tools/studio/server/AccessGuard.h"

namespace ff::studio {

/// Serves the page's files, and answers its calls.
class StudioHandler : public RequestHandler {
 public:
  /// `book` is the one that the page opens first, if any.
  StudioHandler(const RootFolder& folder, std::optional<std::string> book, int port)
      : guard_(port), calls_(folder, std::move(book)) {}

  const AccessGuard& guard() const { return guard_; }

  std::optional<Response> intercept(const Request& request) override;
  Response answer(const Request& request) override;

 private:
  Response call(std::string_view name, std::string_view body);

  AccessGuard guard_;
  Calls calls_;
};

}  // namespace ff::studio
