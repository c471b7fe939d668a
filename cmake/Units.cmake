# Compiles a target as one unit, or with BY_FOLDER as one for each folder. Most of the compiler's and clang-tidy's
# time goes on library headers, which are then read once a unit. File-local names must be unique within their unit.
function(scree_compile_in_units target)
    get_target_property(sources ${target} SOURCES)
    foreach(source ${sources})
        # Highway includes such a file again, once for each instruction set.
        file(STRINGS ${source} includes_itself REGEX "hwy/foreach_target.h")
        # On Windows, bzip2's header brings in the system's, whose macros take words such as `near`.
        file(STRINGS ${source} includes_bzip2 REGEX "<bzlib.h>")
        if(includes_itself OR (WIN32 AND includes_bzip2))
            continue()
        endif()
        set(unit ${target})
        if(BY_FOLDER IN_LIST ARGN)
            cmake_path(GET source PARENT_PATH folder)
            cmake_path(GET folder FILENAME unit)
        endif()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()
