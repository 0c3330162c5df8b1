# shellcheck shell=bash
# What the scripts share: installing what is missing, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(realpath -m "${PMNS_BUILD_DIR:-$root/build}")
llvm=22
clang=clang-$llvm
toolchain=(build-essential pkg-config meson ninja-build libssl-dev libgmp-dev openssl)

# Debian 12 packages a clang that is new enough, but no such GCC.
if [[ -z ${CC:-} ]] && ! cc -fsyntax-only -x c - 2>/dev/null \
    <<<"static_assert(__GNUC__ >= 16);"; then
    export CC=$clang
    toolchain+=("$clang")
fi

die() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# is_present PACKAGE: whether this machine has what that Debian package provides, from wherever.
is_present() {
    case $1 in
    build-essential) command -v "${CC:-cc}" && "${CC:-cc}" -E -include stdio.h -x c /dev/null ;;
    ninja-build) command -v ninja ;;
    binutils) command -v readelf ;;
    libssl-dev) pkg-config --exists libcrypto ;;
    libgmp-dev) pkg-config --exists gmp ;;
    check) pkg-config --exists check ;;
    libsecp256k1-dev) pkg-config --exists libsecp256k1 ;;
    libclang-rt-*-dev) [[ -f $("$clang" -print-file-name=libclang_rt.msan-x86_64.a) ||
        -f $("$clang" -print-file-name=libclang_rt.msan.a) ]] ;;
    bochs-term | bochsbios | vgabios | debhelper | python3-pytest) dpkg -s "$1" ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

apt_get() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@"
}

# require PACKAGE...: installs those that are missing, or names them and exits.
require() {
    local package missing=()
    for package; do
        is_present "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    is_present apt-get || die "please install these (the names are Debian's): ${missing[*]}"
    ((EUID == 0)) || is_present sudo || die "please run as root: apt-get install ${missing[*]}"
    echo "Installing ${missing[*]}" >&2
    # One unreachable source fails the update, yet the packages may well come from another.
    apt_get update >&2 || true
    apt_get install -y --no-install-recommends "${missing[@]}" >&2 ||
        die "could not install ${missing[*]}"
}

# make_venv FOLDER: in the Python of .python-version, the newest with wheels of SageMath and cocotb.
make_venv() {
    local python
    python=python$(<"$root/.python-version")
    (cd "$root" && "$python" -m venv "$1") || die "please install $python, with its venv module"
}

# configure enabled|auto: sets the `tests` option, and prints meson's output only if it fails.
configure() {
    local log again=()
    [[ ! -f $build/build.ninja ]] || again=(--reconfigure)
    log=$(meson setup "${again[@]}" "-Dtests=$1" "$build" "$root" 2>&1) || die "$log"
}
