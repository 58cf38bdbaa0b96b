# Before 4.10, ANTLR's lexers and parsers unpack their automata as a program starts, whether it uses
# them or not. This makes each of SOURCES wait for its first use, as later releases do. It also
# drops the names of tokens, which they copy at the start, and only ANTLR's own messages would show.
foreach(source IN LISTS SOURCES)
  file(READ ${source} code)
  if(code MATCHES "[A-Za-z]+::Initializer [A-Za-z]+::_init;")
    string(REPLACE "${CMAKE_MATCH_0}" "" code "${code}")
    string(REPLACE "_interpreter = new" "static Initializer once;\n  _interpreter = new" code "${code}")
    string(REGEX REPLACE "((Lexer::_[a-z]+|::_literal|::_symbolic)Names) = {(\n  [^\n]*)*\n}" "\\1"
      code "${code}")
    file(WRITE ${source} "${code}")
  endif()
endforeach()
