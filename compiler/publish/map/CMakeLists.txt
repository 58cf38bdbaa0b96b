add_library(ff_map
  Dot.cpp
  DotText.cpp
  Exits.cpp
  Graphviz.cpp
  Legend.cpp
  Marks.cpp
  PlaceNode.cpp
  Plan.cpp
  SectionValues.cpp
  StoryMap.cpp)
target_link_libraries(ff_map PUBLIC ff_driver ff_playtest PRIVATE ff_analysis)

ff_compile_by_folder()
