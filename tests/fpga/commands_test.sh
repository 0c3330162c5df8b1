#!/usr/bin/env bash
# The card through whole commands. ./run runs this under a simulator of the default shape, which all
# of its commands share; a test that needs another starts its own.
# shellcheck source=tests/provider/tap.sh
source "$(dirname "$0")/../provider/tap.sh"

export PMNS_FPGA=/dev/xdma0 PMNS_KERNEL=fpga PMNS_SETUP=eager PMNS_REPORT=stderr
sim=$SOURCE/scripts/fpga-sim
small_card=(--degree 3 --rows 12 --cores 1)

stock() {
    OPENSSL_CONF=/dev/null "$OPENSSL" "$@"
}

# A key in a thousand gets no parameters for the card, so each test's keys come from a seed.
make_key() {
    "$PMNS_BUILD_DIR/tests/fpga/seeded_key" "$1" "${2:-1}" >key.txt
    stock asn1parse -genconf key.txt -noout -out key.der
    stock pkey -inform DER -in key.der -out "key${2:-}.pem"
}

# signs BITS [SIM-OPTION...]: gives stock's signature, and leaves standard error in ./output.
signs() {
    make_key "$1"
    shift
    "$sim" "$@" "$OPENSSL" dgst -provider pmns -sha256 -sign key.pem key.pem >signature 2>output
    sed -i '/^Building /d' output
    cat output
    stock dgst -sha256 -sign key.pem key.pem | cmp - signature
}

# derives GROUP [SIM-OPTION...]
derives() {
    stock genpkey -algorithm DH -pkeyopt "group:$1" -out ours.pem
    stock genpkey -algorithm DH -pkeyopt "group:$1" | stock pkey -pubout -out theirs.pem
    shift
    "$sim" "$@" "$OPENSSL" pkeyutl -provider pmns -derive -inkey ours.pem -peerkey theirs.pem \
        >secret 2>output
    stock pkeyutl -derive -inkey ours.pem -peerkey theirs.pem | cmp - secret
}

# falls_back WORDS: one line has them, and the only other is the report, which names the CPU.
falls_back() {
    says "$1"
    [[ $(wc -l <output) == 2 ]]
    grep -qE '^pmns: rsa-private [0-9]+ (spectral|libcrypto) 1$' output
}

# eventually COMMAND...
eventually() {
    local _
    for _ in {1..600}; do
        if "$@"; then return; fi
        sleep 0.1
    done
    false
}

# shakes_hands BITS: both ends are on the card, each named by -provider alone.
shakes_hands() {
    local both=(-provider pmns -tls1_3 -groups ffdhe2048)
    make_key "$1"
    stock req -x509 -key key.pem -subj /CN=test -out cert.pem
    export OPENSSL_MODULES=$PMNS_BUILD_DIR/provider
    PMNS_REPORT=server timeout 600 "$OPENSSL" s_server "${both[@]}" -accept 127.0.0.1:0 -naccept 1 \
        -www -key key.pem -cert cert.pem >server.log &
    eventually grep -q '^ACCEPT 127.0.0.1:' server.log
    PMNS_REPORT=client timeout 600 "$OPENSSL" s_client "${both[@]}" -quiet -CAfile cert.pem \
        -verify_return_error -connect "$(sed -n 's/^ACCEPT //p' server.log)" <<<'GET /' >output
    wait $!
    says '200 ok'
    [[ $(<client) == 'pmns: dh 2048 fpga 2' ]]
    [[ $(<server) == "pmns: dh 2048 fpga 2"$'\n'"pmns: rsa-private $1 fpga 1" ]]
}

test_rsa_2048_signs_on_the_card() {
    signs 2048
    [[ $(<output) == 'pmns: rsa-private 2048 fpga 1' ]]
}

test_a_tls_handshake_signs_and_derives_on_the_card() {
    shakes_hands 2048
}

test_separate_programs_share_the_card() {
    local seed signers=()
    configure
    for seed in 1 2 3 4 5; do
        make_key 1024 "$seed"
        PMNS_REPORT=$PWD/report "$OPENSSL" dgst -sha256 -sign "key$seed.pem" -out "signed$seed" "$0" &
        signers+=($!)
    done
    for seed in 1 2 3 4 5; do
        wait "${signers[seed - 1]}"
        stock dgst -sha256 -sign "key$seed.pem" "$0" | cmp - "signed$seed"
    done
    [[ $(grep -cx 'pmns: rsa-private 1024 fpga 1' report) == 5 ]]
}

test_a_small_card_takes_what_fits_it() {
    signs 1024 "${small_card[@]}"
    [[ $(<output) == 'pmns: rsa-private 1024 fpga 1' ]]
    signs 2048 "${small_card[@]}"
    grep -qxE 'pmns: rsa-private 2048 (spectral|libcrypto) 1' output
}

test_a_card_that_is_never_free_is_given_up() {
    signs 1024 "${small_card[@]}" --fault busy
    falls_back 'pmns: fpga /dev/xdma0: timed out: no core came free; using the CPU'
}

test_a_missing_card_costs_one_line() {
    PMNS_FPGA=$PWD/absent signs 1024
    falls_back "pmns: fpga $PWD/absent: cannot open $PWD/absent_user: No such file or directory"
}

test_files_that_are_no_card_get_no_key() {
    head -c 8192 /dev/zero >plain_user
    touch plain_h2c_0 plain_c2h_0
    PMNS_FPGA=$PWD/plain signs 1024
    falls_back 'wrong bitstream: its magic number is 0, not 0x504d4e53'
    [[ ! -s plain_h2c_0 ]]
}

