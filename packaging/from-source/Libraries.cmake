# Builds the libraries from what fetch-sources.sh has unpacked, under the names that they have on Linux. The
# Windows and browser builds share this.
enable_language(C)
set(sources ${PROJECT_BINARY_DIR}/sources)
set(UTF8CPP_INCLUDE_DIR ${sources}/headers/utf8cpp)

# FILES, which may be patterns, and HEADERS are within the source's folder.
function(scree_third_party alias folder)
    cmake_parse_arguments(arg "" "" "FILES;HEADERS;DEFINES" ${ARGN})
    list(TRANSFORM arg_FILES PREPEND ${sources}/${folder}/)
    list(TRANSFORM arg_HEADERS PREPEND ${sources}/${folder}/)
    file(GLOB files ${arg_FILES})
    add_library(${folder} STATIC ${files})
    target_include_directories(${folder} SYSTEM PUBLIC ${arg_HEADERS})
    target_compile_definitions(${folder} PUBLIC ${arg_DEFINES})
    add_library(${alias} ALIAS ${folder})
endfunction()

foreach(header_only CLI11::CLI11 nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
    add_library(${header_only} INTERFACE IMPORTED)
    target_include_directories(${header_only} INTERFACE ${sources}/headers)
endforeach()

configure_file(${sources}/libpng1.6/scripts/pnglibconf.h.prebuilt ${sources}/libpng1.6/pnglibconf.h COPYONLY)
file(CONFIGURE OUTPUT ${sources}/libstb/truetype.c
     CONTENT "#define STB_TRUETYPE_IMPLEMENTATION\n#include <stb_truetype.h>\n")
file(CONFIGURE OUTPUT ${sources}/libstb/image.c
     CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#define STBI_ONLY_BMP\n#include <stb_image.h>\n")

scree_third_party(BZip2::BZip2 bzip2 HEADERS . FILES blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c
                  randtable.c)
scree_third_party(fmt::fmt fmtlib HEADERS include FILES src/format.cc)
scree_third_party(GIF::GIF giflib HEADERS . FILES ?gif_lib.c gifalloc.c gif_err.c gif_hash.c openbsd-reallocarray.c)
scree_third_party(box2d::box2d box2d HEADERS include src DEFINES SCREE_OWN_BOX2D FILES src/*/*.cpp)
# Bodies must move by the same bits as on any other platform.
target_compile_options(box2d PRIVATE -ffp-contract=off -include ${PROJECT_SOURCE_DIR}/cmake/box2d_sines.h)
scree_third_party(PkgConfig::hwy highway HEADERS . DEFINES HWY_STATIC_DEFINE
                  FILES hwy/aligned_allocator.cc hwy/per_target.cc hwy/print.cc hwy/targets.cc)
scree_third_party(PkgConfig::imgui imgui HEADERS . ../libstb FILES imgui.cpp imgui_draw.cpp imgui_tables.cpp
                  imgui_widgets.cpp)
scree_third_party(PkgConfig::lua lua5.4 HEADERS src FILES src/l[a-t]*.c src/lundump.c src/lutf8lib.c src/l[v-z]*.c)
# Compiled as C++, Lua throws its errors, and so runs destructors.
get_target_property(lua_files lua5.4 SOURCES)
set_source_files_properties(${lua_files} PROPERTIES LANGUAGE CXX)
file(CONFIGURE OUTPUT ${sources}/lua5.4/src/lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"\"\n")
scree_third_party(PkgConfig::sodium libsodium HEADERS src/libsodium/include src/libsodium/include/sodium
                  DEFINES SODIUM_STATIC FILES src/libsodium/sodium/codecs.c)
scree_third_party(PkgConfig::stb libstb HEADERS . FILES image.c truetype.c)
scree_third_party(PkgConfig::webp libwebp HEADERS . src FILES src/dec/*.c src/demux/demux.c src/dsp/*.c src/utils/*.c)
scree_third_party(PkgConfig::xxhash xxhash HEADERS . FILES xxhash.c)
scree_third_party(PkgConfig::zstd libzstd HEADERS lib DEFINES ZSTD_DISABLE_ASM
                  FILES lib/common/*.c lib/compress/*.c lib/decompress/*.c)
scree_third_party(PNG::PNG libpng1.6 HEADERS . FILES png.c png[egmprsw]*.c pngtrans.c)
target_link_libraries(libpng1.6 PUBLIC ZLIB::ZLIB)
# Only its base64 is built, without the handler of misuse that would bring in all the rest.
target_compile_definitions(libsodium PRIVATE sodium_misuse=abort CONFIGURED=1)

# libjpeg-turbo refuses to be a subdirectory of another project. Its vector code would need an assembler.
include(ExternalProject)
set(jpeg_build ${PROJECT_BINARY_DIR}/jpeg)
ExternalProject_Add(libjpeg-turbo SOURCE_DIR ${sources}/libjpeg-turbo BINARY_DIR ${jpeg_build}
    CMAKE_ARGS --toolchain ${CMAKE_TOOLCHAIN_FILE} -DCMAKE_BUILD_TYPE=Release -DENABLE_SHARED=OFF -DWITH_SIMD=OFF
               -DWITH_TURBOJPEG=OFF "-DCMAKE_C_FLAGS=${CMAKE_C_FLAGS}" -DCMAKE_INSTALL_PREFIX=${jpeg_build}
               --no-warn-unused-cli
    BUILD_COMMAND ${CMAKE_COMMAND} --build . --target jpeg-static
    BUILD_BYPRODUCTS ${jpeg_build}/libjpeg.a
    INSTALL_COMMAND "")
file(GLOB jpeg_headers ${sources}/libjpeg-turbo ${sources}/libjpeg-turbo/src) # the second from version 3.1
add_library(JPEG::JPEG STATIC IMPORTED)
set_target_properties(JPEG::JPEG PROPERTIES IMPORTED_LOCATION ${jpeg_build}/libjpeg.a
                      INTERFACE_INCLUDE_DIRECTORIES "${jpeg_build};${jpeg_headers}")
add_dependencies(JPEG::JPEG libjpeg-turbo)

set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(SDL_SHARED OFF)
set(SDL_STATIC ON)
set(SDL_TEST OFF)
set(SDL_LIBC ON)
set(SDL_LIBSAMPLERATE OFF)
set(SDL2_DISABLE_INSTALL ON)
set(SDL2_DISABLE_SDL2MAIN ON)
add_subdirectory(${sources}/libsdl2 sdl EXCLUDE_FROM_ALL SYSTEM)
add_compile_definitions(SDL_MAIN_HANDLED)
