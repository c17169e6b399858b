# What the build needs so that a battle has the same numbers on every system. See docs/architecture.md.

newlib_files=(COPYING.NEWLIB
    newlib/libm/common/{fdlibm.h,math_config.h}
    newlib/libm/common/{exp,exp_data,log,log_data,math_err,pow,pow_log_data,s_expm1}.c
    newlib/libm/math/{e_acos,e_asin,e_atan2,e_cosh,e_rem_pio2,e_sinh}.c
    newlib/libm/math/{k_cos,k_rem_pio2,k_sin,k_tan,s_atan,s_cos,s_sin,s_tan,s_tanh}.c)

# No system's compiled maths library will do, since each was built with options of its own. So we compile
# newlib's, from Debian's newlib-source or from the archive that NEWLIB_SOURCE names.
unpack_newlib() {
    [ ! -d build/newlib ] || return 0
    local archives=(/usr/src/newlib/newlib*.tar.*) all=build/newlib.all
    local archive=${NEWLIB_SOURCE:-${archives[0]}}
    if [ ! -f "$archive" ]; then
        echo "newlib's source is not at $archive. Install the package newlib-source, or download newlib from" \
            "https://sourceware.org/newlib/ and set NEWLIB_SOURCE to the archive's path." >&2
        return 1
    fi
    local top
    top=$(tar -tf "$archive" | sed -n '1s|/.*||p')
    mkdir -p $all/wanted
    tar -xmf "$archive" -C $all --strip-components 1 "${newlib_files[@]/#/$top/}"
    (cd $all && mv "${newlib_files[@]}" wanted)
    mv $all/wanted build/newlib
    rm -r $all
}

# The program makes the same test of the library that it finds when it starts: see dialect/luajit_version.c.
refuse_old_luajit() {
    luajit -e 'assert(package.preload["string.buffer"])' 2>/dev/null && return
    echo "This LuaJIT is too old, and would crash in some mods. Install LuaJIT 2.1 from March 2022 or later:" \
        "Debian 12 and Ubuntu 24.04 have it, and https://luajit.org has its source." >&2
    return 1
}
