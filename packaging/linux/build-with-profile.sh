#!/usr/bin/env bash
# Builds the game in the given folder with profile-guided optimisation, and checks that no result has changed.
set -euo pipefail
build=$1
root=$(cd "$(dirname "$0")/../.." && pwd)

build_to() {
    cmake -DSCREE_PROFILE="$1" "$build"
    cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)"
}

find "$build" -name '*.gcda' -delete
build_to generate
# One thread keeps the counts exact.
for scene in "$root"/scenes/*.json "$root"/scenes/bench/*.json; do
    "$build/scree" run "$scene" --ticks 200 --threads 1 >/dev/null
done
build_to use
"$root/tests/pinned/check.sh" "$build/scree"
