add_library(ff_map)
ff_add_folders(ff_map .)
target_link_libraries(ff_map PUBLIC ff_driver ff_playtest PRIVATE ff_analysis)

ff_compile_by_folder()
