# Everything is compiled once, ready for threads, and linked twice: with them and without.
foreach(language C CXX)
    string(APPEND CMAKE_${language}_FLAGS " -msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -matomics -mbulk-memory")
endforeach()
string(APPEND CMAKE_CXX_FLAGS " -fexperimental-library")
add_library(Threads::Threads INTERFACE IMPORTED)

# Only the main thread calls SDL.
set(SDL_PTHREADS OFF)
set(SDL_THREADS OFF)
set(CMAKE_TRY_COMPILE_TARGET_TYPE EXECUTABLE)
include(packaging/from-source/Libraries.cmake)
scree_third_party(ZLIB::ZLIB zlib HEADERS . FILES adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c)
