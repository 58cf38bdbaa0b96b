#include "compiler/tools/ffc/HugePages.h"

#include <malloc.h>
#include <sys/mman.h>

#include <cstdlib>
#include <memory>

#include "compiler/frontend/source/Limits.h"
#include "vm/Limits.h"

namespace ff {

void prepareHeapFor([[maybe_unused]] const std::filesystem::path& source) {
#ifdef __GLIBC__
  constexpr std::size_t kHugePage = 2 * kMebibyte;
  // About what the model and the IR take. The output's buffers come later, and are better mapped
  // apart, since they are made too large and are soon freed.
  constexpr std::size_t kHeapForEachByte = 9;
  constexpr int kUsualMappedBlocks = 65'536;
  std::error_code hasNoSize;
  const std::uintmax_t size = std::filesystem::file_size(source, hasNoSize);
  if (hasNoSize || size < kMebibyte || size > kMaxSourceBytes) return;

  // So the block comes from the top of the heap, and stays there when it is freed.
  mallopt(M_TRIM_THRESHOLD, -1);
  mallopt(M_MMAP_MAX, 0);
  const std::size_t bytes = size * kHeapForEachByte / kHugePage * kHugePage;
  const std::unique_ptr<void, decltype(&std::free)> block(std::aligned_alloc(kHugePage, bytes),
                                                          std::free);
  mallopt(M_MMAP_MAX, kUsualMappedBlocks);
  if (block) madvise(block.get(), bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace ff
