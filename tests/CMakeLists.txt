find_package(Catch2 REQUIRED)
include(Catch)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(scree_tests ${sources})
# Tests spend their time in the game's code; optimising their own only slows the build.
target_compile_options(scree_tests PRIVATE -O0)
target_include_directories(scree_tests PRIVATE support)
target_link_libraries(scree_tests PRIVATE scree_app SDL2::SDL2 PNG::PNG PkgConfig::dbus PkgConfig::hwy PkgConfig::xxhash
                      BZip2::BZip2 GIF::GIF Catch2::Catch2WithMain)
target_compile_definitions(scree_tests PRIVATE SCREE_PROGRAM="$<TARGET_FILE:scree>"
                           SCREE_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(scree_tests scree)
scree_compile_by_folder(scree_tests)

catch_discover_tests(scree_tests TEST_SPEC "~[long]")
catch_discover_tests(scree_tests TEST_SPEC "[long]" PROPERTIES LABELS long)

foreach(script files inventing tools)
    add_test(NAME "the real window: ${script}"
             COMMAND xvfb-run -a -s "-screen 0 1600x900x24 -dpi 96 -noreset" ${CMAKE_CURRENT_SOURCE_DIR}/window/${script}.sh
                     $<TARGET_FILE:scree>)
    set_tests_properties("the real window: ${script}" PROPERTIES LABELS long RESOURCE_LOCK display)
endforeach()
