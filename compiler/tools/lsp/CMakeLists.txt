add_library(ff_lsp)
ff_add_folders(ff_lsp . features workspace)
target_link_libraries(ff_lsp
  PUBLIC ff_driver PRIVATE ff_fightscript ff_dice ff_format nlohmann_json::nlohmann_json)

ff_compile_by_folder()
