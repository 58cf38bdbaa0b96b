pkg_check_modules(Httplib REQUIRED IMPORTED_TARGET cpp-httplib)

# ffc carries this as a file, and does not link it; LoadListener.h says why.
add_library(ff_studio_http MODULE http/Http.cpp)
target_link_libraries(ff_studio_http PRIVATE ff_settings PkgConfig::Httplib)

ff_bundle(page/Main.ts studio.js)
ff_bundle(page/styles/Studio.css studio.css)
ff_embed(ff_studio_files
  studioHtml ${CMAKE_CURRENT_SOURCE_DIR}/page/Studio.html
  studioScript studio.js
  studioStyles studio.css
  studioHttpModule ${CMAKE_SHARED_MODULE_PREFIX}ff_studio_http${CMAKE_SHARED_MODULE_SUFFIX})
add_dependencies(ff_studio_files ff_studio_http)

add_library(ff_studio)
ff_add_folders(ff_studio . jobs)
target_link_libraries(ff_studio
  PUBLIC ff_system
  PRIVATE ff_convert ff_deep ff_import ff_lsp ff_map ff_arena ff_dice ff_html ff_player_files ff_playtest
          ff_format ff_report_solution ff_starter ff_studio_files absl::strings
          nlohmann_json::nlohmann_json PkgConfig::XxHash ${CMAKE_DL_LIBS})

ff_compile_by_folder()
