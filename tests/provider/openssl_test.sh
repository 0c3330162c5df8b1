#!/usr/bin/env bash
# The openssl command with pmns loaded: settings, the report, and everyday use.
# shellcheck source=tests/provider/tap.sh
source "$(dirname "$0")/tap.sh"

# speed's keys are built in, so these tests meet the same primes on every run.
speed() {
    "$OPENSSL" speed -seconds 1 "$@" rsa2048
}

with_module() {
    OPENSSL_MODULES=$(dirname "$MODULE") "$@"
}

sign() {
    "$OPENSSL" dgst "$@" -sha256 -sign key.pem -out signature "$MODULE"
}

test_speed_reaches_the_kernel_with_only_the_provider_named() {
    PMNS_KERNEL=spectral PMNS_REPORT=stderr exits_with 0 with_module speed -provider pmns
    grep -qE '^pmns: rsa-private 2048 spectral [0-9]+$' output
}

test_each_process_of_speed_reports_for_itself() {
    configure 'kernel = spectral' 'setup = eager' "report = $PWD/report"
    speed -multi 2
    [[ $(grep -c '^pmns: rsa-private 2048 spectral' report) == 2 ]]
}

test_a_process_that_is_killed_has_flushed_as_it_went() {
    local _
    configure "report = $PWD/report" 'flush = second'
    "$OPENSSL" speed -seconds 120 rsa2048 &
    for _ in {1..600}; do
        [[ -f report ]] && grep -qvE ' 1$' report && break
        sleep 0.1
    done
    kill -KILL $!
    [[ $(head -n 1 report) == 'pmns: rsa-private 2048 libcrypto 1' ]]
    grep -qvE ' 1$' report
}

test_a_one_shot_signature_stays_on_libcrypto_and_is_silent_by_default() {
    make_rsa_key 1024
    configure
    exits_with 0 sign
    [[ ! -s output ]]
    PMNS_REPORT=stderr exits_with 0 sign
    [[ $(<output) == 'pmns: rsa-private 1024 libcrypto 1' ]]
}

test_signatures_equal_stock_in_either_order_of_providers() {
    make_rsa_key 1024
    sign -provider default
    mv signature expected
    export PMNS_KERNEL=spectral PMNS_SETUP=eager PMNS_REPORT=report
    with_module sign -provider default -provider pmns
    cmp signature expected
    with_module sign -provider pmns -provider default
    cmp signature expected
    [[ $(<report) == $'pmns: rsa-private 1024 spectral 1\npmns: rsa-private 1024 spectral 1' ]]
}

test_a_certificate_signed_by_the_kernel_verifies() {
    make_rsa_key 1024
    configure 'kernel = spectral' 'setup = eager' 'report = stderr' '[req]' \
        'distinguished_name = req'
    exits_with 0 "$OPENSSL" req -x509 -key key.pem -subj /CN=test -out cert.pem
    says 'spectral 1'
    OPENSSL_CONF=/dev/null "$OPENSSL" verify -check_ss_sig -CAfile cert.pem cert.pem
}

test_dh_keys_from_files_derive_stocks_secret() {
    local name
    "$OPENSSL" genpkey -genparam -algorithm DH -pkeyopt group:ffdhe3072 -out group.pem
    configure 'kernel = spectral' "report = $PWD/report"
    for name in ours theirs; do
        "$OPENSSL" genpkey -paramfile group.pem -out "$name.pem"
        "$OPENSSL" pkey -in "$name.pem" -pubout -out "$name.pub"
    done
    "$OPENSSL" pkeyutl -derive -inkey ours.pem -peerkey theirs.pub -out secret
    OPENSSL_CONF=/dev/null "$OPENSSL" pkeyutl -derive -inkey theirs.pem -peerkey ours.pub -out expected
    cmp secret expected
    grep -q 'dh 3072 spectral' report
    exits_with 1 grep libcrypto report
}

test_ec_keys_from_files_sign_and_verify_across_providers() {
    configure 'kernel = quad' "report = $PWD/report"
    "$OPENSSL" genpkey -algorithm EC -pkeyopt group:secp256k1 -out key.pem
    OPENSSL_CONF=/dev/null "$OPENSSL" pkey -in key.pem -check -pubout -out public.pem
    sign
    OPENSSL_CONF=/dev/null "$OPENSSL" dgst -sha256 -verify public.pem -signature signature "$MODULE"
    OPENSSL_CONF=/dev/null sign
    "$OPENSSL" dgst -sha256 -verify public.pem -signature signature "$MODULE"
    [[ $(<report) == "$(printf 'pmns: %s secp256k1 quad 1\n' ec-keygen ecdsa-sign ecdsa-verify)" ]]
}

test_the_environment_wins_unless_it_is_empty() {
    make_rsa_key 1024
    configure 'kernel = spectral' 'setup = eager' 'report = stderr'
    PMNS_KERNEL=libcrypto exits_with 0 sign
    says 'libcrypto 1'
    PMNS_KERNEL='' exits_with 0 sign
    says 'spectral 1'
}

# refuses VARIABLE=VALUE MESSAGE
refuses() {
    exits_with 1 with_module env "$1" "$OPENSSL" list -providers -provider pmns
    says "$2"
}

test_a_bad_value_fails_the_load_and_names_the_choices() {
    refuses PMNS_KERNEL=fast \
        'kernel cannot be "fast" (from PMNS_KERNEL); the choices are auto, roadmap, spectral, '
    refuses PMNS_SETUP=lazy 'the choices are gradual, eager'
    refuses PMNS_ISA=sse2 'the choices are native, avx512, avx2, portable'
    refuses PMNS_THREADS=9 'the choices are auto, 1, 2, 3, 4, 5, 6, 7, 8'
    PMNS_ISA=avx2 refuses PMNS_KERNEL=avx512 'the avx512 kernel needs avx512-ifma, which '
    refuses PMNS_REPORT=on "the choices are off, stderr, a file's path"
    refuses PMNS_REPORT=missing/report 'cannot append the report to "missing/report"'
}

test_openssl_lists_the_provider() {
    exits_with 0 with_module "$OPENSSL" list -providers -verbose -provider pmns
    says 'name: PMNS Provider'
    says 'status: active'
}

run_tests