test_the_card_is_off_by_default() {
    PMNS_FPGA='' signs 1024
    falls_back 'pmns: kernel = fpga, but fpga = off names no card; using the CPU'
    PMNS_FPGA='' PMNS_KERNEL='' signs 1024 --fault missing
    [[ $(wc -l <output) == 1 ]]
}

test_a_bad_prefix_fails_the_load() {
    local prefix
    for prefix in on xdma0 "/dev/$(printf '%0200d' 0)"; do
        PMNS_FPGA=$prefix exits_with 1 "$sim" "$OPENSSL" dgst -provider pmns -sha256 "$0"
        says 'the choices are off, a device prefix such as /dev/xdma0'
    done
}

test_status_shows_the_card() {
    unset PMNS_FPGA PMNS_KERNEL
    configure 'fpga = /dev/xdma0'
    exits_with 0 "$sim" "$PMNS" status
    says 'fpga = /dev/xdma0'
    says 'fpga /dev/xdma0: ready; degree 5, 26 rows, moduli of up to 2174 bits, 1 MHz, 2 of 2 cores free'
    says 'rsa-private 4096 fpga if it outruns the CPU, else '
    PMNS_KERNEL=FPGA exits_with 0 "$PMNS" status
    says 'kernel = fpga'
    says 'dh 2048 fpga, else '
    grep -qE '^ *dh 3072 (spectral|libcrypto)' output
    PMNS_KERNEL=toeplitz exits_with 0 "$PMNS" status
    says 'fpga /dev/xdma0: not used'
    exits_with 0 "$sim" --fault all-ones "$PMNS" status
    says 'fpga /dev/xdma0: not working: a register reads as all ones'
}

test_the_simulator_is_transparent_to_its_command() {
    local status=0
    [[ $(echo 'a  b' | "$sim" cat) == 'a  b' ]]
    [[ $(OPENSSL_MODULES=/elsewhere "$sim" printenv OPENSSL_MODULES) == /elsewhere ]]
    exits_with 7 "$sim" -- sh -c 'exit 7'
    exits_with 127 "$sim" ./absent
    "$sim" sh -c 'kill -TERM $$' || status=$?
    [[ $status == 143 ]]
}

test_the_simulator_refuses_bad_options() {
    exits_with 2 "$sim"
    exits_with 1 "$sim" --rows 65 true
    says '--rows takes a number from 3 to 64'
    exits_with 1 "$sim" --cores
    exits_with 1 "$sim" --degree 4 true
    exits_with 125 "$sim" --fault smoke true
    says 'there is no fault "smoke"'
    exits_with 0 "$sim" --faults
    says flip-result
}

# The daemon spends much of its life in the middle of an exec.
test_the_card_stays_for_a_daemon_and_then_tidies_up() {
    mkfifo go
    # shellcheck disable=SC2016 # for the inner shell
    "$sim" sh -c 'echo "$PMNS_SIM_FOLDER" >folder
        (read -r _ <go; exec $(yes env | head -n 500) dd if=/dev/xdma0_user of=magic bs=4 count=1) &'
    sleep 0.3
    echo >go
    eventually test ! -e "$(<folder)"
    [[ $(<magic) == SNMP ]]
}

as_nobody() {
    env -u LD_PRELOAD setpriv --reuid=65534 --regid=65534 --clear-groups "$@"
}

# Without root, every test here shows as much.  The checkout may also be closed to others.
if ((EUID == 0)) && command -v setpriv >/dev/null && as_nobody test -x "$sim" -a -x "$PMNS"; then
    test_an_unprivileged_user_gets_a_card() {
        make_key 1024
        chmod a+r key.pem
        chmod a+x . ..
        # The script may build a copy of its own there, which must go when the tests end.
        mkdir -m 1777 ../tmp
        export TMPDIR=${PWD%/*}/tmp
        as_nobody "$sim" "$OPENSSL" dgst -provider pmns -sha256 -sign key.pem key.pem >signature \
            2>output
        says 'pmns: rsa-private 1024 fpga 1'
        stock dgst -sha256 -sign key.pem key.pem | cmp - signature
    }
fi

if [[ -n $FULL ]]; then
    test_rsa_4096_signs_on_the_card() {
        signs 4096
        [[ $(<output) == 'pmns: rsa-private 4096 fpga 1' ]]
    }

    test_a_tls_handshake_with_rsa_4096() {
        shakes_hands 4096
    }

    test_a_tall_card_derives_at_4096_bits() {
        derives ffdhe4096 --rows 50 --cores 1
        says 'pmns: dh 4096 fpga 1'
    }

    test_a_card_of_degree_7_derives() {
        derives ffdhe2048 --degree 7 --rows 19 --cores 1
        says 'pmns: dh 2048 fpga 1'
    }

    test_cores_that_share_an_interrupt_line() {
        local seed
        for seed in {1..20}; do make_key 512 "$seed"; done
        printf '%s\n' {1..20} | "$sim" --rows 4 --cores 18 xargs -P 20 -I @ \
            "$OPENSSL" dgst -provider pmns -sha256 -sign key@.pem -out signed@ "$0" 2>output
        [[ $(grep -v '^Building ' output | uniq -c) =~ ^\ *20\ pmns:\ rsa-private\ 512\ fpga\ 1$ ]]
    }
fi

run_tests
