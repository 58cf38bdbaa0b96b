# The C API, with what CMake and pkg-config need to find it. Both find it from where their own files
# lie, so an installed tree can be moved.
include(CMakePackageConfigHelpers)

install(TARGETS ff_api EXPORT Turnto INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${PROJECT_SOURCE_DIR}/runtime/hosts/c/include/turnto.h TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Turnto)
install(EXPORT Turnto NAMESPACE Turnto:: FILE TurntoConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(TurntoConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/TurntoConfigVersion.cmake DESTINATION ${package_folder})

set(prefix ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH prefix_from_pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${prefix})
file(RELATIVE_PATH includes_from_prefix ${prefix} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH libraries_from_prefix ${prefix} ${CMAKE_INSTALL_FULL_LIBDIR})
string(REGEX REPLACE "/$" "" prefix_from_pc_folder ${prefix_from_pc_folder})
configure_file(turnto.pc.in turnto.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/turnto.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
