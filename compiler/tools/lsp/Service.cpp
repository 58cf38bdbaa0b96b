#include "compiler/tools/lsp/Service.h"

namespace ff::lsp {

int KnownKinds::nearest(int wanted, int variable) const {
  constexpr int kLastOriginalKind = 18;
  for (const int kind : {wanted, variable}) {
    if (named.empty() ? kind <= kLastOriginalKind : named.contains(kind)) return kind;
  }
  return *named.begin();
}

void Service::makeCurrent(const std::string& uri) {
  if (!workspace.makeCurrent(uri)) return;
  books.fileChanged(workspace.findOpen(uri)->key);
  // The book's other files are then named as this one is.
  books.filesMoved();
}

}  // namespace ff::lsp
