#include "compiler/tools/studio/server/Http.h"

#include <httplib.h>
#include <strings.h>

#include "compiler/tools/studio/native/JobProcess.h"
#include "runtime/support/Numbers.h"

namespace ff::studio {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
/// For the request line and all headers but cookies.
constexpr std::size_t kMaxHeadBytes = 64 * 1'024;
/// A browser sends every cookie that any program on this address has set, whatever its port. It
/// keeps at most 180 of 4 KiB each.
constexpr std::size_t kMaxCookieBytes = 1'024 * 1'024;
constexpr std::time_t kTimeoutSeconds = 10;
/// A running job holds one, and so does each connection that a browser opens in advance.
constexpr std::size_t kThreads = 24;

}  // namespace

/// Ends a request that is longer than it may be. httplib itself would store a line of any length,
/// and any number of them. It also refuses a header of over 8 KiB, so cookies, for which the studio
/// has no use, are kept from it.
// NOLINTNEXTLINE(misc-use-internal-linkage): g++ refuses that for what HttpServer::Server captures.
class MeteredStream : public httplib::Stream {
 public:
  explicit MeteredStream(httplib::Stream& inner) : inner_(inner) {}

  void startBody(std::size_t bytes) {
    isInHead_ = false;
    allowance_ = bytes;
  }

  ssize_t read(char* bytes, std::size_t size) override {
    if (isInHead_) {
      if (served_ == line_.size() && !readHeadLine()) return -1;
      const std::size_t count = line_.copy(bytes, size, served_);
      served_ += count;
      return static_cast<ssize_t>(count);
    }
    if (allowance_ == 0) return -1;
    const ssize_t count = inner_.read(bytes, std::min(size, allowance_));
    if (count > 0) allowance_ -= count;
    return count;
  }

  ssize_t write(const char* bytes, std::size_t size) override { return inner_.write(bytes, size); }
  bool is_readable() const override { return inner_.is_readable(); }
// Debian's httplib, 0.11, is older than this macro, and conda-forge's is newer.
#ifdef CPPHTTPLIB_VERSION_NUM
  bool wait_readable() const override { return inner_.wait_readable(); }
  bool wait_writable() const override { return inner_.wait_writable(); }
  bool is_peer_alive() const override { return inner_.is_peer_alive(); }
  std::time_t duration() const override { return inner_.duration(); }
#else
  bool is_writable() const override { return inner_.is_writable(); }
#endif
  socket_t socket() const override { return inner_.socket(); }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}

 private:
  bool isCookieLine() const {
    constexpr std::string_view kStart = "cookie:";
    return strncasecmp(line_.c_str(), kStart.data(), kStart.size()) == 0;
  }

  bool readHeadLine() {
    line_.clear();
    served_ = 0;
    while (!line_.ends_with('\n')) {
      std::size_t& allowance = isCookieLine() ? cookieAllowance_ : allowance_;
      char byte = 0;
      if (allowance == 0 || inner_.read(&byte, 1) != 1) return false;
      --allowance;
      line_ += byte;
      if (byte == '\n' && isCookieLine()) line_.clear();
    }
    return true;
  }

  httplib::Stream& inner_;
  bool isInHead_ = true;
  std::size_t allowance_ = kMaxHeadBytes;
  std::size_t cookieAllowance_ = kMaxCookieBytes;
  /// The line of the head that is being passed on, and how much of it has been.
  std::string line_;
  std::size_t served_ = 0;
};

namespace {

std::optional<std::size_t> statedSizeOf(const httplib::Request& request) {
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding"))
    return std::nullopt;
  if (!request.has_header("Content-Length")) return 0;
  return parseInteger<std::size_t>(request.get_header_value("Content-Length"));
}

Request translated(const httplib::Request& request) {
  Request result{request.method, request.path, request.get_header_value("Host")};
  if (request.has_header("Origin")) result.origin = request.get_header_value("Origin");
  result.size = statedSizeOf(request);
  result.body = request.body;
  return result;
}

void send(Response response, httplib::Response& out) {
  out.status = response.status;
  for (const auto& [name, value] : response.headers) out.set_header(name, value);
  if (!response.job) return out.set_content(response.body, response.type);

  const auto provide = [job = std::move(*response.job)](std::size_t /*offset*/,
                                                        httplib::DataSink& sink) {
    runJobProcess(job.folder, job.json,
                  [&](std::string_view part) { return sink.write(part.data(), part.size()); });
    sink.done();
    return true;
  };
  out.set_chunked_content_provider(response.type, provide);
}

}  // namespace

/// Answers one request on each connection, so that an unread body never passes for a request.
class HttpServer::Server : public httplib::Server {
 private:
  bool process_and_close_socket(socket_t socket) override {
    const auto serve = [this](httplib::Stream& stream) { return serveOne(stream); };
#ifdef CPPHTTPLIB_VERSION_NUM
    const bool wasServed = httplib::detail::process_client_socket(
        socket, kTimeoutSeconds, 0, kTimeoutSeconds, 0, 0, std::chrono::steady_clock::now(), serve);
#else
    const bool wasServed = httplib::detail::process_client_socket(socket, kTimeoutSeconds, 0,
                                                                  kTimeoutSeconds, 0, serve);
#endif
    shutdown(socket, SHUT_RDWR);
    httplib::detail::close_socket(socket);
    return wasServed;
  }

  bool serveOne(httplib::Stream& stream) {
    MeteredStream metered(stream);
    const auto afterHead = [&](httplib::Request& request) {
      metered.startBody(statedSizeOf(request).value_or(0));
      // Ranges can multiply a response, compression only costs time here, and no body is a form.
      request.ranges.clear();
      request.headers.erase("Accept-Encoding");
      request.headers.erase("Content-Type");
    };
    try {
      bool isClosed = false;
#ifdef CPPHTTPLIB_VERSION_NUM
      return process_request(metered, kLoopback, 0, kLoopback, 0, true, isClosed, afterHead);
#else
      return process_request(metered, true, isClosed, afterHead);
#endif
    } catch (const std::exception&) {
      return false;
    }
  }
};

HttpServer::HttpServer() : server_(std::make_unique<Server>()) {
  server_->new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  server_->set_tcp_nodelay(true);
  // httplib's own choice, SO_REUSEPORT, would let two studios share a port.
  server_->set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
}

HttpServer::~HttpServer() = default;

std::optional<int> HttpServer::listen(int port) {
  if (port == 0) {
    port = server_->bind_to_any_port(kLoopback);
  } else if (!server_->bind_to_port(kLoopback, port)) {
    server_->stop();  // A newer httplib would otherwise refuse every other port too.
    return std::nullopt;
  }
  return port > 0 ? std::optional(port) : std::nullopt;
}

void HttpServer::serve(RequestHandler& handler) {
  using Outcome = httplib::Server::HandlerResponse;
  server_->set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& out) {
    std::optional<Response> response = handler.intercept(translated(request));
    if (!response) return Outcome::Unhandled;
    send(std::move(*response), out);
    return Outcome::Handled;
  });
  const auto answer = [&](const httplib::Request& request, httplib::Response& out) {
    send(handler.answer(translated(request)), out);
  };
  server_->Get(".*", answer).Post(".*", answer);
  server_->listen_after_bind();
}

}  // namespace ff::studio
