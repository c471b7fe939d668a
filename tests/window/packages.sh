#!/usr/bin/env bash
# Packs the build that holds the given program, and tries each package and the installed library away from it.
build=$(dirname "$1")
fixtures=$(cd "$(dirname "$0")/../fixtures" && pwd)
# shellcheck source=tests/window/common.sh
source "$(dirname "$0")/common.sh"

echo '{"legend": {"s": "sand"}, "rows": ["s", ".", "."]}' >grain.json
expected=$(stat grain.json hash --ticks 30)
cpack --config "$build/CPackConfig.cmake" -B packages >/dev/null

# The program, and the folder that has its `share`.
try() {
    scree=$1
    [[ $(stat grain.json hash --ticks 30) == "$expected" ]] || fail "$scree plays differently"
    start grain.json --desktop grain.json
    quit
    for name in fonts-inter libsdl2 libimgui libjpeg libwebp; do
        [[ -s $2/share/doc/scree/licences/$name.txt ]] || fail "$2 lacks the licence of $name"
    done
}

dpkg-deb --extract packages/*.deb deb
try "$PWD/deb/usr/bin/scree" deb/usr
[[ $(dpkg-deb --field packages/*.deb Depends) == *libbox2d*libjpeg*libsdl2*libwebp* ]] || fail "the .deb lacks its dependencies"
page=$(zcat deb/usr/share/man/man6/scree.6.gz)
for option in $(for command in "" run bench materials; do "$scree" $command --help; done | grep -o -- '--[a-z-]*'); do
    [[ $page == *"${option//-/\\-}"* ]] || fail "the man page lacks $option"
done

# With no terminal to complain to, it opens all the same.
start "Island" --desktop absent.scree
xdotool key Escape shift
quit

mkdir "any folder é"
tar -xf packages/*.tar.gz -C "any folder é" --strip-components=1
try "$PWD/any folder é/scree" "any folder é"
for name in SDL2 box2d hwy decor jpeg webpdemux; do
    [[ $(ldd "any folder é/bin/scree" | grep "lib$name") == *"any folder é"* ]] || fail "$name is not the archive's own"
done

cmake --install "$build" --prefix "$PWD/prefix" >/dev/null
try "$PWD/prefix/bin/scree" prefix
mkdir program
cat >program/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(Program CXX)
find_package(Scree 1 REQUIRED)
add_executable(program main.cpp)
target_link_libraries(program Scree::scree)
END
cp "$fixtures/program-1.cpp" program/main.cpp
cmake -S program -B program/build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix" >/dev/null
cmake --build program/build
program/build/program || fail "a program for the first release does not work with the installed library"
