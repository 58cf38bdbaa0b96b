# One program for all targets, so that there is one link.
add_executable(ff_fuzz
  BookFiles.cpp
  Checks.cpp
  CompiledTarget.cpp
  Entry.cpp
  Playing.cpp
  SaveTargets.cpp
  SourceTargets.cpp)
target_link_libraries(ff_fuzz PRIVATE ff_driver ff_fightscript ff_arena ff_format ff_report ff_save
  ff_terminal ff_archive ff_convert)
target_compile_definitions(ff_fuzz PRIVATE FF_EDITIONS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/editions")
if(FF_FUZZ)
  target_link_options(ff_fuzz PRIVATE -fsanitize=fuzzer)
  # The targets' own coverage would tell the fuzzer nothing.
  target_compile_options(ff_fuzz PRIVATE -fno-sanitize=fuzzer-no-link)
else()
  target_sources(ff_fuzz PRIVATE Replay.cpp)
endif()

ff_compile_by_folder()
