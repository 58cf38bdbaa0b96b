find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(FF_XGETTEXT xgettext REQUIRED)
find_path(FF_CLDR supplemental/plurals.xml PATHS /usr/share/unicode/cldr/common REQUIRED)

set(cldr_rows ${FF_GENERATED_DIR}/locale/Cldr.def)
file(MAKE_DIRECTORY ${FF_GENERATED_DIR}/locale)
add_custom_command(OUTPUT ${cldr_rows}
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/cmake/cldr.py ${FF_CLDR} ${cldr_rows}
  DEPENDS ${PROJECT_SOURCE_DIR}/cmake/cldr.py
  VERBATIM)

# The words that the players say for themselves are the literals in the calls of `say`.
file(GLOB_RECURSE native_sources CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/runtime/*.cpp ${PROJECT_SOURCE_DIR}/compiler/publish/html/*.cpp)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/*.ts)
set(extract ${FF_XGETTEXT} --from-code=UTF-8 --omit-header --no-location
            --add-comments=TRANSLATORS: --output=players.pot --keyword)
add_custom_command(OUTPUT players.pot
  COMMAND ${extract} --keyword=say:2 ${native_sources}
  COMMAND ${extract} --keyword=say:1 --language=JavaScript --join-existing ${page_sources}
  DEPENDS ${native_sources} ${page_sources}
  COMMENT "Extracting the players' words"
  VERBATIM)
ff_embed(ff_player_words playerWords players.pot)

add_library(ff_locale ${cldr_rows})
ff_add_folders(ff_locale .)
target_link_libraries(ff_locale
  PUBLIC ff_source PRIVATE ff_player_words absl::strings absl::flat_hash_map)
add_dependencies(ff_locale ff_stdlib)

ff_compile_by_folder()
