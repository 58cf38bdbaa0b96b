# It uses no I/O and no exceptions, so that it also builds for WebAssembly.
add_library(ff_save
  Chronicle.cpp
  Glossary.cpp
  JsonText.cpp
  NamedReply.cpp
  Playthrough.cpp
  RawState.cpp
  Retrace.cpp
  SaveFile.cpp
  SaveSummary.cpp
  Scene.cpp
  Stage.cpp
  Trail.cpp
  Typo.cpp
  Values.cpp)
target_link_libraries(ff_save PUBLIC ff_vm PRIVATE nlohmann_json::nlohmann_json)

ff_compile_by_folder()
