#!/usr/bin/env bash
# s_server and s_client on loopback: each with pmns in turn, against the other without.
# shellcheck source=tests/provider/tap.sh
source "$(dirname "$0")/../provider/tap.sh"

certify() {
    "$OPENSSL" req -x509 -key key.pem -subj /CN=test -out cert.pem
}

given_rsa_key() {
    kernel=spectral
    make_rsa_key 2048 "$@"
    certify
}

given_ec_key() {
    kernel=quad
    "$OPENSSL" genpkey -algorithm EC -pkeyopt "group:$1" -out key.pem
    certify
}

# handshake SERVER_CONFIGURATION CLIENT_CONFIGURATION OPTION...: each end checks the other's key.
handshake() {
    local _ server both=(-key key.pem -cert cert.pem -CAfile cert.pem -verify_return_error "${@:3}")
    : >server.log
    OPENSSL_CONF=$1 timeout 60 "$OPENSSL" s_server -accept 127.0.0.1:0 -naccept 1 -www -Verify 1 \
        "${both[@]}" "${server_options[@]}" >server.log &
    for _ in {1..1200}; do
        server=$(sed -n 's/^ACCEPT //p' server.log) && [[ -n $server ]] && break
        sleep 0.05
    done
    [[ $server == 127.0.0.1:* ]]
    OPENSSL_CONF=$2 timeout 60 "$OPENSSL" s_client -connect "$server" -quiet "${both[@]}" \
        <<<'GET /' >output
    wait $!
    says '200 ok'
}

# each_end_does 'WORK,...' OPTION...: the kernel does each of these at whichever end has pmns.
each_end_does() {
    local end work works
    IFS=, read -ra works <<<"$1"
    configure "kernel = $kernel" 'setup = eager' "report = $PWD/report"
    export OPENSSL_CONF=/dev/null
    for end in server client; do
        : >report
        if [[ $end == server ]]; then
            handshake pmns.cnf /dev/null "${@:2}"
        else
            handshake /dev/null pmns.cnf "${@:2}"
        fi
        for work in "${works[@]}"; do
            grep -q "^pmns: $work $kernel " report
            [[ $(grep -c "^pmns: $work libcrypto" report) == 0 ]]
        done
    done
}

server_options=()

test_rsa_with_the_default_groups() {
    given_rsa_key
    each_end_does 'rsa-private 2048' -tls1_3
    each_end_does 'rsa-private 2048' -tls1_2
}

test_rsa_pss() {
    given_rsa_key RSA-PSS
    each_end_does 'rsa-private 2048' -tls1_3
    each_end_does 'rsa-private 2048' -tls1_2
}

test_ffdhe_in_tls_1_3() {
    given_rsa_key
    each_end_does 'dh 3072,rsa-private 2048' -tls1_3 -groups ffdhe3072
}

test_dhe_in_tls_1_2() {
    given_rsa_key
    each_end_does 'dh 2048,rsa-private 2048' -tls1_2 -cipher kDHE
    "$OPENSSL" genpkey -genparam -algorithm DH -pkeyopt group:modp_3072 -out group.pem
    server_options=(-dhparam group.pem)
    # From 4.0 on, an ffdhe group that the client lists would take the file's place.
    each_end_does 'dh 3072' -tls1_2 -cipher kDHE -groups X25519
}

test_rsa_key_exchange() {
    given_rsa_key
    each_end_does 'rsa-private 2048' -tls1_2 -cipher kRSA
}

test_ecdsa_and_ecdhe() {
    local version
    given_ec_key P-256
    for version in -tls1_2 -tls1_3; do
        each_end_does \
            'ecdsa-sign prime256v1,ecdsa-verify prime256v1,ec-keygen secp384r1,ecdh secp384r1' \
            "$version" -groups P-384:P-256
    done
}

test_hybrid_groups() {
    given_ec_key P-384
    each_end_does 'ecdsa-sign secp384r1' -groups X25519MLKEM768
    each_end_does 'ecdh prime256v1' -groups SecP256r1MLKEM768
    each_end_does 'ecdh secp384r1' -groups SecP384r1MLKEM1024
}

# Some builds of libssl leave these out.
"$OPENSSL" ciphers -s -tls1_2 kDHE 2>&1 | grep -q DHE-RSA || unset -f test_dhe_in_tls_1_2
"$OPENSSL" ciphers -s -tls1_2 kRSA 2>&1 | grep -q AES128-SHA || unset -f test_rsa_key_exchange
"$OPENSSL" list -kem-algorithms | grep -q SecP256r1MLKEM768 || unset -f test_hybrid_groups

run_tests
