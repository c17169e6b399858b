# Builds and runs the benchmarks of bench/. See docs/performance.md.

# Some mods need files that are made or borrowed, so those run from copies.
stage_mods() {
    rm -rf "$1"
    mkdir -p "$1"
    cp -r bench/mod "$1/mod"
    mkdir "$1/mod/Sprites"
    cp -r mods/OpeningNight "$1/tested"
    rm -r "$1/tested/Tests"
    cp -r bench/Tests "$1/tested/Tests"
}

bench() {
    local scratch=$PWD/build/bench
    need_packages "${bench_packages[@]}"
    compile understudy bench
    stage_mods "$scratch"
    if [[ -n ${MODS:-} && $MODS != /* ]]; then export MODS=$called_from/$MODS; fi
    if [[ -n ${BASELINE:-} && $BASELINE != /* ]]; then export BASELINE=$called_from/$BASELINE; fi
    XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch ALSOFT_DRIVERS=null tools/with-display build/release/bench "$@"
}
