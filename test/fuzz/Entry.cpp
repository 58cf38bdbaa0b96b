#include "test/fuzz/Entry.h"

#include <map>

#include "test/fuzz/Checks.h"
#include "test/fuzz/Targets.h"

namespace {

using Target = void (*)(std::string_view input);

Target chosenTarget = nullptr;

}  // namespace

int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  using namespace ff::fuzz;
  const std::map<std::string_view, Target> targets = {
      {"--target=book", fuzzBook},
      {"--target=script", fuzzScript},
      {"--target=json", fuzzJson},
      {"--target=folder", fuzzFolder},
      {"--target=ffb", fuzzCompiled},
      {"--target=save", fuzzSave},
      {"--target=recording", fuzzRecording},
      {"--target=markdown", fuzzMarkdown},
      {"--target=text", fuzzText},
      {"--target=docx", fuzzDocx},
      {"--target=odt", fuzzOdt},
      {"--target=twee", fuzzTwee},
      {"--target=html", fuzzTwineHtml},
      {"--target=po", fuzzCatalogue},
  };
  require(*argc > 1 && targets.contains((*argv)[1]), "the first argument is --target=NAME");
  chosenTarget = targets.at((*argv)[1]);
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosenTarget({reinterpret_cast<const char*>(data), size});
  return 0;
}
