#!/usr/bin/env bash
# Everyday commands, with pmns loaded in each way. Stock OpenSSL checks what they make.
# shellcheck source=tests/provider/tap.sh
source "$(dirname "$0")/../provider/tap.sh"

ways=(config config-alone flag flag-first flag-last)

stock() {
    OPENSSL_CONF=/dev/null "$OPENSSL" "$@"
}

# ours COMMAND ARGUMENT...: with pmns loaded in the current way.
ours() {
    local flags=()
    case $way in
    flag) flags=(-provider pmns) ;;
    flag-first) flags=(-provider pmns -provider default) ;;
    flag-last) flags=(-provider default -provider pmns) ;;
    esac
    PMNS_KERNEL=$kernel PMNS_SETUP=eager PMNS_REPORT=report "$OPENSSL" "$1" "${flags[@]}" "${@:2}"
}

# kernel_did_some WORK: since the last call. Enough where a command makes RSA keys of its own.
kernel_did_some() {
    grep -q "^pmns: $1 $kernel " report
    rm report
}

# And it handed none back.
kernel_did() {
    [[ $(grep -c "^pmns: $1 libcrypto" report) == 0 ]]
    kernel_did_some "$1"
}

load_in_the_current_way() {
    export OPENSSL_CONF=/dev/null OPENSSL_MODULES=${MODULE%/*}
    [[ $way != config* ]] || configure '# The settings come from the environment.'
    if [[ $way == config-alone ]]; then
        sed -i '/^default = /d' pmns.cnf
    fi
}

# for_each_key FUNCTION: runs it with an RSA and an EC key.pem, cert.pem and public.pem, in each way.
for_each_key() {
    local kind
    for kind in RSA EC; do
        if [[ $kind == RSA ]]; then
            kernel=spectral signs='rsa-private 2048'
            make_rsa_key 2048
        else
            kernel=quad signs='ecdsa-sign secp384r1'
            stock genpkey -algorithm EC -pkeyopt group:P-384 -out key.pem
        fi
        stock req -x509 -key key.pem -subj /CN=issuer -out cert.pem \
            -addext basicConstraints=CA:true
        stock pkey -in key.pem -pubout -out public.pem
        echo 'A message' >message
        for way in "${ways[@]}"; do
            load_in_the_current_way
            "$1"
        done
    done
}

test_genpkey() {
    for way in "${ways[@]}"; do
        load_in_the_current_way
        kernel=quad
        ours genpkey -algorithm EC -pkeyopt group:P-256 -aes256 -pass pass:word -out ec.pem
        kernel_did 'ec-keygen prime256v1'
        stock pkey -in ec.pem -passin pass:word -check -noout
        kernel=spectral
        ours genpkey -algorithm DH -pkeyopt group:ffdhe2048 -out dh.pem
        kernel_did 'dh 2048'
        stock pkey -in dh.pem -check -noout
        for algorithm in RSA RSA-PSS; do
            ours genpkey -algorithm "$algorithm" -pkeyopt rsa_keygen_bits:1024 -out rsa.pem
            stock pkey -in rsa.pem -check -noout
        done
        ours genpkey -algorithm ED25519 | stock pkey -check -noout
    done
}

request_and_certify() {
    ours req -new -key key.pem -subj /CN=subject -out request.pem
    kernel_did "$signs"
    exits_with 0 stock req -in request.pem -verify -noout
    says 'verify OK'
    ours x509 -req -in request.pem -CA cert.pem -CAkey key.pem -out issued.pem
    kernel_did "$signs"
    stock verify -CAfile cert.pem issued.pem
    ours verify -CAfile cert.pem issued.pem
    ours x509 -in issued.pem -text | cmp - <(stock x509 -in issued.pem -text)
}

test_req_and_x509() {
    for_each_key request_and_certify
}

test_req_with_a_new_key() {
    kernel=quad
    for way in "${ways[@]}"; do
        load_in_the_current_way
        ours req -x509 -newkey ec -pkeyopt group:P-521 -nodes -subj /CN=new -keyout key.pem \
            -out cert.pem
        kernel_did 'ecdsa-sign secp521r1'
        stock verify -check_ss_sig -CAfile cert.pem cert.pem
    done
}

issue_and_revoke() {
    local authority=(-config ca.cnf -batch -cert cert.pem -keyfile key.pem -md sha256)
    : >index
    printf '%s\n' '[ca]' 'default_ca = ca' 'database = index' 'new_certs_dir = .' \
        'rand_serial = yes' 'policy = any' '[any]' 'commonName = supplied' >ca.cnf
    stock req -new -key key.pem -subj /CN=subject -out request.pem
    ours ca "${authority[@]}" -days 1 -in request.pem -out issued.pem
    kernel_did "$signs"
    stock verify -CAfile cert.pem issued.pem
    ours ca "${authority[@]}" -revoke issued.pem
    ours ca "${authority[@]}" -gencrl -crldays 1 -out revoked.pem
    kernel_did "$signs"
    exits_with 2 stock verify -CAfile cert.pem -crl_check -CRLfile revoked.pem issued.pem
    says 'certificate revoked'
}

test_ca() {
    for_each_key issue_and_revoke
}

sign_and_decrypt_mail() {
    local mail=(-binary -in message)
    ours cms -sign "${mail[@]}" -nodetach -signer cert.pem -inkey key.pem -out signed
    kernel_did "$signs"
    stock cms -verify -binary -CAfile cert.pem -in signed | cmp - message
    ours cms -verify -binary -CAfile cert.pem -in signed | cmp - message
    stock cms -encrypt -aes256 "${mail[@]}" -out sealed cert.pem
    ours cms -decrypt -binary -in sealed -recip cert.pem -inkey key.pem | cmp - message
    kernel_did "${signs/ecdsa-sign/ecdh}"
    ours cms -encrypt -aes256 "${mail[@]}" -out sealed cert.pem
    stock cms -decrypt -binary -in sealed -recip cert.pem -inkey key.pem | cmp - message
}

test_cms() {
    for_each_key sign_and_decrypt_mail
}

pack_and_unpack() {
    ours pkcs12 -export -inkey key.pem -in cert.pem -passout pass:word -out bundle.p12
    stock pkcs12 -in bundle.p12 -passin pass:word -nocerts -nodes | stock pkey | cmp - key.pem
    ours pkcs12 -in bundle.p12 -passin pass:word -nocerts -nodes | stock pkey | cmp - key.pem
    ours dgst -sign bundle.p12 -passin pass:word -out signature message
    kernel_did "$signs"
    stock dgst -verify public.pem -signature signature message
}

test_pkcs12() {
    for_each_key pack_and_unpack
}

use_the_key_directly() {
    local raw=(-rawin -digest sha256 -in message) oaep=(-pkeyopt rsa_padding_mode:oaep)
    ours pkeyutl -sign "${raw[@]}" -inkey key.pem -out signature
    kernel_did "$signs"
    stock pkeyutl -verify "${raw[@]}" -pubin -inkey public.pem -sigfile signature
    ours pkeyutl -verify "${raw[@]}" -pubin -inkey public.pem -sigfile signature
    if [[ $kernel == spectral ]]; then
        stock pkeyutl -encrypt -pubin -inkey public.pem "${oaep[@]}" -in message -out sealed
        ours pkeyutl -decrypt -inkey key.pem "${oaep[@]}" -in sealed | cmp - message
    else
        stock pkeyutl -derive -inkey key.pem -peerkey public.pem -out secret
        ours pkeyutl -derive -inkey key.pem -peerkey public.pem | cmp - secret
    fi
    kernel_did "${signs/ecdsa-sign/ecdh}"
}

test_pkeyutl() {
    for_each_key use_the_key_directly
}

digest_and_sign() {
    ours dgst -sha3-256 message | cmp - <(stock dgst -sha3-256 message)
    ours dgst -hmac key message | cmp - <(stock dgst -hmac key message)
    ours dgst -sha512 -sign key.pem -out signature message
    kernel_did "$signs"
    stock dgst -sha512 -verify public.pem -signature signature message
    ours dgst -sha512 -verify public.pem -signature signature message
    exits_with 1 ours dgst -sha512 -verify public.pem -signature signature cert.pem
}

test_dgst() {
    for_each_key digest_and_sign
}

# speed ARGUMENT...: it exits with 0 even after a failure, so its words are checked too.
speed() {
    ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$HOSTS/hurried.so exits_with 0 ours speed "$@"
    [[ $(grep -ciE 'failure|mismatch' output) == 0 ]]
}

test_speed_with_options() {
    for way in "${ways[@]}"; do
        load_in_the_current_way
        kernel=spectral
        speed -evp aes-128-gcm
        says AES-128-GCM
        speed -multi 2 rsa2048
        kernel_did_some 'rsa-private 2048'
        speed -async_jobs 4 rsa2048
        kernel_did_some 'rsa-private 2048'
        speed -async_jobs 4 ffdh2048
        kernel_did 'dh 2048'
        kernel=quad
        speed -async_jobs 4 ecdsap521 ecdhp521
        kernel_did '\(ecdsa-[a-z]*\|ecdh\) secp521r1'
    done
}

# On a slow machine it leaves out the larger sizes.
test_speed_with_no_arguments() {
    way=config kernel=spectral
    load_in_the_current_way
    speed
    says sha256
    says 'bits ecdsa'
    kernel_did 'dh 2048'
}
# Later releases generate RSA keys of up to 15360 bits there, which takes many minutes.
[[ $("$OPENSSL" version) == 'OpenSSL 3.'[01].* ]] || unset -f test_speed_with_no_arguments

run_tests
