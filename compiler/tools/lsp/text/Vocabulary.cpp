#include "compiler/tools/lsp/text/Vocabulary.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "compiler/frontend/sema/Builtins.h"

namespace ff::lsp {
namespace {

std::vector<Builtin> describeBuiltins() {
  std::map<std::string_view, std::string_view> purposes = {
      {"abs", "Gives the number without its sign"},
      {"add", "Puts the value at the end of the list"},
      {"ask", "Gives a line that the reader types, or the default if they type nothing"},
      {"ask_number", "Asks the reader until they give a number in that range"},
      {"contains", "Tells whether the value is in the list"},
      {"count", "Tells how many of the item are carried"},
      {"draw", "Takes a random element out of the list, and gives it"},
      {"fail", "Stops the game with a run-time error"},
      {"give", "Adds to what is carried, by 1 if no amount is given"},
      {"has", "Tells whether any of the item is carried"},
      {"initial", "Gives the value that the stat had after set-up"},
      {"len", "Counts the elements of a list, or the characters of a text"},
      {"max", "Gives the greatest of two or more numbers"},
      {"min", "Gives the least of two or more numbers"},
      {"pick", "Gives a random element of the list"},
      {"remove", "Takes that element out of the list, and gives it"},
      {"sum", "Gives the total of a list of numbers"},
      {"take", "Takes from what is carried, by 1 if no amount is given"},
      {"visits", "Tells how often the section has been entered, this time included"},
  };
  std::vector<Builtin> all;
  for (const auto& [name, parameters, example] : builtinSignatures()) {
    all.push_back({name, parameters, fmt::format("{}({})", name, fmt::join(parameters, ", ")),
                   fmt::format("{}, as in `{}`.", purposes[name], example)});
  }
  return all;
}

}  // namespace

const std::vector<Builtin>& builtinProcedures() {
  static const std::vector<Builtin> kAll = describeBuiltins();
  return kAll;
}

const Builtin* findBuiltin(std::string_view name) {
  const auto found = std::ranges::find(builtinProcedures(), name, &Builtin::name);
  return found != builtinProcedures().end() ? &*found : nullptr;
}

bool isBuiltIn(std::string_view name) {
  return findBuiltin(name) != nullptr || std::ranges::count(kBuiltinValues, name) > 0 ||
         std::ranges::count(kBuiltinTypes, name) > 0;
}

}  // namespace ff::lsp
