#!/usr/bin/env bash
# Installing and removing pmns, each test in its own copy of the Debian root ROOT. PACKAGE is the
# .deb, and CLONE a clone with a build. scripts/test-install makes all three.
# shellcheck source=tests/provider/tap.sh
source "$(dirname "$0")/../provider/tap.sh"

# inside COMMAND...: with no environment.
inside() {
    env -i "$(command -v chroot)" root "$@"
}

# as_admin SHELL_COMMAND
as_admin() {
    inside /usr/bin/env PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin sh -ec "$1"
}

new_root() {
    trap 'rm -rf root' EXIT
    cp -a "${ROOT:?}" root
}

install_package() {
    new_root
    cp "$PACKAGE" root/pmns.deb
    as_admin 'dpkg --install /pmns.deb'
}

add_to_configuration() {
    printf '%s\n' "$@" >>root/etc/ssl/openssl.cnf
}

speed_runs_on_the_kernel() {
    local speed=(/usr/bin/openssl speed -provider pmns -seconds 2 rsa4096)
    exits_with 0 inside "${speed[@]}"
    grep -q '^rsa *4096 bits' output

    # A section that activates nothing: it only asks for the report, once the flag loads pmns.
    add_to_configuration '[openssl_init]' 'providers = list' '[list]' 'pmns = ours' '[ours]' \
        'report = stderr'
    grep -q avx2 /proc/cpuinfo || add_to_configuration 'kernel = spectral' 'setup = eager'
    exits_with 0 inside "${speed[@]}"
    grep -qE '^pmns: rsa-private 4096 spectral [0-9]+$' output
}

# sshd runs through a pipe, and s_server on loopback.
system_works() {
    local _ server
    rm -f root/id root/id.pub server.log
    as_admin 'apt-get check
        mkdir -p /run/sshd
        ssh-keygen -q -t rsa -b 2048 -N "" -f /id
        ssh -i /id -o BatchMode=yes -o StrictHostKeyChecking=no -o HostKeyAlgorithms=rsa-sha2-256 \
            -o ProxyCommand="/usr/sbin/sshd -i -o UsePAM=no -o AuthorizedKeysFile=/id.pub" box true
        openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout /key -out /cert'
    as_admin 'timeout 60 openssl s_server -accept 127.0.0.1:0 -naccept 1 -www -key /key -cert /cert' \
        >server.log &
    for _ in {1..600}; do
        server=$(sed -n 's/^ACCEPT //p' server.log) && [[ -n $server ]] && break
        sleep 0.1
    done
    [[ $server == 127.0.0.1:* ]]
    inside /usr/bin/curl --silent --show-error --fail --cacert /cert "https://$server/" >/dev/null
    wait $!
}

test_speed_runs_on_the_kernel_from_the_package() {
    install_package
    speed_runs_on_the_kernel
}

test_speed_runs_on_the_kernel_from_a_clone() {
    new_root
    meson install -C "$CLONE/build" --no-rebuild --destdir "$PWD/root"
    [[ -f root/usr/local/share/man/man1/pmns.1 && -f root/usr/local/share/man/man7/pmns.7 ]]
    speed_runs_on_the_kernel
    as_admin 'pmns config >>/etc/ssl/openssl.cnf; pmns status'
    ninja -C "$CLONE/build" uninstall
    [[ -z $(find root -name 'pmns*') ]]
    system_works
}

test_the_package_alone_changes_nothing_and_leaves_nothing() {
    install_package
    [[ $(inside /usr/bin/pmns --version) == "pmns $(dpkg-deb --field "$PACKAGE" Version)" ]]
    exits_with 1 inside /usr/bin/pmns status
    says 'does not name it'
    as_admin 'dpkg --purge pmns; rm /pmns.deb'
    diff -r --no-dereference "$ROOT/etc" root/etc
    [[ -z $(find root -name '*pmns*') ]]
}

test_the_system_works_with_pmns_through_an_upgrade_and_after_its_removal() {
    install_package
    as_admin 'pmns config >>/etc/ssl/openssl.cnf; dpkg --install /pmns.deb; pmns status'
    add_to_configuration 'report = /report'
    system_works
    grep -q '^pmns: rsa-private 2048' root/report

    as_admin 'apt-get --yes remove pmns; rm /report'
    grep -q '^pmns = ' root/etc/ssl/openssl.cnf
    system_works
    [[ ! -e root/report ]]
}

test_the_package_stays_while_the_system_leans_on_it() {
    install_package
    add_to_configuration '[openssl_init]' 'providers = list' '[list]' 'pmns = on' '[on]' \
        'activate = 1'
    exits_with 1 as_admin 'dpkg --remove pmns'
    says 'would stop working without the module'
    system_works
    as_admin 'pmns config >>/etc/ssl/openssl.cnf; dpkg --remove pmns'
    system_works
}

test_the_manual_has_every_command_and_setting() {
    local word
    install_package
    for word in $(inside /usr/bin/pmns --help | awk '/^  [a-z]/ { print $1 }'); do
        zgrep -qx ".B $word" root/usr/share/man/man1/pmns.1.gz
    done
    for word in $(inside /usr/bin/pmns config | sed -n '/^# The settings/,$s/^# \(.*\) = .*/\1/p'); do
        zgrep -q "^.BR $word " root/usr/share/man/man7/pmns.7.gz
    done
    [[ $word != check ]]
}

run_tests
