#pragma once

#include <functional>

#include "compiler/frontend/sema/Model.h"
#include "compiler/frontend/sema/NameLog.h"
#include "compiler/frontend/sema/PartialBook.h"
#include "compiler/frontend/sema/Translator.h"
#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/source/Phrasing.h"
#include "compiler/frontend/syntax/Ast.h"

namespace ff {

struct CheckOptions {
  /// A dangling jump is a warning, and leads to a stub.
  bool isDraft = false;
  /// Names a standard module that declares the name, or gives "". It is asked of unknown names.
  std::function<std::string(const std::string&)> libraryThatDeclares;
  /// Gives the name of a picture's file from the book's folder, or reports an error and gives "".
  std::function<std::string(const ast::Name&)> findPicture;
  Phrasing phrasing;
  /// Is filled in, unless it is null.
  NameLog* log = nullptr;
  /// Null if the source has all of the book's sections.
  sema::PartialBook* partialBook = nullptr;
  /// Null leaves every text as it is written.
  sema::Translator* translator = nullptr;
  /// If there is one, it is asked for the body of each section in turn, in place of the source's.
  std::function<const ast::Block&(std::size_t index)> bodyOf;
};

/// Resolves names and checks types and effects. The source has at least one section.
model::Book checkBook(const ast::Book& source, const CheckOptions& options,
                      Diagnostics& diagnostics);

}  // namespace ff
