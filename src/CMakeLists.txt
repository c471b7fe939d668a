# One target a layer. A layer's headers are on the include path only of those that link to it, so an
# include that points the wrong way fails to build.
function(scree_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "/(posix|web)/[^/]+$")
    elseif(EMSCRIPTEN)
        list(FILTER sources EXCLUDE REGEX "/(app/posix|desktop|windows)/[^/]+$|/posix/subprocess.cpp$")
    else()
        list(FILTER sources EXCLUDE REGEX "/(web|windows)/[^/]+$")
    endif()
    add_library(scree_${name} STATIC ${sources})
    target_include_directories(scree_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${name}>
                               $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_link_libraries(scree_${name} ${ARGN})
endfunction()

function(scree_embed function)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp)
    set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ REGEX "^(assets|scenes)/" OUTPUT_VARIABLE files)
    add_custom_command(OUTPUT ${output} DEPENDS ${files} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} "-DFILES=${files}" -P ${script})
    target_sources(scree_assets PRIVATE ${output})
endfunction()

add_library(scree_assets STATIC)
target_include_directories(scree_assets PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/assets>)
set(families powders liquids gases rock-and-soil gems metals fuels explosives chemicals food drinks crops life crafts
             weather space special circuits machines)
list(TRANSFORM families REPLACE ".+" "assets/materials/\\0.toml")
scree_embed(materials ${families})
scree_embed(species assets/actors/people.toml assets/actors/animals.toml assets/actors/adventure.toml)
scree_embed(example_materials assets/examples/creeper.toml assets/examples/bouncer.toml assets/examples/conway.toml)
set(examples island village planet steam-engine car factory computer rocket digits nuclear-test terrarium cave cannon quarry power-plant dam-break boiler volcano tsunami demolition
             bridge kitchen light-show thermostat foundry layers water-cycle dominoes boat water-wheel
             forest-fire fireworks garden canyon four-spouts turning-glass fountain reactor river siphon
             hydraulic-lift balloon splash wind-tunnel adder pour pegboard still)
list(TRANSFORM examples REPLACE ".+" "scenes/\\0.json")
scree_embed(scenes ${examples})
set(puzzles fill-the-cup the-thirsty-crow skim-the-oil keep-the-powder-dry over-the-wall
            thaw-the-trough burn-the-bridge save-the-chocolate make-it-rain cast-a-bell
            save-the-slug open-the-well sweeten-the-spill bottle-the-bubbles crack-the-vault
            lift-off pour-the-gas winnow-the-gold spare-the-greenhouse hold-the-pressure
            mind-the-dynamite light-the-lamp crossed-wires stop-at-the-mark keep-the-light-on
            bridge-the-gorge soft-landing float-the-cannonball tip-the-scales domino-run)
list(TRANSFORM puzzles REPLACE ".+" "scenes/puzzles/\\0.json")
scree_embed(puzzles ${puzzles})
scree_embed(games scenes/games/the-descent.lua scenes/games/moon-lander.lua scenes/games/the-flood.lua)
set(stamps crate ball plank boat wheel clock latch counter)
list(TRANSFORM stamps REPLACE ".+" "assets/stamps/\\0.json")
scree_embed(stamps ${stamps})
scree_embed(bench_scenes scenes/bench/avalanche.json scenes/bench/dam.json scenes/bench/mixed.json
            scenes/bench/settled.json scenes/bench/inferno.json scenes/bench/empty.json scenes/bench/tilted.json
            scenes/bench/blast.json scenes/bench/circuit.json scenes/bench/rubble.json
            scenes/bench/played.json scenes/bench/sideways.json scenes/bench/dam-flow.json
            scenes/bench/mixed-flow.json scenes/bench/two-liquids.json scenes/bench/small-dam.json
            scenes/bench/drip.json scenes/bench/crowd.json scenes/bench/dust.json scenes/computer.json)
scree_embed(mappings assets/import/powder-toy.toml assets/import/sandboxels.toml assets/import/sandspiel.toml
            assets/import/pictures.toml)
scree_embed(script_reference ${PROJECT_SOURCE_DIR}/docs/scree.d.lua)
scree_embed(gallery_style assets/gallery.css)
scree_embed(icon assets/icon.png)
scree_embed(fonts ${SCREE_FONT_REGULAR} ${SCREE_FONT_BOLD} ${SCREE_FONT_ICONS})

scree_layer(platform PUBLIC fmt::fmt Threads::Threads)
if(WIN32)
    target_link_libraries(scree_platform PRIVATE synchronization)
