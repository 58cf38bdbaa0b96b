pkg_check_modules(Deflate REQUIRED IMPORTED_TARGET libdeflate)

add_library(ff_html)
ff_add_folders(ff_html html)
target_link_libraries(ff_html
  PUBLIC ff_driver PRIVATE ff_page_frame ff_player_files absl::strings PkgConfig::Deflate)

add_library(ff_map)
ff_add_folders(ff_map map)
target_link_libraries(ff_map PUBLIC ff_driver ff_playtest PRIVATE ff_flow)

add_library(ff_exporters)
ff_add_folders(ff_exporters exporters)
target_link_libraries(ff_exporters PUBLIC ff_map PRIVATE ff_html)

add_library(ff_convert)
ff_add_folders(ff_convert source)
target_link_libraries(ff_convert PUBLIC ff_driver PRIVATE ff_format)

ff_compile_by_folder()
