#!/usr/bin/env bash
# How many times faster than real time `understudy test` runs Tests/turns_test.lua, start-up included.
# Arguments go to the command, such as `--jobs 1`. Prints the median of five runs.
set -euo pipefail
cd "$(dirname "$0")/.."

program=${UNDERSTUDY:-build/release/understudy}
battle_seconds=1000
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cp -r mods/OpeningNight "$work"
rm -r "$work/OpeningNight/Tests"
cp -r bench/Tests "$work/OpeningNight/Tests"

for _ in 1 2 3 4 5; do
    began=$(date +%s%N)
    "$program" test "$work/OpeningNight" --output "$work/results" "$@" >/dev/null
    echo $((($(date +%s%N) - began) / 1000000))
done >"$work/milliseconds"

median=$(sort -n "$work/milliseconds" | sed -n 3p)
echo "100 tests, $battle_seconds s of battle, in $median ms: $((battle_seconds * 1000 / median)) times real time"
