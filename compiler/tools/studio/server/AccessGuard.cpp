#include "compiler/tools/studio/server/AccessGuard.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <system_error>

#include "vm/Limits.h"

namespace ff::studio {
namespace {

/// The HTTP library matches a path by recursion, so a long one could overflow the stack.
constexpr std::size_t kMaxPathBytes = 1'024;

/// Compares in constant time, so that timing reveals nothing of the secret.
bool startsWithSecret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  int difference = 0;
  for (std::size_t at = 0; at < secret.size(); ++at) difference |= text[at] ^ secret[at];
  return difference == 0;
}

/// A browser leaves HTTP's own port out of `Host` and `Origin`.
std::string_view withoutDefaultPort(std::string_view address) {
  constexpr std::string_view kDefaultPort = ":80";
  if (address.ends_with(kDefaultPort)) address.remove_suffix(kDefaultPort.size());
  return address;
}

bool isSameAddress(std::string_view a, std::string_view b) {
  return withoutDefaultPort(a) == withoutDefaultPort(b);
}

Response refusal(int status, std::string reason) {
  return {status, "text/plain; charset=utf-8", std::move(reason) + "\n"};
}

}  // namespace

std::string newSecret() {
  std::array<unsigned char, 16> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a token");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::string AccessGuard::address() const {
  return fmt::format("http://127.0.0.1:{}{}", port_, prefix_);
}

std::string AccessGuard::oneTimeAddress() const {
  return fmt::format("http://127.0.0.1:{}{}", port_, oneTimePath_);
}

std::optional<Response> AccessGuard::intercept(const Request& request) {
  // Another site can point a name of its own at this address.
  if (!isOwnHost(request.host)) return refusal(403, "The studio answers only to 127.0.0.1.");
  if (request.origin && !isSameAddress(*request.origin, "http://" + request.host))
    return refusal(403, "The studio answers only its own page.");
  if (startsWithSecret(request.path, oneTimePath_) && !wasOneTimePathUsed_.exchange(true))
    return Response{303, "text/plain", "", {{"Location", prefix_}}};
  if (!startsWithSecret(request.path, prefix_))
    return refusal(403, "Open the whole address that `ffc studio` printed. It changes each time.");

  if (request.method != "GET" && request.method != "POST")
    return refusal(405, "The studio takes only GET and POST.");
  if (request.path.size() > kMaxPathBytes) return refusal(414, "The address is too long.");
  if (!request.size) return refusal(411, "A request must state its size, and not be compressed.");
  if (*request.size > kMaxRequestBytes) {
    return refusal(413,
                   fmt::format("A request can hold at most {} MiB.", kMaxRequestBytes / kMebibyte));
  }
  return std::nullopt;
}

std::string_view AccessGuard::routeOf(const Request& request) const {
  return std::string_view(request.path).substr(prefix_.size());
}

bool AccessGuard::isOwnHost(std::string_view host) const {
  return isSameAddress(host, fmt::format("127.0.0.1:{}", port_)) ||
         isSameAddress(host, fmt::format("localhost:{}", port_));
}

}  // namespace ff::studio
