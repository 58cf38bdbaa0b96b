#include "compiler/tools/studio/LoadListener.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <system_error>

#include "embedded/ff_studio_files.h"

namespace ff::studio {

std::unique_ptr<Listener> loadListener() {
  const std::string_view bytes = embedded::studioHttpModule();
  const int file = memfd_create("ffc-studio-http", MFD_CLOEXEC);
  if (file < 0 || write(file, bytes.data(), bytes.size()) != std::ssize(bytes))
    throw std::system_error(errno, std::generic_category(), "cannot start the studio");

  void* module = dlopen(fmt::format("/proc/self/fd/{}", file).c_str(), RTLD_NOW);
  if (module == nullptr)
    throw std::runtime_error(fmt::format("cannot start the studio: {}", dlerror()));
  const auto make = reinterpret_cast<decltype(&newListener)>(dlsym(module, "newListener"));
  return std::unique_ptr<Listener>(make());
}

}  // namespace ff::studio
