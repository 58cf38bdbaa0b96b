add_library(ff_driver)
ff_add_folders(ff_driver . live)
target_link_libraries(ff_driver
  PUBLIC ff_backend ff_library ff_translate PRIVATE ff_fightscript ff_import ff_lint ff_save)

ff_compile_by_folder()
