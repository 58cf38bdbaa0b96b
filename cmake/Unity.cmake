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
