#!/usr/bin/env bash
# Runs a static program on an emulated Tiger Lake, and prints the TAP lines of its output.
# Usage: under_bochs.sh PROGRAM
set -euo pipefail

if ! command -v bochs >/dev/null; then
    echo '1..0 # SKIP bochs is not installed'
    exit
fi

program=$(realpath "$1") here=$(realpath "$(dirname "$0")") scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

# segments: each loadable one's offset in the file, address and size.
segments() {
    readelf -lW "$program" | awk '$1 == "LOAD" { print $2, $3, $5 }'
}

base=0x400000
while read -r offset address size; do
    dd if="$program" of=memory bs=64K iflag=skip_bytes,count_bytes oflag=seek_bytes conv=notrunc \
        skip=$((offset)) seek=$((address - base)) count=$((size)) status=none
done < <(segments)

truncate -s %512 memory
"${CC:-cc}" -c "$here/boot.S" -DBASE=$base -DSECTORS=$(($(stat -c %s memory) / 512)) \
    -DENTRY="$(readelf -h "$program" | awk '/Entry point/ { print $4 }')"
ld -Ttext 0x7c00 -e 0x7c00 boot.o -o boot
objcopy -O binary --only-section .text boot disk # an assembler may add notes
cat memory >>disk
truncate -s %$((16 * 63 * 512)) disk # whole cylinders

cat >bochsrc <<END
megs: 128
cpu: model=tigerlake, ips=1000000000, reset_on_triple_fault=0
ata0-master: type=disk, path=disk
boot: disk
port_e9_hack: enabled=1
display_library: term
speaker: enabled=0
sound: driver=dummy
log: log
END

# Debian's bochs starts in its debugger, and exits with an error even when told to stop.
echo continue >commands
TERM=dumb bochs -q -f bochsrc -rc commands </dev/null >console 2>&1 || true
grep -aoE '(not )?ok [0-9]+ - .*|1\.\.[0-9]+$' console || {
    tail -n 20 console log >&2
    exit 1
}
