#!/usr/bin/env bash
# fuzz.sh PROGRAM READER makes a short run from the seeds, the same each time. With FUZZ_SECONDS set, it runs for that
# long, and goes on from the corpus of the last such run. An input that fails is left beside the program.
set -euo pipefail
findings=$(dirname "$1")/fuzz
mkdir -p "$findings"
if [[ -n ${FUZZ_SECONDS-} ]]; then
    options=(-max_total_time="$FUZZ_SECONDS" -entropic_scale_per_exec_time=1 "$findings/$2")
else
    corpus=$(mktemp -d)
    trap 'rm -rf "$corpus"' EXIT
    options=(-seed=1 -runs=600 "$corpus")
fi
"$1" --reader="$2" -timeout=120 -rss_limit_mb=6000 -max_len=16384 -len_control=0 -print_final_stats=1 \
    -artifact_prefix="$findings/$2-" "${options[@]}"
