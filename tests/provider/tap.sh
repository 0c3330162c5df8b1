# shellcheck shell=bash
# What the shell tests share. A test is a function named test_*; run_tests runs each in an empty
# folder, stops it at its first failing command, and reports in TAP. Meson sets MODULE, PMNS,
# OPENSSL and SOURCE.

unset PMNS_KERNEL PMNS_SETUP PMNS_ISA PMNS_THREADS PMNS_FPGA PMNS_REPORT PMNS_FLUSH OPENSSL_MODULES
export OPENSSL_CONF=/dev/null

# exits_with STATUS COMMAND...: leaves both of the command's streams in ./output.
exits_with() {
    local expected=$1 status=0
    shift
    "$@" >output 2>&1 || status=$?
    cat output
    [[ $status == "$expected" ]]
}

says() {
    grep -qF -- "$1" output
}

# Writes pmns.cnf, which loads pmns with the given lines in its section, and makes it current.
configure() {
    "$PMNS" config >pmns.cnf
    printf '%s\n' "$@" >>pmns.cnf
    export OPENSSL_CONF=$PWD/pmns.cnf
}

# make_rsa_key BITS [ALGORITHM]: writes key.pem, a key that the kernel serves. It declines a rare one.
make_rsa_key() {
    local _
    for _ in 1 2 3 4 5; do
        "$OPENSSL" genpkey -algorithm "${2:-RSA}" -pkeyopt "rsa_keygen_bits:$1" -out key.pem
        PMNS_KERNEL=spectral PMNS_SETUP=eager PMNS_REPORT=stderr OPENSSL_MODULES=${MODULE%/*} \
            exits_with 0 "$OPENSSL" dgst -provider pmns -hex -sign key.pem key.pem
        if says spectral; then return; fi
    done
    false
}

run_tests() {
    local name count=0 status
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    for name in $(compgen -A function test_); do
        count=$((count + 1))
        mkdir "$scratch/$name"
        (
            exec 3>&2
            BASH_XTRACEFD=3
            set -eux -o pipefail
            cd "$scratch/$name"
            "$name"
        ) >"$scratch/log" 2>&1
        status=$?
        if ((status == 0)); then
            echo "ok $count - $name"
        else
            echo "not ok $count - $name"
            tail -n 40 "$scratch/log" >&2
        fi
    done
    echo "1..$count"
}
