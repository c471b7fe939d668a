# CPack reads this once for each kind of package.
if(CPACK_GENERATOR STREQUAL TGZ)
    set(CPACK_COMPONENTS_ALL game libraries)
    set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
    return()
endif()
set(CPACK_COMPONENTS_ALL game)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "${CPACK_PACKAGE_VENDOR}")
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Their triggers register the file type, the link scheme and the icon.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "desktop-file-utils, hicolor-icon-theme, shared-mime-info")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Pour, burn, grow, blow up and wire over 750 materials, topple towers and
build machines, in large worlds that play out the same way every time.")
