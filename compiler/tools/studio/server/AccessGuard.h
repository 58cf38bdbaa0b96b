#pragma once

#include <atomic>

#include "compiler/tools/studio/server/Http.h"

namespace ff::studio {

inline constexpr std::size_t kMaxRequestBytes = 40 * 1'024 * 1'024;

/// 128 random bits, in hexadecimal.
std::string newSecret();

/// Decides who is let in. The token is the first part of every path, and not a cookie, which a
/// browser would also hand to any other program that listens on this address.
class AccessGuard {
 public:
  explicit AccessGuard(int port) : port_(port) {}

  /// The page's address, with the token.
  std::string address() const;
  /// An address that leads to the page only once. Other users can read a browser's command line,
  /// so this is what goes there.
  std::string oneTimeAddress() const;

  /// Nothing if the request may pass.
  std::optional<Response> intercept(const Request& request);
  /// What follows the token, in a request that has passed.
  std::string_view routeOf(const Request& request) const;

 private:
  bool isOwnHost(std::string_view host) const;

  int port_;
  std::string prefix_ = "/" + newSecret() + "/";
  std::string oneTimePath_ = "/" + newSecret();
  std::atomic<bool> wasOneTimePathUsed_ = false;
};

}  // namespace ff::studio
