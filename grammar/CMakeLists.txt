set(out ${FF_GENERATED_DIR}/grammar)
set(sources ${out}/BookLexer.cpp ${out}/BookParser.cpp)
set(antlr ${FF_ANTLR_TOOL} -Dlanguage=Cpp -Werror -no-listener -no-visitor -package ff::grammar -o ${out})

add_custom_command(
  OUTPUT ${sources} ${out}/BookLexer.h ${out}/BookParser.h
  COMMAND ${antlr} BookLexer.g4 BookParser.g4
  DEPENDS BookLexer.g4 BookParser.g4 DiceLexer.g4 DiceParser.g4
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

add_library(ff_grammar ${sources})
target_link_libraries(ff_grammar PUBLIC ff_antlr_runtime)
# The tool before 4.10 writes u8"" literals where the runtime takes std::string.
target_compile_options(ff_grammar PRIVATE -fno-char8_t -w)
