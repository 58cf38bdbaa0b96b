# The programs, with their man pages and completion, the example books and the manual.
find_program(FF_PYTHON python3 HINTS /usr/bin REQUIRED)

set(here ${CMAKE_CURRENT_BINARY_DIR})
set(data ${CMAKE_INSTALL_DATADIR})
set(made "")

# ffc looks for ffc-studio in its own folder.
install(TARGETS ffc ffc-studio ffvm)

foreach(program IN ITEMS ffc ffvm)
  configure_file(${PROJECT_SOURCE_DIR}/docs/man/${program}.1.in ${program}.1.in @ONLY)
  add_custom_command(OUTPUT ${program}.1 ${program}.bash _${program} ${program}.fish
    COMMAND ${FF_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/describe.py
            $<TARGET_FILE:${program}> ${program}.1.in .
    DEPENDS ${program} ${here}/${program}.1.in commands.py completion.py describe.py manual.py
    VERBATIM)
  list(APPEND made ${program}.1)
  install(FILES ${here}/${program}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${here}/${program}.bash
    DESTINATION ${data}/bash-completion/completions RENAME ${program})
  install(FILES ${here}/_${program} DESTINATION ${data}/zsh/site-functions)
  install(FILES ${here}/${program}.fish DESTINATION ${data}/fish/vendor_completions.d)
endforeach()

# A book is a .ff file in examples/, or a folder there that holds a book.ff.
set(examples ${PROJECT_SOURCE_DIR}/examples)
file(GLOB books RELATIVE ${examples} ${examples}/*.ff ${examples}/*/book.ff)
file(GLOB_RECURSE parts ${examples}/*.ff ${examples}/*.fight)
foreach(book IN LISTS books)
  string(REGEX REPLACE "(/book)?\\.ff$" ".ffb" compiled ${book})
  add_custom_command(OUTPUT ${compiled}
    COMMAND ffc ${examples}/${book} -o ${compiled}
    DEPENDS ffc ${parts}
    VERBATIM)
  list(APPEND made ${compiled})
  install(FILES ${here}/${compiled} DESTINATION ${data}/turnto/books)
endforeach()

add_custom_target(ff_install_files ALL DEPENDS ${made})

# The manual links to the sources of books, which must be there even on a system that drops docs.
set(docs ${CMAKE_INSTALL_DATAROOTDIR}/doc/turnto)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
  ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${docs})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${docs} PATTERN man EXCLUDE)
foreach(folder IN ITEMS examples stdlib)
  file(RELATIVE_PATH target /${docs} /${data}/turnto/${folder})
  file(CREATE_LINK ${target} ${here}/${folder} SYMBOLIC)
  install(FILES ${here}/${folder} DESTINATION ${docs})
endforeach()
install(DIRECTORY ${examples} DESTINATION ${data}/turnto PATTERN *.ffb EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/stdlib DESTINATION ${data}/turnto
  PATTERN CMakeLists.txt EXCLUDE)
