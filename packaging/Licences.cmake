# The licences of all that the program holds or a package carries, as Debian gives them.
set(third_parties fonts-font-awesome fonts-inter libbox2d-dev libbz2-dev libcli11-dev libfmt-dev libgif-dev libhwy-dev
    libimgui-dev libjpeg-dev liblua5.4-dev libpng-dev libsdl2-dev libsodium-dev libstb-dev libtomlplusplus-dev libutfcpp-dev
    libwebp-dev libxxhash-dev libzstd-dev nlohmann-json3-dev)
if(WIN32)
    list(APPEND third_parties gcc-mingw-w64-base libcurl4-gnutls-dev libz-mingw-w64-dev mingw-w64-common)
elseif(EMSCRIPTEN)
    list(APPEND third_parties zlib1g-dev)
else()
    list(APPEND third_parties libdecor-0-0 libsamplerate0 libxcb-util1 libxcb-xrm0 libxss1)
endif()

set(licence_folder ${manual_folder}/licences)
foreach(package IN LISTS third_parties)
    file(REAL_PATH /usr/share/doc/${package}/copyright notice)
    if(NOT EXISTS ${notice})
        # A plain install goes on, since other systems keep these elsewhere; a package must not.
        install(CODE "
            if(CMAKE_INSTALL_PREFIX MATCHES _CPack_Packages OR \"\$ENV{DESTDIR}\" MATCHES _CPack_Packages)
                message(FATAL_ERROR \"A package needs ${notice}\")
            endif()" COMPONENT game)
        continue()
    endif()
    string(REGEX REPLACE "-dev$" "" name ${package})
    install(FILES ${notice} DESTINATION ${licence_folder} RENAME ${name}.txt COMPONENT game)
endforeach()
# Those notices point to these for their full texts. A Debian system has its own.
if(WIN32 OR EMSCRIPTEN)
    set(component game)
else()
    set(component libraries EXCLUDE_FROM_ALL)
endif()
install(DIRECTORY /usr/share/common-licenses DESTINATION ${licence_folder} COMPONENT ${component}
        REGEX "/(GFDL|GPL|LGPL)$" EXCLUDE)
