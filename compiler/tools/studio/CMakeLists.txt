pkg_check_modules(Httplib REQUIRED IMPORTED_TARGET cpp-httplib)

ff_bundle(page/Main.ts studio.js)
ff_bundle(page/styles/Studio.css studio.css)
ff_embed(ff_studio_files
  studioHtml ${CMAKE_CURRENT_SOURCE_DIR}/page/Studio.html
  studioScript studio.js
  studioStyles studio.css)

add_executable(ffc-studio)
ff_add_folders(ffc-studio . http jobs)
target_link_libraries(ffc-studio
  PRIVATE ff_import ff_lsp ff_native ff_arena ff_dice ff_player_files ff_format ff_report_solution
          ff_studio_files ff_system absl::strings CLI11::CLI11 nlohmann_json::nlohmann_json
          PkgConfig::Httplib PkgConfig::XxHash)

ff_compile_by_folder()
