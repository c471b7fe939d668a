# Compiles each folder of a target as one unit. Most of the compiler's and clang-tidy's time goes on
# library headers, which are then read once a folder. File-local names must be unique within their folder.
function(scree_compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    foreach(source ${sources})
        # Highway includes such a file again, once for each instruction set.
        file(STRINGS ${source} includes_itself REGEX "hwy/foreach_target.h")
        if(NOT includes_itself)
            cmake_path(GET source PARENT_PATH folder)
            cmake_path(GET folder FILENAME folder)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
        endif()
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()
