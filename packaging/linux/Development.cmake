# For find_package(Scree), which gives the target Scree::scree.
add_library(scree_api INTERFACE)
target_link_libraries(scree_api INTERFACE scree_io)
target_compile_features(scree_api INTERFACE cxx_std_20)
set_target_properties(scree_api PROPERTIES EXPORT_NAME scree)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Scree)
install(TARGETS scree_api scree_assets scree_edit scree_history scree_io scree_lua scree_render scree_sound scree_sim scree_world scree_materials scree_base scree_platform EXPORT ScreeTargets
        COMPONENT development INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT ScreeTargets NAMESPACE Scree:: DESTINATION ${config_folder} COMPONENT development)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/scree TYPE INCLUDE COMPONENT development)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(ScreeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES linux/ScreeConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/ScreeConfigVersion.cmake
              ${PROJECT_SOURCE_DIR}/cmake/EngineLibraries.cmake ${PROJECT_SOURCE_DIR}/cmake/Box2D.cmake
        DESTINATION ${config_folder} COMPONENT development)
