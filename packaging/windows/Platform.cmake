include(packaging/from-source/Libraries.cmake)

# Names are UTF-8 everywhere. GCC 12.2 writes a path so, but reads one in the C locale; a copy of its header is mended.
find_file(path_header bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH REQUIRED)
file(READ ${path_header} text)
string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "_UCvt : std::codecvt_utf8_utf16<wchar_t>"
       text "${text}")
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/mended/bits/fs_path.h CONTENT "@text@" @ONLY)
include_directories(SYSTEM $<$<COMPILE_LANGUAGE:CXX>:${PROJECT_BINARY_DIR}/mended>)

find_package(Threads REQUIRED)
add_library(ZLIB::ZLIB INTERFACE IMPORTED)
target_link_libraries(ZLIB::ZLIB INTERFACE z)
add_compile_definitions(NOMINMAX)

# Windows' own TLS checks certificates against the system's store.
set(BUILD_SHARED_LIBS OFF)
set(BUILD_CURL_EXE OFF)
set(BUILD_TESTING OFF)
set(HTTP_ONLY ON)
set(CURL_USE_SCHANNEL ON)
foreach(option CURL_ENABLE_EXPORT_TARGET CURL_USE_LIBPSL CURL_USE_LIBSSH2 CURL_ZLIB USE_LIBIDN2)
    set(${option} OFF CACHE STRING "")
endforeach()
add_subdirectory(${sources}/curl curl EXCLUDE_FROM_ALL SYSTEM)
