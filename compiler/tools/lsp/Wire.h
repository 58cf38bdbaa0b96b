#pragma once

#include <nlohmann/json_fwd.hpp>

#include "compiler/tools/lsp/Service.h"

// The protocol's JSON forms.
namespace ff::lsp {

using Json = nlohmann::json;

inline constexpr int kUnnecessaryTag = 1;

// NOLINTNEXTLINE(performance-enum-size): the numbers are the protocol's.
enum class ErrorCode : int {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestFailed = -32803,
};

class ProtocolError : public std::runtime_error {
 public:
  ProtocolError(ErrorCode code, const std::string& message)
      : std::runtime_error(message), code(code) {}

  ErrorCode code;
};

/// A discarded value if it is not JSON.
Json parseMessage(std::string_view text);
std::string responseTo(const Json& id, Json result);
std::string errorResponseTo(const Json& id, ErrorCode code, std::string_view message);
/// With no `id`, it is a notification.
std::string messageToClient(std::string_view method, Json params, std::string_view id = "");

/// Follows a path such as "/textDocument/uri". What is not there is null.
const Json& find(const Json& object, std::string_view path);
/// Whether `list` is an array that holds the word.
bool lists(const Json& list, std::string_view word);

// These throw if the value is of another kind.
const std::string& stringOf(const Json& value);
ClientPosition pointOf(const Json& position);
SourceRange rangeOf(const Json& range, const Locator& locator);

Json toJson(ClientRange span);
Json toJson(const Problem& problem, const ClientCapabilities& client);

}  // namespace ff::lsp
