#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

// The words that every book has without declaring them.
namespace ff::lsp {

inline constexpr auto kDeclarationWords = std::to_array<std::string_view>(
    {"action", "author", "const", "def", "description", "enum", "history", "id", "item", "override",
     "record", "setup", "start", "stat", "title", "use", "var", "when"});
inline constexpr auto kStatementWords =
    std::to_array<std::string_view>({"break", "case", "continue", "elif", "else", "end", "for",
                                     "if", "let", "lose", "match", "return", "while", "win"});
inline constexpr auto kReservedWords =
    std::to_array<std::string_view>({"and", "or", "not", "if", "else"});
inline constexpr auto kBuiltinValues =
    std::to_array<std::string_view>({"true", "false", "none", "here"});
inline constexpr auto kBuiltinTypes =
    std::to_array<std::string_view>({"int", "bool", "text", "item", "section", "list"});

struct Builtin {
  std::string_view name;
  std::vector<std::string_view> parameters;
  std::string signature;
  std::string description;
};

const std::vector<Builtin>& builtinProcedures();
/// Null if there is none.
const Builtin* findBuiltin(std::string_view name);

/// Whether it is a built-in value, type or procedure.
bool isBuiltIn(std::string_view name);

}  // namespace ff::lsp
