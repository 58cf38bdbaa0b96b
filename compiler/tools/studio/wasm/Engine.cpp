// The studio without a server, for Engine.ts.

#include <emscripten/bind.h>

#include "compiler/tools/studio/Calls.h"
#include "compiler/tools/studio/jobs/Jobs.h"
#include "runtime/system/node/Bytes.h"

namespace ff::studio {
namespace {

using emscripten::val;

class Engine {
 public:
  /// `book` is empty if there is none to open first.
  Engine(const std::string& folder, const std::string& book)
      : folder_(folder), calls_(folder_, book.empty() ? std::nullopt : std::optional(book)) {}

  std::string call(const std::string& name, const std::string& body) {
    try {
      const std::optional<Json> result = calls_.answer(name, parseMessage(body));
      return textOf(result.value_or(Json{{"error", "there is no such call"}}));
    } catch (const std::exception& error) {
      return textOf({{"error", error.what()}});
    }
  }

  val picture(const std::string& path) const {
    try {
      const std::optional<Calls::Picture> found = calls_.picture(path);
      if (!found) return val::undefined();
      val picture = val::object();
      picture.set("type", found->type);
      picture.set("bytes", uint8ArrayOf(found->bytes));
      return picture;
    } catch (const FileError&) {
      return val::undefined();
    }
  }

  void job(const std::string& order, const val& onLine) const {
    std::filesystem::current_path(folder_.root());
    runJob(order, [&](const std::string& line) { onLine(line); });
  }

 private:
  RootFolder folder_;
  Calls calls_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(studio) {
  emscripten::class_<Engine>("Engine")
      .constructor<std::string, std::string>()
      .function("call", &Engine::call)
      .function("picture", &Engine::picture)
      .function("job", &Engine::job);
}

}  // namespace ff::studio
