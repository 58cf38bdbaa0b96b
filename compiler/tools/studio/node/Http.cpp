#include "compiler/tools/studio/server/Http.h"

#include "runtime/support/Numbers.h"
#include "runtime/system/node/Bytes.h"
#include "runtime/system/node/Launcher.h"

// Node.js has the sockets. compiler/tools/node/services/WebServer.ts hands over each request.
namespace ff::studio {
namespace {

using emscripten::val;

Request requestOf(const val& incoming) {
  const auto text = [&](const char* field) { return incoming[field].as<std::string>(); };
  Request request{text("method"), text("path"), text("host")};
  if (incoming["origin"].isString()) request.origin = text("origin");
  request.size = parseInteger<std::size_t>(text("size"));
  return request;
}

val outgoingOf(const Response& response) {
  val headers = val::object();
  headers.set("Content-Type", response.type);
  for (const auto& [name, value] : response.headers) headers.set(name, value);

  val outgoing = val::object();
  outgoing.set("status", response.status);
  outgoing.set("headers", headers);
  outgoing.set("body", uint8ArrayOf(response.body));
  if (response.job) {
    outgoing.set("jobFolder", response.job->folder.string());
    outgoing.set("job", response.job->json);
  }
  return outgoing;
}

}  // namespace

class HttpServer::Server {};

HttpServer::HttpServer() = default;

HttpServer::~HttpServer() = default;

// NOLINTBEGIN(readability-convert-member-functions-to-static): the native server has state.

std::optional<int> HttpServer::listen(int port) {
  const int taken = launcher().call<int>("listen", port);
  return taken > 0 ? std::optional(taken) : std::nullopt;
}

void HttpServer::serve(RequestHandler& handler) {
  while (true) {
    const auto incoming = launcher().call<val>("nextRequest");
    Request request = requestOf(incoming);
    std::optional<Response> response;
    if (incoming["body"].isUndefined()) {
      response = handler.intercept(request);
    } else {
      const auto body = incoming["body"].as<std::string>();
      request.body = body;
      response = handler.answer(request);
    }
    launcher().call<void>("respond", response ? outgoingOf(*response) : val::undefined());
  }
}

// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace ff::studio
