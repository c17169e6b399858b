# Runs the targets of tests/fuzz under libFuzzer. What it learns is kept in build/fuzz/corpus for the next run,
# and an input that fails in build/fuzz/found.

source tools/sanitizers.sh

default_fuzz_seconds=60

build_fuzzer() {
    need_packages "${fuzz_packages[@]}"
    FUZZING=1 run_premake
    rm build/sources # so that the next build writes its makefiles without the fuzzer
    config=fuzz compile CC=clang fuzzer
}

run_fuzzer() {
    local target=$1 folder=build/fuzz/scratch/$1
    rm -rf "$folder"
    mkdir -p "$folder" build/fuzz/found "build/fuzz/corpus/$target"
    FUZZ_TARGET=$target FUZZ_FOLDER=$PWD/$folder UNDERSTUDY_SHARE=$PWD/$share \
        tools/with-display build/fuzz/fuzzer -timeout=30 -artifact_prefix="build/fuzz/found/$target-" "${@:2}"
}

# Takes a number of seconds, or an input to run again.
fuzz_target() {
    local target=$1 log=build/fuzz/$1.log
    [ -d "tests/fuzz/cases/$target" ] || { echo "The targets are:" $(ls tests/fuzz/cases) >&2; exit 2; }
    if [ -f "$2" ]; then run_fuzzer "$target" "$2"; return; fi
    local longest=1024
    [ "$target" != bundle ] || longest=8192 # its table of types alone is longer
    run_fuzzer "$target" -max_total_time="$2" -max_len=$longest "build/fuzz/corpus/$target" \
        "tests/fuzz/cases/$target" >"$log" 2>&1 || { grep -av '^#[0-9]\|NEW_FUNC' "$log" | tail -n 60; return 1; }
    printf '%-9s %s\n' "$target" "$(tail -n 1 "$log")"
}

fuzz() {
    build_fuzzer
    for target in ${1:-$(ls tests/fuzz/cases)}; do fuzz_target "$target" "${2:-$default_fuzz_seconds}"; done
}
