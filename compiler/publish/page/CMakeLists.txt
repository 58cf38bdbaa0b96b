find_package(ZLIB REQUIRED)

add_library(ff_page Page.cpp)
target_link_libraries(ff_page
  PUBLIC ff_driver PRIVATE ff_page_frame ff_player_files absl::strings ZLIB::ZLIB)
