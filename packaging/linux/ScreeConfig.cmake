include(${CMAKE_CURRENT_LIST_DIR}/EngineLibraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ScreeTargets.cmake)
