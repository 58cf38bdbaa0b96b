set(out ${FF_GENERATED_DIR}/grammar)
set(antlr ${FF_ANTLR_TOOL} -Dlanguage=Cpp -Werror -no-listener -no-visitor -package ff::grammar -o ${out})
set(make_lazy ${PROJECT_SOURCE_DIR}/cmake/LazyGrammar.cmake)

add_library(ff_grammar)
target_link_libraries(ff_grammar PUBLIC ff_antlr_runtime)
target_include_directories(ff_grammar PRIVATE ${PROJECT_SOURCE_DIR})
# The tool before 4.10 writes u8"" literals where the runtime takes std::string.
target_compile_options(ff_grammar PRIVATE -fno-char8_t -w)

# Any further arguments are the grammars that this one imports.
function(add_grammar name)
  set(sources ${out}/${name}Lexer.cpp ${out}/${name}Parser.cpp)
  add_custom_command(
    OUTPUT ${sources} ${out}/${name}Lexer.h ${out}/${name}Parser.h
    COMMAND ${antlr} ${name}Lexer.g4 ${name}Parser.g4
    COMMAND ${CMAKE_COMMAND} "-DSOURCES=${sources}" -P ${make_lazy}
    DEPENDS ${name}Lexer.g4 ${name}Parser.g4 ${make_lazy} ${ARGN}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  target_sources(ff_grammar PRIVATE ${sources})
endfunction()

add_grammar(Book DiceLexer.g4 DiceParser.g4)
add_grammar(FightScript)
add_grammar(Harlowe MarkupLexer.g4)
add_grammar(SugarCube MarkupLexer.g4)
