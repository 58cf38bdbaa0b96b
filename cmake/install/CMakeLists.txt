include(GNUInstallDirs)

include(Library.cmake)
if(FF_BUILD_PROGRAMS)
  include(Programs.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL AND FF_BUILD_PROGRAMS)
  include(Debian.cmake)
endif()
