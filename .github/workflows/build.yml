# Builds, tests and packages on each system. A battle that is recorded on Linux must replay on the others.
name: Build

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  # The suites that need neither X11 nor a POSIX shell beside the program.
  HEADLESS_SUITES: base input files assets scene text battle dialect script

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The tarball needs a C library no older than the one that it was built with.
    container: debian:12
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates bzip2
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2 # lint fetches lua-language-server with it
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run
      - run: ./build.sh package
      - uses: actions/upload-artifact@v4
        with:
          name: understudy-linux
          path: build/packages/
      - name: Gather what the other systems have no package of, and a replay
        run: |
          mkdir from-linux
          cp /usr/src/newlib/newlib*.tar.xz from-linux/newlib.tar.xz
          cp -R /usr/include/stb from-linux
          build/release/understudy run mods/OpeningNight --bot random --invincible --frames 10000 \
            --record from-linux/example.replay
      - uses: actions/upload-artifact@v4
        with:
          name: from-linux
          path: from-linux/

  windows:
    needs: linux
    runs-on: windows-2022
    timeout-minutes: 45
    env:
      NEWLIB_SOURCE: from-linux/newlib.tar.xz
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - run: git config --global core.autocrlf false
        shell: pwsh
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: from-linux
          path: from-linux
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          install: make diffutils tar xz zip unzip
          pacboy: >-
            gcc:p pkgconf:p premake:p imagemagick:p cmocka:p luajit:p physfs:p stb:p glfw:p libepoxy:p openal:p
            libsndfile:p libogg:p expat:p libutf8proc:p cjson:p xxhash:p zlib:p libdeflate:p libarchive:p
            xz:p lz4:p giflib:p
      - run: for suite in $HEADLESS_SUITES; do ./build.sh test windows "$suite"; done
      - run: ./build.sh package windows
      - name: Try the download, away from MSYS2's DLLs
        run: |
          unzip -q build/packages/*.zip -d unpacked
          PATH=/c/Windows/System32 unpacked/understudy.exe test mods/OpeningNight
          PATH=/c/Windows/System32 unpacked/understudy.exe run mods/OpeningNight --replay from-linux/example.replay
      - uses: actions/upload-artifact@v4
        with:
          name: understudy-windows
          path: build/packages/

  macos:
    needs: linux
    runs-on: macos-15
    timeout-minutes: 45
    env:
      NEWLIB_SOURCE: from-linux/newlib.tar.xz
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: from-linux
          path: from-linux
      - name: Install the tools and libraries
        run: |
          brew install bash coreutils findutils gnu-sed gnu-tar grep pkgconf premake cmocka luajit physfs glfw \
            libepoxy openal-soft libsndfile libogg expat utf8proc cjson xxhash libdeflate libarchive xz lz4 giflib
          brew=$(brew --prefix)
          printf '%s\n' "$brew"/opt/{coreutils,findutils,gnu-sed,gnu-tar,grep}/libexec/gnubin >>"$GITHUB_PATH"
          {
            echo "PKG_CONFIG_PATH=$(printf '%s:' "$brew"/opt/{openal-soft,expat,libarchive}/lib/pkgconfig)"
            echo "C_INCLUDE_PATH=$PWD/from-linux/stb:$brew/include"
            echo "LIBRARY_PATH=$brew/lib"
          } >>"$GITHUB_ENV"
      - run: for suite in $HEADLESS_SUITES; do ./build.sh test "$suite"; done
      - run: ./build.sh package
      - run: build/release/understudy test mods/OpeningNight
      - run: build/release/understudy run mods/OpeningNight --replay from-linux/example.replay
      - uses: actions/upload-artifact@v4
        with:
          name: understudy-macos
          path: build/packages/
