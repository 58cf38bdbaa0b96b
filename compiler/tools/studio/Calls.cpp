#include "compiler/tools/studio/Calls.h"

#include "compiler/driver/Picture.h"
#include "compiler/driver/PictureFormat.h"

namespace ff::studio {
namespace {

Json orNull(const std::optional<std::string>& text) { return text ? Json(*text) : Json(); }

FileStore::Save saveOf(const Json& arguments) {
  return {arguments.at("path"), optionalText(arguments, "base"), arguments.at("text")};
}

FileStore::Saves savesOf(const Json& arguments) {
  FileStore::Saves saves;
  for (const Json& each : arguments.value("saves", Json::array())) saves.push_back(saveOf(each));
  return saves;
}

Json jsonOf(const FileStore::Saved& saved) {
  Json versions = Json::array();
  for (const Version& version : saved.versions) versions.push_back(orNull(version));
  return {{"versions", versions}, {"copy", saved.copy}};
}

/// Nothing if there is no such call.
std::optional<Json> callStore(FileStore& store, std::string_view name, const Json& arguments) {
  const auto text = [&](const char* field) { return arguments.at(field).get<std::string>(); };
  if (name == "read") {
    const FileStore::Content file = store.read(text("path"));
    return Json{{"version", orNull(file.version)}, {"text", file.text}, {"isUtf8", file.isUtf8}};
  }
  if (name == "save") return Json{{"version", orNull(store.save(saveOf(arguments)))}};
  if (name == "setAside") {
    const FileStore::Copy copy = store.setAside(text("path"), optionalText(arguments, "text"));
    return Json{{"copy", copy.path}, {"version", orNull(copy.version)}};
  }
  if (name == "addPicture") {
    store.addPicture(text("path"), bytesFromBase64(arguments.at("bytes")));
    return Json::object();
  }
  if (name == "saveAll") return jsonOf(store.saveAll(savesOf(arguments)));
  if (name == "rename") return jsonOf(store.rename(text("from"), text("to"), savesOf(arguments)));
  if (name == "remove") return jsonOf(store.remove(text("path"), savesOf(arguments)));
  if (name == "restore")
    return jsonOf(store.restore(text("copy"), text("path"), savesOf(arguments)));
  return std::nullopt;
}

}  // namespace

std::optional<Json> Calls::answer(std::string_view name, const Json& arguments) {
  if (name == "look") {
    Json stamps = Json::object();
    for (const std::string& path : folder_.sources()) stamps[path] = store_.stampOf(path);
    return Json{{"root", folder_.root().string()}, {"book", orNull(book_)}, {"stamps", stamps}};
  }
  if (name == "stamp") {
    Json stamps = Json::object();
    for (const std::string path : arguments.at("paths"))
      stamps[path] = store_.stampOf(folder_.locate(path).string());
    return Json{{"stamps", stamps}};
  }
  if (name == "language") {
    const std::optional<LanguageServers::Messages> replies =
        language_.exchange({arguments.at("tab"), arguments.at("isFirst"),
                            arguments.at("wantsProblems"), arguments.at("messages")});
    return Json{{"messages", replies ? Json(*replies) : Json()}};
  }
  return callStore(store_, name, arguments);
}

std::optional<Calls::Picture> Calls::picture(std::string_view path) const {
  std::string bytes = readFile(folder_.locate(path), kMaxPictureBytes).value_or("");
  const std::string_view type =
      pictureFormatOf(std::string_view(bytes).substr(0, kPictureHeadBytes)).mediaType;
  if (type.empty()) return std::nullopt;
  return Picture{std::string(type), std::move(bytes)};
}

}  // namespace ff::studio
