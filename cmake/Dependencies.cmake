# Every library comes from the system; `run` lists the Debian packages.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(BZip2 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(SDL2 2.0.22 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
pkg_check_modules(box2d REQUIRED IMPORTED_TARGET box2d>=2.4.1)
pkg_check_modules(dbus REQUIRED IMPORTED_TARGET dbus-1)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(xrm REQUIRED IMPORTED_TARGET xcb xcb-xrm)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

set(font_folders /usr/share/fonts /usr/local/share/fonts)
set(font_subfolders opentype/inter truetype/font-awesome rsms-inter-fonts inter fontawesome TTF OTF)
find_file(SCREE_FONT_REGULAR NAMES Inter-Medium.otf Inter-Medium.ttf
          PATHS ${font_folders} PATH_SUFFIXES ${font_subfolders} REQUIRED)
find_file(SCREE_FONT_BOLD NAMES Inter-Bold.otf Inter-Bold.ttf
          PATHS ${font_folders} PATH_SUFFIXES ${font_subfolders} REQUIRED)
find_file(SCREE_FONT_ICONS NAMES fontawesome-webfont.ttf
          PATHS ${font_folders} PATH_SUFFIXES ${font_subfolders} REQUIRED)
