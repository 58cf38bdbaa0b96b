#include "compiler/tools/studio/server/StudioHandler.h"

#include <fmt/core.h>

#include "compiler/tools/studio/Json.h"
#include "embedded/ff_player_files.h"
#include "embedded/ff_studio_files.h"

namespace ff::studio {
namespace {

Response jsonResponse(const Json& json, int status = 200) {
  return {status, "application/json", textOf(json)};
}

Response failure(int status, std::string_view message) {
  return jsonResponse({{"error", message}}, status);
}

/// CodeMirror makes its own style sheet, which the nonce lets in.
Response pageResponse() {
  constexpr std::string_view kPlaceholder = "@NONCE@";
  const std::string nonce = newSecret();
  std::string html(embedded::studioHtml());
  html.replace(html.find(kPlaceholder), kPlaceholder.size(), nonce);
  const std::string policy = fmt::format(
      "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'nonce-{}'; "
      "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
      "frame-ancestors 'none'",
      nonce);
  return {200, "text/html; charset=utf-8", std::move(html), {{"Content-Security-Policy", policy}}};
}

/// A drawing can hold scripts, so one that is opened on its own is kept in a sandbox.
Response pictureResponse(const Calls& calls, std::string_view path) {
  std::optional<Calls::Picture> picture = calls.picture(path);
  if (!picture) return failure(404, "there is no such picture");
  return {200,
          std::move(picture->type),
          std::move(picture->bytes),
          {{"Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'"}}};
}

Response fileResponse(const Calls& calls, std::string_view name) {
  constexpr std::string_view kPictures = "picture/";
  const auto file = [](const char* type, std::string_view bytes) {
    return Response{200, type, std::string(bytes)};
  };
  if (name.empty()) return pageResponse();
  if (name == "studio.js") return file("text/javascript; charset=utf-8", embedded::studioScript());
  if (name == "studio.css") return file("text/css; charset=utf-8", embedded::studioStyles());
  if (name == "player.wasm") return file("application/wasm", embedded::playerModule());
  if (name.starts_with(kPictures)) return pictureResponse(calls, name.substr(kPictures.size()));
  return failure(404, "there is no such page");
}

Response keptPrivate(Response response) {
  response.headers.insert(response.headers.end(), {{"Cache-Control", "no-store"},
                                                   {"Cross-Origin-Opener-Policy", "same-origin"},
                                                   {"Cross-Origin-Resource-Policy", "same-origin"},
                                                   {"Referrer-Policy", "same-origin"},
                                                   {"X-Content-Type-Options", "nosniff"}});
  return response;
}

}  // namespace

std::optional<Response> StudioHandler::intercept(const Request& request) {
  std::optional<Response> response = guard_.intercept(request);
  return response ? std::optional(keptPrivate(std::move(*response))) : std::nullopt;
}

Response StudioHandler::answer(const Request& request) {
  const std::string_view route = guard_.routeOf(request);
  const bool isCall = request.method == "POST";
  try {
    return keptPrivate(isCall ? call(route, request.body) : fileResponse(calls_, route));
  } catch (const std::runtime_error& error) {
    // The call was sound, and the disk or a rule of the folder stood in its way.
    return keptPrivate(failure(isCall ? 200 : 404, error.what()));
  } catch (const std::exception& error) {
    return keptPrivate(failure(400, error.what()));
  }
}

Response StudioHandler::call(std::string_view name, std::string_view body) {
  const Json arguments = parseMessage(body);
  if (name == "job")
    return {.type = "application/x-ndjson", .job = {{calls_.folder().root(), std::string(body)}}};
  const std::optional<Json> result = calls_.answer(name, arguments);
  return result ? jsonResponse(*result) : failure(404, "there is no such call");
}

}  // namespace ff::studio
