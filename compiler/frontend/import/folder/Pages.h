#pragma once

#include <map>
#include <queue>

#include "compiler/frontend/import/Importer.h"

namespace ff::folder {

struct Page {
  std::string name;
  Excerpt text;
};

/// Finds pages by name, and tells them from the folder's other files. A file is a page if something
/// names it, or if it reads like one.
class Pages {
 public:
  /// `origin` is where to report an error in opening a page that nothing names.
  Pages(const PageFiles& files, SourceRange origin, Diagnostics& diagnostics);

  /// The section to jump to, or nothing after an error. The name of a missing page is given back
  /// for the checker to report, since a draft may have such names.
  std::optional<ast::Name> find(Excerpt mention);
  bool has(const std::string& name) const { return files_.contains(name); }

  /// Each page once: those that have been named, and then the rest.
  std::optional<Page> next();

 private:
  struct File {
    enum class State : std::uint8_t { Unopened, Open, Failed };

    std::string fileName;
    State state = State::Unopened;
  };
  using Files = std::map<std::string, File>;

  Files::iterator findInAnyCase(const ast::Name& name);
  void open(Files::iterator page, SourceRange use);

  const PageFiles& source_;
  SourceRange origin_;
  Diagnostics& diagnostics_;
  /// By the name of the page.
  Files files_;
  std::multimap<std::string, Files::iterator> byFoldedName_;
  Files::iterator unexamined_;
  std::queue<Page> waiting_;
};

}  // namespace ff::folder
