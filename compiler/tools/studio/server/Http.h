#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// All that the studio needs of HTTP. ../native/ and ../node/ each have a server.
namespace ff::studio {

struct Request {
  std::string method;
  std::string path;
  std::string host;
  std::optional<std::string> origin;
  /// The body's size as the headers state it. Nothing if they leave it open, as chunks and
  /// compression do.
  std::optional<std::size_t> size;
  std::string_view body;
};

/// For `ffc-studio --job`.
struct JobOrder {
  std::filesystem::path folder;
  std::string json;
};

struct Response {
  int status = 200;
  std::string type;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
  /// If there is one, a process of its own does it, and the body is what that prints. The process
  /// is ended if the listener leaves.
  std::optional<JobOrder> job;
};

/// May be called on many threads at once.
class RequestHandler {
 public:
  virtual ~RequestHandler() = default;

  /// Sees a request before any of its body is read, and may answer it in place of `answer`.
  virtual std::optional<Response> intercept(const Request& request) = 0;
  virtual Response answer(const Request& request) = 0;
};

class HttpServer {
 public:
  HttpServer();
  ~HttpServer();

  /// Listens on 127.0.0.1, where 0 means any free port. Gives the port, or nothing if it is taken.
  std::optional<int> listen(int port);
  /// Returns only if the socket fails.
  void serve(RequestHandler& handler);

 private:
  class Server;
  std::unique_ptr<Server> server_;
};

}  // namespace ff::studio
