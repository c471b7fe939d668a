# The game, and what a desktop needs to know it by.
# An RPATH, unlike a RUNPATH, also serves the libraries' own needs. It is set from the start, since the room
# that CMake would leave for it reads as "the current folder".
set_target_properties(scree PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/scree" BUILD_WITH_INSTALL_RPATH ON)
target_link_options(scree PRIVATE LINKER:--disable-new-dtags)
install(TARGETS scree RUNTIME_DEPENDENCY_SET needed COMPONENT game)

set(data ${CMAKE_INSTALL_DATADIR})
install(FILES linux/scree.desktop linux/scree-link.desktop DESTINATION ${data}/applications COMPONENT game)
install(FILES linux/scree.xml DESTINATION ${data}/mime/packages COMPONENT game)
install(FILES linux/scree.svg DESTINATION ${data}/icons/hicolor/scalable/apps COMPONENT game)
install(FILES ${PROJECT_SOURCE_DIR}/assets/icon.png DESTINATION ${data}/icons/hicolor/128x128/apps RENAME scree.png
        COMPONENT game)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${manual_folder} RENAME copyright COMPONENT game)

set(man_page ${CMAKE_CURRENT_BINARY_DIR}/scree.6)
configure_file(linux/scree.6.in ${man_page} @ONLY)
execute_process(COMMAND gzip -9nf ${man_page} COMMAND_ERROR_IS_FATAL ANY)
install(FILES ${man_page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 COMPONENT game)

# The C and C++ runtimes and the display's and sound's libraries must be the system's own. The rest comes along.
install(RUNTIME_DEPENDENCY_SET needed DESTINATION lib/scree COMPONENT libraries EXCLUDE_FROM_ALL
        PRE_INCLUDE_REGEXES "^lib(box2d|bz2|decor|fmt|gif|hwy|jpeg|png|samplerate|SDL2|sharpyuv|sodium|stb|toml|webp)"
                            "^lib(xcb-util|xcb-xrm|Xss|xxhash|zstd)"
        PRE_EXCLUDE_REGEXES ".")
install(CODE "file(CREATE_LINK ${CMAKE_INSTALL_BINDIR}/scree \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/scree\" SYMBOLIC)"
        COMPONENT libraries EXCLUDE_FROM_ALL)
