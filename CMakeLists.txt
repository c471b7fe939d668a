cmake_minimum_required(VERSION 3.25)
project(Scree VERSION 1.0.0 DESCRIPTION "A falling-sand game" LANGUAGES CXX)

option(SCREE_TESTS "Build the tests" OFF)
option(SCREE_WERROR "Treat warnings as errors" OFF)
option(SCREE_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
set(SCREE_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()

if(WIN32)
    include(packaging/windows/Platform.cmake)
elseif(EMSCRIPTEN)
    include(packaging/web/Platform.cmake)
else()
    include(cmake/Dependencies.cmake)
endif()

# Fused multiply-adds round differently from one processor to the next.
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -ffp-contract=off)
# These change no result, and let roots and roundings be inlined and vectorised.
add_compile_options(-fno-math-errno -fno-trapping-math)
# SSSE3 and AVX2 serve every processor that SSE4 would, and each set adds to the time that a build takes.
if(NOT SCREE_SANITIZE)
    add_compile_definitions(HWY_DISABLED_TARGETS=HWY_SSE4)
endif()
if(SCREE_WERROR)
    add_compile_options(-Werror)
endif()
if(SCREE_SANITIZE)
    add_compile_options(-fsanitize=${SCREE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    # Instrumented vector code is slow to compile, so two old instruction sets are left out.
    add_compile_definitions(_GLIBCXX_ASSERTIONS "HWY_DISABLED_TARGETS=(HWY_SSSE3+HWY_SSE4)")
    add_link_options(-fsanitize=${SCREE_SANITIZE})
endif()

include(GNUInstallDirs)
include(cmake/Fonts.cmake)
include(cmake/Units.cmake)
add_subdirectory(src)
add_subdirectory(packaging)

if(SCREE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
