# CPack runs this on the tree that it is about to pack, where Debian's ways differ from /usr/local's.
set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)

file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(COPY_FILE ${share}/doc/turnto/LICENSE ${share}/doc/turnto/copyright)
execute_process(COMMAND gzip --best --no-name --recursive ${share}/man COMMAND_ERROR_IS_FATAL ANY)
