#!/usr/bin/env bash
# Hosts that pmns refuses: `pmns status` names the cause, and other programs carry on without it.
# OTHER_MODULE, if set, is a module built for another libcrypto.
# shellcheck source=tests/provider/tap.sh
source "$(dirname "$0")/../provider/tap.sh"

other_module=${OTHER_MODULE:-$HOSTS/other-libcrypto.so}

# configure_strictly LINE...: as Debian's own file does, makes errors in the configuration fatal.
configure_strictly() {
    configure "$@" 'report = stderr' '[default]' 'config_diagnostics = 1'
}

# is_refused CAUSE
is_refused() {
    exits_with 1 "$PMNS" status
    grep -q "^pmns is not running: .*$1" output
    exits_with 0 "$OPENSSL" genpkey -algorithm EC -pkeyopt group:P-384 -out key.pem
    [[ $(grep -c '^pmns: ec-keygen' output) == 0 ]]
}

# Any provider that is called fips will do.
fips_section=('[fips_section]' 'identity = fips' "module = $HOSTS/empty-provider.so" 'activate = 1')

test_a_missing_module() {
    configure_strictly "module = $PWD/absent.so"
    is_refused 'absent.so: cannot open'
}

test_a_damaged_module() {
    head -c 100 "$MODULE" >damaged.so
    configure_strictly "module = $PWD/damaged.so"
    is_refused 'the module does not open'
}

test_a_library_that_is_no_provider() {
    configure_strictly "module = $HOSTS/hurried.so"
    is_refused 'is not an OpenSSL provider'
}

test_an_untested_release() {
    configure_strictly
    # A sanitizer's library expects to come first.
    ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$HOSTS/untested-release.so \
        is_refused 'OpenSSL ..99 is untested; pmns runs on'
    says 'pmns: not loaded: OpenSSL'
}

test_another_libcrypto() {
    configure_strictly "module = $other_module"
    is_refused "the host's libcrypto is in .*, but pmns was built for"
    says 'pmns: not loaded: the host'
}
[[ -f $other_module ]] || unset -f test_another_libcrypto

test_the_fips_provider_before_pmns() {
    configure_strictly
    sed -i 's/^pmns = /first = fips_section\n&/' pmns.cnf
    printf '%s\n' "${fips_section[@]}" >>pmns.cnf
    is_refused 'asks for FIPS'
    says 'pmns: not loaded: the host asks for FIPS'
}

test_the_fips_provider_after_pmns() {
    configure 'report = stderr' '[pmns_providers]' 'last = fips_section' "${fips_section[@]}"
    is_refused 'asks for FIPS'
    says 'pmns: switched off: the host asks for FIPS'
    exits_with 1 "$PMNS" config
    says 'asks for FIPS'
}

test_a_bad_setting() {
    configure_strictly 'setup = lazy'
    is_refused 'setup cannot be "lazy"'
}

test_an_error_above_pmns_in_the_configuration() {
    configure
    sed -i 's/^pmns = /first = no_such_section\n&/' pmns.cnf
    exits_with 1 "$PMNS" status
    says 'stopped at an error in the configuration'
}

run_tests
