# Makes the folder `site`, which any static host can serve.
set(site ${PROJECT_BINARY_DIR}/site)
set(used_by_sdl autoResumeAudioContext,dynCall,setValue,stringToUTF8)
add_executable(scree-threads)
target_link_libraries(scree-threads PRIVATE scree_cli)
foreach(target scree scree-threads)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site})
    # A higher level would call Binaryen, of which conda-forge's Emscripten comes with too old a version.
    target_link_options(${target} PRIVATE -O1 -Wl,--strip-all -sMODULARIZE -sEXPORT_NAME=createScree -sENVIRONMENT=web,worker -sINVOKE_RUN=0
        -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sINITIAL_MEMORY=64MB -sSTACK_SIZE=8MB -sDYNAMIC_EXECUTION=0
        -sEXPORTED_RUNTIME_METHODS=callMain,FS,stringToNewUTF8,UTF8ToString,HEAPU8,${used_by_sdl}
        -sEXPORTED_FUNCTIONS=_main,_malloc,_free
        -Wl,--wrap=SDL_SetClipboardText)
endforeach()
# A thread cannot start while the page waits for it, so there are workers ready for four worlds.
target_link_options(scree-threads PRIVATE -pthread -Wno-pthreads-mem-growth -sDEFAULT_PTHREAD_STACK_SIZE=1MB
    "-sPTHREAD_POOL_SIZE=4*(Math.min(navigator.hardwareConcurrency,4)-1)")

# The page needs the programs' sizes for its progress bar, since a host that compresses them does not tell.
file(GLOB page CONFIGURE_DEPENDS web/page/*)
add_custom_target(site ALL VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${page} ${PROJECT_SOURCE_DIR}/assets/icon.png ${site}
    COMMAND ${CMAKE_COMMAND} -DSITE=${site} -P ${CMAKE_CURRENT_LIST_DIR}/Sizes.cmake)
add_dependencies(site scree scree-threads)
install(DIRECTORY ${site}/ DESTINATION . COMPONENT game)
install(FILES ${EMSCRIPTEN_ROOT_PATH}/LICENSE DESTINATION licences RENAME emscripten.txt COMPONENT game OPTIONAL)
