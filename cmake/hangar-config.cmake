include("${CMAKE_CURRENT_LIST_DIR}/hangar-targets.cmake")
