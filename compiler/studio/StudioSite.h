#pragma once

#include "compiler/studio/Gate.h"
#include "compiler/studio/Language.h"
#include "compiler/studio/Store.h"

namespace ff::studio {

/// Serves the page's files, and answers its calls, which page/Server.ts lists.
class StudioSite : public Site {
 public:
  /// `book` is the one that the page opens first, if any.
  StudioSite(const Folder& folder, std::optional<std::string> book, int port)
      : folder_(folder), book_(std::move(book)), gate_(port), store_(folder), language_(folder) {}

  const Gate& gate() const { return gate_; }

  std::optional<Response> intercept(const Request& request) override;
  Response answer(const Request& request) override;

 private:
  Response call(std::string_view name, std::string_view body);

  const Folder& folder_;
  std::optional<std::string> book_;
  Gate gate_;
  Store store_;
  Language language_;
};

}  // namespace ff::studio
