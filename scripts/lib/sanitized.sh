# shellcheck shell=bash
# Builds with clang's sanitizers, in folders under the ordinary build.  Source common.sh first.
# shellcheck disable=SC2154 # its variables

# Once, before any sanitized build: they all link the ordinary build's vector products.
build_products() {
    require "${toolchain[@]}" check "$clang" "libclang-rt-$llvm-dev"
    [[ -f $build/build.ninja ]] || configure enabled
    quietly ninja -C "$build" -j "${JOBS:-$(nproc)}" libpmns-{avx2,avx512,ifma}.a
}

quietly() {
    local log
    log=$("$@" 2>&1) || die "$log"
}

# build_sanitized address|thread TARGET...: builds in $build/address or $build/thread.  The first
# also checks for undefined behaviour, and counts edges for libFuzzer.
build_sanitized() {
    local folder=$build/$1 sanitizers=$1 flags="-g1 -DPMNS_SANITIZED -fno-sanitize-recover=all"
    if [[ $1 == address ]]; then
        sanitizers+=,undefined
        flags+=" -fsanitize-coverage=inline-8bit-counters,pc-table"
    fi
    shift
    [[ -f $folder/build.ninja ]] ||
        CC=$clang quietly meson setup "$folder" "$root" -Dtests=enabled -Dproducts_from="$build" \
            -Db_sanitize="$sanitizers" -Db_lundef=false -Doptimization=1 -Ddebug=false \
            -Dc_args="$flags"
    quietly ninja -C "$folder" -j "${JOBS:-$(nproc)}" "$@"
}
