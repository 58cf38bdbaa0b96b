find_package(PkgConfig REQUIRED)
pkg_check_modules(Utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(XxHash REQUIRED IMPORTED_TARGET libxxhash)
find_package(nlohmann_json REQUIRED)

find_path(FF_FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
find_program(FF_FLATC flatc REQUIRED)

# The C library needs nothing more.
if(NOT FF_BUILD_PROGRAMS)
  return()
endif()

pkg_check_modules(Deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(Edit REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(Gumbo REQUIRED IMPORTED_TARGET gumbo)
pkg_check_modules(Md4c REQUIRED IMPORTED_TARGET md4c)
pkg_check_modules(Minizip REQUIRED IMPORTED_TARGET minizip)
find_package(pugixml REQUIRED)
find_package(absl REQUIRED)
# Abseil is dozens of small libraries, and loading them would take a tenth of a short run.
get_directory_property(abseil_parts IMPORTED_TARGETS)
list(FILTER abseil_parts INCLUDE REGEX "^absl::")
foreach(part IN LISTS abseil_parts)
  get_target_property(shared ${part} IMPORTED_LOCATION_NONE)
  string(REGEX REPLACE "\\.so[.0-9]*$" ".a" archive ${shared})
  if(EXISTS ${archive})
    set_target_properties(${part} PROPERTIES IMPORTED_LOCATION_NONE ${archive})
  endif()
endforeach()
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
# The sources include Debian's fmt 9. Later ones have moved `fmt::join` and `fmt::format`.
if(fmt_VERSION VERSION_GREATER_EQUAL 11)
  set_property(TARGET fmt::fmt APPEND PROPERTY INTERFACE_COMPILE_OPTIONS -includefmt/ranges.h)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Antlr.cmake)
