# The .deb that `cpack` makes.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_PACKAGE_NAME turnto)
set(CPACK_PACKAGE_CONTACT "The Turnto contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "toolchain for gamebooks with dice, fights and an inventory")
set(CPACK_PACKAGE_DESCRIPTION
  "ffc compiles, checks, playtests and solves a book that is written as plain
text, and ffvm plays it in a terminal. The package also holds a C library
that plays books in other programs, and example books.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# dpkg-shlibdeps cannot see that maps are laid out by running `dot`.
set(CPACK_DEBIAN_PACKAGE_DEPENDS graphviz)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS xdg-utils)
# For a PDF in a script that Typst's own font lacks.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-core, fonts-noto-cjk")

# DebianLayout.cmake appends these.
set(CPACK_FF_NOTICES /usr/share/doc/libabsl-dev/copyright
  /usr/share/doc/libantlr4-runtime-dev/copyright ${FF_NOTICES})

include(CPack)
