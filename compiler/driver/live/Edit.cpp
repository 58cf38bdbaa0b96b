#include "compiler/driver/live/Edit.h"

#include <algorithm>

namespace ff::live {
namespace {

/// `agree(start, length)` compares two stretches, which for long ones is far quicker than a loop
/// over their bytes.
std::size_t measureAgreement(std::size_t limit, const auto& agree) {
  std::size_t done = 0;
  for (const std::size_t length : {4096, 64, 1}) {
    while (done + length <= limit && agree(done, length)) done += length;
  }
  return done;
}

}  // namespace

SourceRange findEdit(Excerpt before, std::string_view after) {
  const std::string_view old = before.text;
  const std::size_t shorter = std::min(old.size(), after.size());
  const std::size_t head = measureAgreement(shorter, [&](std::size_t start, std::size_t length) {
    return old.substr(start, length) == after.substr(start, length);
  });
  const std::size_t tail =
      measureAgreement(shorter - head, [&](std::size_t fromEnd, std::size_t length) {
        return old.substr(old.size() - fromEnd - length, length) ==
               after.substr(after.size() - fromEnd - length, length);
      });
  return before.slice(head, old.size() - head - tail).range();
}

}  // namespace ff::live
