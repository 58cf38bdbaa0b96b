add_library(ff_source
  source/Diagnostics.cpp
  source/Sources.cpp
  source/Speller.cpp)
target_link_libraries(ff_source PUBLIC ff_support ff_vm)

add_library(ff_syntax
  syntax/Ast.cpp
  syntax/BlockLines.cpp
  syntax/BookReader.cpp
  syntax/Lines.cpp
  syntax/ProseBuilder.cpp
  syntax/StoryReader.cpp
  syntax/antlr/Explain.cpp
  syntax/antlr/ExpressionBuilder.cpp
  syntax/antlr/LineBuilder.cpp
  syntax/antlr/LineLexer.cpp
  syntax/antlr/LineParser.cpp)
target_link_libraries(ff_syntax PUBLIC ff_source PRIVATE ff_grammar)

add_library(ff_check
  check/Builtins.cpp
  check/Calls.cpp
  check/Check.cpp
  check/Declarations.cpp
  check/Effects.cpp
  check/Expressions.cpp
  check/Fold.cpp
  check/Model.cpp
  check/Names.cpp
  check/Scopes.cpp
  check/SectionNames.cpp
  check/Statements.cpp
  check/Symbols.cpp
  check/Types.cpp
  check/Walk.cpp)
target_link_libraries(ff_check PUBLIC ff_syntax)
