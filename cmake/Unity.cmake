# Makes the current directory's targets compile their sources one folder at a time. Most of a file's
# time goes on the same standard headers, so a full build and clang-tidy become several times faster.
# In return, the files of one folder must not give two private things the same name.
function(ff_compile_by_folder)
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH folder)
      string(MAKE_C_IDENTIFIER "in/${folder}" group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
      set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    endforeach()
  endforeach()
endfunction()

# Gives a target every .cpp file that lies directly in one of the folders.
function(ff_add_folders target)
  foreach(folder IN LISTS ARGN)
    cmake_path(SET pattern NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${pattern})
    target_sources(${target} PRIVATE ${sources})
  endforeach()
endfunction()
