# CPack runs this on the tree that it is about to pack, where Debian's ways differ from /usr/local's.
set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)

file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(COPY_FILE ${share}/doc/turnto/LICENSE ${share}/doc/turnto/copyright)
file(GLOB notices ${CPACK_FF_NOTICES})
foreach(notice IN LISTS notices)
  cmake_path(GET notice PARENT_PATH folder)
  string(REGEX REPLACE ".*/(doc|node_modules)/" "" library ${folder})
  file(READ ${notice} text)
  file(APPEND ${share}/doc/turnto/copyright "\n==== The programs include ${library}\n\n${text}")
endforeach()
execute_process(COMMAND gzip --best --no-name --recursive ${share}/man COMMAND_ERROR_IS_FATAL ANY)
