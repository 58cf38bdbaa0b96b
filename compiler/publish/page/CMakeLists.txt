pkg_check_modules(Deflate REQUIRED IMPORTED_TARGET libdeflate)

add_library(ff_page)
ff_add_folders(ff_page .)
target_link_libraries(ff_page
  PUBLIC ff_driver PRIVATE ff_page_frame ff_player_files absl::strings PkgConfig::Deflate)
