#!/usr/bin/env bash
# pmns status and pmns config.
# shellcheck source=tests/provider/tap.sh
source "$(dirname "$0")/tap.sh"

# Makes the given lines the system's configuration. The last has no line break.
given_system() {
    local IFS=$'\n'
    printf '%s' "$*" >system.cnf
    export OPENSSL_CONF=$PWD/system.cnf
}

is_running() {
    exits_with 0 "$PMNS" status
    says 'pmns is running'
}

# is_not_running CAUSE
is_not_running() {
    exits_with 1 "$PMNS" status
    says 'pmns is not running'
    says "$1"
}

test_usage() {
    exits_with 0 "$PMNS" --help
    says config
    exits_with 2 "$PMNS"
    exits_with 2 "$PMNS" status now
    exits_with 2 "$PMNS" stats
    says 'there is no command "stats"'
}

test_status_shows_settings_and_kernels() {
    configure $'kernel=Spectral \r' '  isa = "portable"  # a comment'
    is_running
    says 'CPU features:'
    says 'kernel = spectral'
    says 'rsa-private 4096 spectral (portable)'
    says 'rsa-private 512 libcrypto'
    says 'ecdsa-sign,ecdsa-verify,ecdh,ec-keygen prime256v1 libcrypto'
}

test_status_warns_of_unknown_keys() {
    configure 'Kernel = spectral'
    is_running
    says 'unknown key "Kernel"'
}

test_status_explains_a_configuration_without_pmns() {
    is_not_running 'does not name it'
    OPENSSL_CONF=absent.cnf is_not_running 'there is no configuration file'
    given_system 'a = 1' 'oops'
    is_not_running 'line 2: missing equal sign'
    given_system 'openssl_conf = a' '[a]' 'providers = b' '[b]' 'pmns = c' '[c]' 'setup = eager'
    is_not_running '[c] lacks'
}

test_status_explains_properties_that_pass_pmns_by() {
    configure '[pmns_init]' 'alg_section = algorithms' '[algorithms]' \
        'default_properties = provider=default'
    is_not_running 'default_properties must include ?provider=pmns'
}

test_status_explains_fips_asked_for_after_the_load() {
    configure '[pmns_init]' 'alg_section = algorithms' '[algorithms]' 'fips_mode = yes'
    is_not_running 'asks for FIPS'
}

test_config_works_on_this_systems_own_file() {
    unset OPENSSL_CONF
    configure
    is_running
}

test_config_keeps_the_systems_settings() {
    given_system 'openssl_conf = init' '[init]' 'oid_section = oids' 'providers = list' \
        'alg_section = algorithms' '[algorithms]' 'default_properties = ?fips=no' \
        '[list]' 'base = on' '[on]' 'activate = 1' '[oids]' "kept = 1.2.3.4 \\"
    configure
    is_running
    grep -qF '"?fips=no",?provider=pmns' pmns.cnf
    exits_with 0 "$OPENSSL" asn1parse -genstr OID:1.2.3.4
    says kept
    exits_with 0 "$OPENSSL" list -providers
    says base
}

test_a_configuration_that_leans_on_the_module_is_noticed_and_mended() {
    exits_with 0 "$PMNS" removable
    given_system 'openssl_conf = a' '[a]' 'providers = b' '[b]' 'base = on' '1.pmns = c' \
        '[on]' 'activate = 1' '[c]' "module = $MODULE" 'activate = 1'
    is_running
    says 'activates pmns but not the default provider'
    exits_with 1 "$PMNS" removable
    says 'would stop working without the module'
    configure "module = $PWD/absent.so"
    exits_with 0 "$PMNS" removable
    "$OPENSSL" dgst -sha256 pmns.cnf
}

test_config_can_be_appended_to_the_file_that_it_reads() {
    given_system "$(seq -f '# %g' 30000)"
    cp system.cnf original.cnf
    "$PMNS" config >expected.cnf
    ulimit -f 2000
    "$PMNS" config >>system.cnf
    "$PMNS" config >>system.cnf
    cmp system.cnf expected.cnf

    cp original.cnf system.cnf
    "$PMNS" config | tee -a system.cnf >/dev/null
    is_running
}

test_config_of_its_own_output_changes_nothing() {
    configure 'setup = eager'
    "$PMNS" config | cmp - pmns.cnf
}

test_config_quotes_an_awkward_path() {
    local tree=$PWD/$'a b#$c"d\'e\\f\ng'
    mkdir -p "$tree/cli" "$tree/provider"
    cp "$PMNS" "$tree/cli"
    cp "$MODULE" "$tree/provider"
    PMNS=$tree/cli/pmns configure
    is_running
    says 'a b#'
}

test_config_refuses_a_fips_system() {
    given_system 'openssl_conf = a' '[a]' 'alg_section = b' '[b]' 'default_properties = FIPS = yes'
    exits_with 1 "$PMNS" config
    says 'asks for FIPS'
}

test_config_fails_if_it_cannot_write() {
    exits_with 1 bash -c "\"\$PMNS\" config >/dev/full"
    says 'cannot write'
}

run_tests
