find_package(Catch2 REQUIRED)
include(Catch)

# Worlds and files to test with. The tests, the fuzzer and the soak share them.
add_library(scree_samples STATIC samples/foreign.cpp samples/photographs.cpp samples/worlds.cpp)
target_include_directories(scree_samples PUBLIC samples)
target_link_libraries(scree_samples PUBLIC scree_io PRIVATE BZip2::BZip2 GIF::GIF JPEG::JPEG PNG::PNG PkgConfig::webp)
target_compile_definitions(scree_samples PUBLIC SCREE_SOURCE="${PROJECT_SOURCE_DIR}")
scree_compile_in_units(scree_samples)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/(fixtures|fuzz|samples|soak)/[^/]+$")
add_library(scree_test_cases OBJECT ${sources})
target_include_directories(scree_test_cases PRIVATE support)
target_link_libraries(scree_test_cases PUBLIC scree_app scree_samples SDL2::SDL2 GIF::GIF PNG::PNG ${desktop_libraries}
                      PkgConfig::hwy PkgConfig::stb PkgConfig::xxhash Catch2::Catch2WithMain)
target_compile_definitions(scree_test_cases PRIVATE SCREE_PROGRAM="${PROJECT_BINARY_DIR}/scree"
                           SCREE_GALLERY_PROGRAM="${PROJECT_BINARY_DIR}/scree-gallery")
scree_compile_in_units(scree_test_cases BY_FOLDER)
# The linker keeps the first copy of a template's code. The game's come first, so that it does not get the tests'
# unoptimised ones.
set(objects scree_sim scree_world scree_render scree_history scree_materials scree_base scree_edit scree_io scree_lua scree_game
            scree_test_cases)
list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
add_executable(scree_tests ${objects})
target_link_libraries(scree_tests PRIVATE scree_test_cases)
add_dependencies(scree_tests scree scree-gallery)
# Tests spend their time in the game's code; optimising their own only slows the build.
foreach(target scree_test_cases scree_samples)
    target_compile_options(${target} PRIVATE -O0)
endforeach()

# A process takes a while to read the catalogue, above all under sanitizers, so there one runs a whole file's tests.
if(SCREE_SANITIZE)
    list(FILTER sources INCLUDE REGEX "_test.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_test(NAME ${name} COMMAND scree_tests --filenames-as-tags "[#${name}]~[long]"
                                      $<$<VERSION_GREATER_EQUAL:${Catch2_VERSION},3>:--allow-running-no-tests> COMMAND_EXPAND_LISTS)
    endforeach()
else()
    catch_discover_tests(scree_tests TEST_SPEC "~[long]")
    # A cost makes these start first, so that no core is left idle at the end.
    catch_discover_tests(scree_tests TEST_SPEC "[long]" PROPERTIES LABELS long COST 10)
endif()

foreach(script desktop files inventing tools)
    add_test(NAME "the real window: ${script}"
             COMMAND xvfb-run -a -s "-screen 0 1600x900x24 -dpi 96 -noreset" ${CMAKE_CURRENT_SOURCE_DIR}/window/${script}.sh
                     $<TARGET_FILE:scree>)
    set_tests_properties("the real window: ${script}" PROPERTIES LABELS long COST 20 RESOURCE_LOCK display)
endforeach()

add_test(NAME "the packages and the library work once installed"
         COMMAND xvfb-run -a -s "-screen 0 1600x900x24 -dpi 96 -noreset" ${CMAKE_CURRENT_SOURCE_DIR}/window/packages.sh
                 $<TARGET_FILE:scree>)
set_tests_properties("the packages and the library work once installed" PROPERTIES LABELS long COST 20 RESOURCE_LOCK display)

foreach(database OnSqlite OnPostgres)
    add_test(NAME "the gallery: ${database}" COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/gallery/gallery_test.py ${database})
    set_tests_properties("the gallery: ${database}" PROPERTIES ENVIRONMENT SCREE_BUILD=${PROJECT_BINARY_DIR})
endforeach()
set_tests_properties("the gallery: OnPostgres" PROPERTIES LABELS long)

# The packages' test builds this against the installed library. Here it is for clang-tidy to see.
add_executable(scree_program_1 EXCLUDE_FROM_ALL fixtures/program-1.cpp)
target_link_libraries(scree_program_1 PRIVATE scree_io)

add_executable(scree_soak EXCLUDE_FROM_ALL soak/soak.cpp)
target_link_libraries(scree_soak PRIVATE scree_samples)

# In any other build it is here for clang-tidy to see.
add_executable(scree_fuzz EXCLUDE_FROM_ALL fuzz/fuzz.cpp fuzz/readers.cpp fuzz/seeds.cpp)
target_link_libraries(scree_fuzz PRIVATE scree_samples PkgConfig::zstd)
scree_compile_in_units(scree_fuzz)
if(SCREE_FUZZ)
    set_target_properties(scree_fuzz PROPERTIES EXCLUDE_FROM_ALL OFF)
    target_link_options(scree_fuzz PRIVATE -fsanitize=fuzzer)
    foreach(reader save scene materials script script-state share-code powder-toy sandboxels sandspiel picture)
        add_test(NAME "fuzzing: ${reader}" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/fuzz.sh $<TARGET_FILE:scree_fuzz> ${reader})
        set_tests_properties("fuzzing: ${reader}" PROPERTIES LABELS fuzz)
    endforeach()
endif()