endif()
scree_layer(base PUBLIC scree_platform nlohmann_json::nlohmann_json PRIVATE PkgConfig::sodium PkgConfig::zstd)
scree_layer(lua PUBLIC scree_base PkgConfig::lua)
scree_layer(materials PUBLIC scree_base PRIVATE scree_assets PkgConfig::xxhash tomlplusplus::tomlplusplus)
scree_layer(world PUBLIC scree_materials PRIVATE PkgConfig::hwy PkgConfig::xxhash)
scree_layer(sim PUBLIC scree_world PRIVATE box2d::box2d PkgConfig::hwy PkgConfig::xxhash ${CMAKE_DL_LIBS})
scree_layer(edit PUBLIC scree_sim PRIVATE scree_lua PkgConfig::xxhash tomlplusplus::tomlplusplus)
scree_layer(history PUBLIC scree_edit PRIVATE PkgConfig::xxhash)
scree_layer(render PUBLIC scree_world PRIVATE scree_edit PkgConfig::hwy)
scree_layer(sound PUBLIC scree_world)
scree_layer(io PUBLIC scree_history scree_render scree_sound scree_assets
            PRIVATE BZip2::BZip2 GIF::GIF JPEG::JPEG PNG::PNG ZLIB::ZLIB PkgConfig::sodium PkgConfig::stb
                    PkgConfig::webp PkgConfig::xxhash tomlplusplus::tomlplusplus)
scree_layer(game PUBLIC scree_io)
scree_layer(app PUBLIC scree_game PRIVATE SDL2::SDL2 PkgConfig::imgui PkgConfig::stb ${desktop_libraries}
            $<TARGET_NAME_IF_EXISTS:CURL::libcurl>)
# See app/ui/widgets/fonts.cpp.
target_link_options(scree_app INTERFACE LINKER:--wrap=_Z18ImTextCharFromUtf8PjPKcS1_)
target_include_directories(scree_base SYSTEM PUBLIC $<BUILD_INTERFACE:${UTF8CPP_INCLUDE_DIR}>)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(scree_cli OBJECT ${cli_sources})
target_link_libraries(scree_cli PUBLIC scree_app PRIVATE CLI11::CLI11)
target_compile_definitions(scree_cli PRIVATE SCREE_VERSION="${PROJECT_VERSION}")
add_executable(scree)
target_link_libraries(scree PRIVATE scree_cli)

foreach(layer platform base lua materials world edit history render sound io game app cli)
    scree_compile_in_units(scree_${layer})
endforeach()
scree_compile_in_units(scree_sim BY_FOLDER)
# In so large a unit, GCC would soon stop inlining even the smallest functions.
target_compile_options(scree_sim PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
if(NOT SCREE_SANITIZE)
    # These targets mostly direct the others' work, so optimising them further would only slow the build.
    foreach(target scree_cli scree_app scree_game)
        target_compile_options(${target} PRIVATE -O1)
    endforeach()
    foreach(target scree_base scree_edit scree_io scree_lua scree_materials scree_sound)
        target_compile_options(${target} PRIVATE -O2)
    endforeach()
    # The baseline of every speed figure is optimised as fully as the engine.
    set_source_files_properties(cli/plain_scan.cpp PROPERTIES COMPILE_OPTIONS -O3)
endif()

# Code that the profile never reached, such as that for other instruction sets, is optimised as usual.
if(SCREE_PROFILE)
    foreach(target scree_sim scree_world)
        target_compile_options(${target} PRIVATE -fprofile-${SCREE_PROFILE} -fprofile-partial-training -Wno-missing-profile)
    endforeach()
    target_link_options(scree PRIVATE -fprofile-${SCREE_PROFILE})
endif()

if(WIN32)
    enable_language(RC)
    configure_file(${PROJECT_SOURCE_DIR}/packaging/windows/scree.rc.in scree.rc)
    target_sources(scree PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/scree.rc)
    set_target_properties(scree PROPERTIES WIN32_EXECUTABLE ON)
endif()

# Optimising instrumented code is slow, and the tests spend little time in these layers.
if(SCREE_SANITIZE)
    target_compile_options(scree_cli PRIVATE -O0)
    target_compile_options(scree_app PRIVATE -O0)
    target_compile_options(scree_game PRIVATE -O0)
    target_compile_definitions(scree_sim PRIVATE SCREE_SANITIZED)
    target_compile_definitions(scree_lua PRIVATE SCREE_SANITIZED)
    # Clang 14 cannot compile this check into the coroutine that writes saves (LLVM issue 49689).
    target_compile_options(scree_io PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
endif()
# Tracing comparisons helps the fuzzer through a reader, but would slow the engine many times over.
if(SCREE_FUZZ)
    target_compile_options(scree_io PRIVATE -fsanitize=fuzzer-no-link)
    foreach(target scree_edit scree_lua)
        target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
    endforeach()
endif()
