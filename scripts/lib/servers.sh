# shellcheck shell=bash
# Debian's TLS servers, for the scripts that run them. Source common.sh first.

# Installing a server would start it on a public port, now and at every boot. So the packages that
# this machine lacks are unpacked in the build folder instead.
unpack_servers() {
    # shellcheck disable=SC2154 # common.sh sets it
    local folder=$build/servers packages=(nginx haproxy apache2-bin) missing package
    export PATH=$folder/usr/sbin:$PATH:/usr/sbin
    local libraries=$folder/usr/lib/x86_64-linux-gnu:$folder/lib/x86_64-linux-gnu
    export LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    if is_present nginx && is_present haproxy && is_present apache2; then return; fi

    is_present apt-get || die "please install these (the names are Debian's): ${packages[*]}"
    echo "Unpacking ${packages[*]} in $folder" >&2
    apt_get update >&2 || true
    missing=$(apt-get --simulate --no-install-recommends install "${packages[@]}" |
        awk '$1 == "Inst" { print $2 }') || die "apt does not know ${packages[*]}"
    rm -rf "$folder.new" && mkdir -p "$folder.new"
    (cd "$folder.new" && xargs apt-get -qq -o APT::Sandbox::User="$(id -un)" download <<<"$missing") ||
        die "could not download ${packages[*]}"
    for package in "$folder.new"/*.deb; do
        dpkg-deb --extract "$package" "$folder.new"
    done
    rm -rf "$folder" && mv "$folder.new" "$folder"
}

# Builds pmns, and puts the servers on the path.
prepare_servers() {
    # shellcheck disable=SC2154 # common.sh sets it
    require "${toolchain[@]}" python3-pytest
    [[ -f $build/build.ninja ]] || configure auto
    ninja -C "$build" provider/pmns.so cli/pmns >&2
    unpack_servers
}

# The system's own Python, which shares its libssl with the servers and with pmns.
server_python() {
    # shellcheck disable=SC2154 # common.sh sets it
    OPENSSL_CONF=/dev/null PYTHONPATH=$root/bench PMNS_BUILD_DIR=$build /usr/bin/python3 "$@"
}
