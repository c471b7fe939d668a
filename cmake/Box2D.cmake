# Gives the target box2d::box2d, of version 2.4. Version 3 is a new library, in C, with none of the same names.
# Upstream installs a CMake package and no .pc file, and some distributions install only the latter.
find_package(box2d 2.4.1...<3 CONFIG QUIET)
if(NOT TARGET box2d::box2d)
    pkg_check_modules(box2d_pc QUIET IMPORTED_TARGET box2d)
    if(box2d_pc_FOUND AND box2d_pc_VERSION VERSION_GREATER_EQUAL 2.4.1 AND box2d_pc_VERSION VERSION_LESS 3)
        add_library(box2d::box2d INTERFACE IMPORTED)
        target_link_libraries(box2d::box2d INTERFACE PkgConfig::box2d_pc)
    else()
        set(box2d_versions ${box2d_CONSIDERED_VERSIONS} ${box2d_pc_VERSION})
        list(REMOVE_DUPLICATES box2d_versions)
        list(JOIN box2d_versions ", " box2d_versions)
        if(NOT box2d_versions)
            set(box2d_versions none)
        endif()
        message(FATAL_ERROR
            "Scree needs Box2D 2.4.1 or a later 2.4, and found: ${box2d_versions}.\n"
            "Box2D 3 has another interface, and will not do. Build the tag v2.4.2 of "
            "https://github.com/erincatto/box2d, and give its prefix in CMAKE_PREFIX_PATH.")
    endif()
endif()
