#include "compiler/tools/lsp/Server.h"

#include <nlohmann/json.hpp>

#include "compiler/tools/lsp/Handshake.h"
#include "compiler/tools/lsp/Notifications.h"
#include "compiler/tools/lsp/Requests.h"
#include "compiler/tools/lsp/features/Query.h"

namespace ff::lsp {
namespace {

/// A notification has no response to carry its error.
std::string logError(std::string_view task, const std::exception& error) {
  constexpr int kError = 1;
  return messageToClient(
      "window/logMessage",
      {{"type", kError}, {"message", fmt::format("{}: {}", task, error.what())}});
}

}  // namespace

class Server::Impl {
 public:
  Impl(FileReader read, std::filesystem::path libraryFolder)
      : service_{{std::move(read), std::move(libraryFolder)}} {}

  Messages receive(std::string_view text) {
    const Json message = parseMessage(text);
    if (message.is_discarded())
      return {errorResponseTo(nullptr, ErrorCode::ParseError, "the message is not JSON")};
    const Json& id = find(message, "/id");
    const Json& method = find(message, "/method");
    const bool hasId = id.is_string() || id.is_number();
    if (method.is_null() && (message.contains("result") || message.contains("error"))) return {};
    if (!method.is_string() || find(message, "/jsonrpc") != "2.0" ||
        (message.contains("id") && !hasId)) {
      return {errorResponseTo(hasId ? id : Json(), ErrorCode::InvalidRequest,
                              "the message is no JSON-RPC 2.0 request or notification")};
    }
    const Json& params = find(message, "/params");
    return hasId ? Messages{respond(id, stringOf(method), params)}
                 : notice(stringOf(method), params);
  }

  Messages publish() {
    if (lifecycle_ != Lifecycle::Serving) return {};
    try {
      return changedProblems();
    } catch (const std::exception& error) {
      return {logError("checking", error)};
    }
  }

  bool hasExited() const { return hasExited_; }
  bool wasShutDown() const { return lifecycle_ == Lifecycle::ShutDown; }

 private:
  enum class Lifecycle : std::uint8_t { Waiting, Serving, ShutDown };

  std::string respond(const Json& id, const std::string& method, const Json& params) {
    try {
      return responseTo(id, resultOf(method, params));
    } catch (const ProtocolError& error) {
      return errorResponseTo(id, error.code, error.what());
    } catch (const Json::exception& error) {
      return errorResponseTo(id, ErrorCode::InvalidParams, error.what());
    } catch (const Refusal& error) {
      return errorResponseTo(id, ErrorCode::RequestFailed, error.what());
    } catch (const FileError& error) {
      return errorResponseTo(id, ErrorCode::RequestFailed, error.what());
    } catch (const std::exception& error) {
      return errorResponseTo(id, ErrorCode::InternalError, error.what());
    }
  }

  Json resultOf(const std::string& method, const Json& params) {
    if (lifecycle_ == Lifecycle::ShutDown)
      throw ProtocolError(ErrorCode::InvalidRequest, "the server has been shut down");
    if (method == "initialize") {
      if (lifecycle_ != Lifecycle::Waiting)
        throw ProtocolError(ErrorCode::InvalidRequest, "the server is already initialized");
      Json result = initialize(service_, params);
      lifecycle_ = Lifecycle::Serving;
      return result;
    }
    if (lifecycle_ == Lifecycle::Waiting)
      throw ProtocolError(ErrorCode::ServerNotInitialized, "`initialize` must come first");
    if (method != "shutdown") return answer(service_, method, params);
    lifecycle_ = Lifecycle::ShutDown;
    return nullptr;
  }

  Messages notice(const std::string& method, const Json& params) {
    hasExited_ |= method == "exit";
    if (lifecycle_ != Lifecycle::Serving) return {};
    if (method == "initialized" && std::exchange(service_.client.watchesFiles, false))
      return {requestToWatchFiles()};
    try {
      handleNotification(service_, method, params);
      return {};
    } catch (const std::exception& error) {
      return {logError(method, error)};
    }
  }

  /// A file that is open under several URIs is checked once for each text that it has.
  Problems problemsOfAllBuffers() {
    Problems problems = service_.books.problems(service_.client.units);
    const auto currentBuffers = service_.workspace.opened();
    for (const auto& [key, current] : currentBuffers) {
      for (const DocumentPtr& other : service_.workspace.buffersOf(key)) {
        if (other == current) continue;
        const std::string& uri =
            other->source.text == current->source.text ? current->uri : other->uri;
        service_.makeCurrent(uri);
        const Problems& checked = service_.books.problems(service_.client.units);
        if (const auto found = checked.find(uri); found != checked.end())
          problems[other->uri] = found->second;
      }
      service_.makeCurrent(current->uri);
    }
    return problems;
  }

  Messages changedProblems() {
    std::set<std::string> uris = std::exchange(service_.edited, {});
    const Problems problems = problemsOfAllBuffers();
    for (const auto& [uri, list] : published_) {
      if (!problems.contains(uri)) uris.insert(uri);
    }
    for (const auto& [uri, list] : problems) {
      if (list != published_[uri]) uris.insert(uri);
    }

    Messages messages;
    for (const std::string& uri : uris) {
      Json params = {{"uri", uri}, {"diagnostics", Json::array()}};
      if (const DocumentPtr document = service_.workspace.findOpen(uri))
        params["version"] = document->version.value_or(0);
      published_.erase(uri);
      if (const auto found = problems.find(uri); found != problems.end()) {
        for (const Problem& problem : found->second)
          params["diagnostics"].push_back(toJson(problem, service_.client));
        published_.insert(*found);
      }
      messages.push_back(messageToClient("textDocument/publishDiagnostics", std::move(params)));
    }
    return messages;
  }

  Service service_;
  Lifecycle lifecycle_ = Lifecycle::Waiting;
  bool hasExited_ = false;
  /// What the client is showing.
  Problems published_;
};

Server::Server(FileReader read, std::filesystem::path libraryFolder)
    : impl_(std::make_unique<Impl>(std::move(read), std::move(libraryFolder))) {}

Server::~Server() = default;

Server::Messages Server::receive(std::string_view message) { return impl_->receive(message); }

Server::Messages Server::publish() { return impl_->publish(); }

bool Server::hasExited() const { return impl_->hasExited(); }

bool Server::wasShutDown() const { return impl_->wasShutDown(); }

}  // namespace ff::lsp
