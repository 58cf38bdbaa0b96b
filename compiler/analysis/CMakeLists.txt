add_library(ff_flow)
ff_add_folders(ff_flow flow)
target_link_libraries(ff_flow PUBLIC ff_backend absl::inlined_vector)

add_library(ff_lint)
ff_add_folders(ff_lint lint)
target_link_libraries(ff_lint PUBLIC ff_flow)

add_library(ff_dice)
ff_add_folders(ff_dice dice)
target_link_libraries(ff_dice PUBLIC ff_syntax)

add_library(ff_statespace)
ff_add_folders(ff_statespace slice statespace)
target_link_libraries(ff_statespace
  PUBLIC ff_dice absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
  PRIVATE PkgConfig::XxHash)

add_library(ff_playtest)
ff_add_folders(ff_playtest playtest playtest/optimiser playtest/simulator)
target_link_libraries(ff_playtest
  PUBLIC ff_backend ff_statespace PRIVATE nlohmann_json::nlohmann_json)

add_library(ff_solve)
ff_add_folders(ff_solve solve solve/review solve/strategy)
target_link_libraries(ff_solve PUBLIC ff_statespace ff_playtest)

add_library(ff_deep)
ff_add_folders(ff_deep guided deep)
target_link_libraries(ff_deep PUBLIC ff_flow ff_lint ff_statespace)

ff_compile_by_folder()
