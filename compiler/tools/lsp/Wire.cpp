#include "compiler/tools/lsp/Wire.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "runtime/support/Unicode.h"

namespace ff::lsp {
namespace {

/// Whether the text starts with an escape of a surrogate, whose second digit is one of these.
bool startsWithSurrogate(std::string_view text, std::string_view digits) {
  return text.size() >= 6 && (text.starts_with("\\ud") || text.starts_with("\\uD")) &&
         digits.find(text[3]) != std::string_view::npos;
}

/// An editor's buffer can hold half of a surrogate pair, or bytes that are not UTF-8. Refusing its
/// message would leave the two sides with different texts, so each becomes one U+FFFD.
std::string withBadCharactersReplaced(std::string_view text) {
  constexpr std::string_view kHigh = "89abAB";
  constexpr std::string_view kLow = "cdefCDEF";
  std::string mended;
  while (!text.empty()) {
    auto [code, size] = unicode::first(text);
    if (startsWithSurrogate(text, kHigh) && startsWithSurrogate(text.substr(6), kLow)) {
      size = 12;
    } else if (startsWithSurrogate(text, kHigh) || startsWithSurrogate(text, kLow)) {
      code = unicode::kReplacement;
      size = 6;
    } else if (text.starts_with("\\\\")) {
      size = 2;
    }
    mended += code == unicode::kReplacement ? "\uFFFD" : text.substr(0, size);
    text.remove_prefix(size);
  }
  return mended;
}

std::string textOfMessage(Json message) {
  message["jsonrpc"] = "2.0";
  return message.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::uint32_t countOf(const Json& value) {
  if (!value.is_number_unsigned())
    throw ProtocolError(ErrorCode::InvalidParams, "a position needs two whole numbers from 0 up");
  return std::min<std::uint64_t>(value.get<std::uint64_t>(), INT32_MAX);
}

Json toJson(ClientPosition point) {
  Json json;
  json["line"] = point.line;
  json["character"] = point.character;
  return json;
}

}  // namespace

Json parseMessage(std::string_view text) {
  Json message = Json::parse(text, nullptr, false);
  if (message.is_discarded()) return Json::parse(withBadCharactersReplaced(text), nullptr, false);
  return message;
}

std::string responseTo(const Json& id, Json result) {
  Json message = {{"id", id}};
  message["result"] = std::move(result);
  return textOfMessage(std::move(message));
}

std::string errorResponseTo(const Json& id, ErrorCode code, std::string_view message) {
  return textOfMessage({{"id", id}, {"error", {{"code", code}, {"message", message}}}});
}

std::string messageToClient(std::string_view method, Json params, std::string_view id) {
  Json message = {{"method", method}};
  message["params"] = std::move(params);
  if (!id.empty()) message["id"] = id;
  return textOfMessage(std::move(message));
}

const Json& find(const Json& object, std::string_view path) {
  static const Json kNull;
  const Json::json_pointer pointer{std::string(path)};
  return object.contains(pointer) ? object.at(pointer) : kNull;
}

bool lists(const Json& list, std::string_view word) {
  return list.is_array() && std::ranges::any_of(list, [&](const Json& each) {
           return each.is_string() && stringOf(each) == word;
         });
}

const std::string& stringOf(const Json& value) { return value.get_ref<const std::string&>(); }

ClientPosition pointOf(const Json& position) {
  return {countOf(position.at("line")), countOf(position.at("character"))};
}

SourceRange rangeOf(const Json& range, const Locator& locator) {
  const std::uint32_t start = locator.offsetOf(pointOf(range.at("start")));
  const std::uint32_t end = locator.offsetOf(pointOf(range.at("end")));
  return {std::min(start, end), std::max(start, end)};
}

Json toJson(ClientRange span) {
  Json json;
  json["start"] = toJson(span.start);
  json["end"] = toJson(span.end);
  return json;
}

Json toJson(const Problem& problem, const ClientCapabilities& client) {
  Json json;
  json["range"] = toJson(problem.span);
  json["severity"] = static_cast<int>(problem.severity) + 1;
  json["code"] = infoOf(problem.code).name;
  json["source"] = "ffc";
  json["message"] = problem.message;
  if (client.knowsUnnecessaryTag &&
      (problem.code == Code::UnusedName || problem.code == Code::UnreachableText))
    json["tags"].push_back(kUnnecessaryTag);
  if (const std::optional<Problem::Note>& note = problem.note;
      note && client.takesRelatedInformation) {
    json["relatedInformation"].push_back(
        {{"location", {{"uri", note->uri}, {"range", toJson(note->span)}}},
         {"message", note->message}});
  }
  return json;
}

}  // namespace ff::lsp
