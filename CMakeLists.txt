cmake_minimum_required(VERSION 3.25)
project(Scree VERSION 0.1.0 LANGUAGES CXX)

option(SCREE_TESTS "Build the tests" OFF)
option(SCREE_WERROR "Treat warnings as errors" OFF)
set(SCREE_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()

# Fused multiply-adds round differently from one processor to the next.
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -ffp-contract=off)
if(SCREE_WERROR)
    add_compile_options(-Werror)
endif()
if(SCREE_SANITIZE)
    add_compile_options(-fsanitize=${SCREE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${SCREE_SANITIZE})
endif()

include(cmake/Dependencies.cmake)
add_subdirectory(src)

if(SCREE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
