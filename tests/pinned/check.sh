#!/usr/bin/env bash
# Checks a program against the pinned hashes. Its arguments are the command that starts it, such as
# `wine scree.exe`. With --renew first, it writes that program's hashes in their place.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
pins=$root/tests/pinned/hashes.txt
renews=false
[[ $1 == --renew ]] && renews=true && shift

found=$(while read -r scene ticks _; do
    stats=$("$@" run "$root/$scene" --ticks "$ticks" --stats </dev/null) || exit 1
    echo "$scene $ticks $(grep -oP '"hash":"\K\w+' <<<"$stats")"
done <"$pins")
if $renews; then echo "$found" >"$pins"; fi
diff "$pins" - <<<"$found"
echo "All $(wc -l <"$pins") pinned hashes hold."
