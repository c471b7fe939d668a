# Every library comes from the system; `run` lists the Debian packages.
include(cmake/EngineLibraries.cmake)
find_package(CLI11 REQUIRED)
find_package(SDL2 2.0.22 REQUIRED)
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
pkg_check_modules(dbus REQUIRED IMPORTED_TARGET dbus-1)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(xrm REQUIRED IMPORTED_TARGET xcb xcb-xrm)
set(desktop_libraries PkgConfig::dbus PkgConfig::xrm)
