#!/bin/sh
# Usage: fresh-root.sh TARGET...
# Runs `make TARGET` on the last commit in a new Debian root that has only make added to the
# essential packages, which proves that `make deps` names all the rest. Needs root and debootstrap.
# SUITE and MIRROR are passed to debootstrap.
set -eu

if [ "$(id -u)" -ne 0 ] || ! command -v debootstrap >/dev/null; then
    echo "This test needs root, and the package debootstrap." >&2
    exit 1
fi

# The work is done in namespaces of its own, so no mount or process is left when the root goes.
if [ -z "${FRESH_ROOT:-}" ]; then
    FRESH_ROOT=$(mktemp -d "${TMPDIR:-/var/tmp}/judge-root.XXXXXX")
    export FRESH_ROOT
    trap 'rm -rf --one-file-system "$FRESH_ROOT"' EXIT
    trap 'exit 1' INT TERM HUP
    unshare --mount --pid --fork --kill-child --mount-proc "$0" "$@"
    exit
fi

root=$FRESH_ROOT
chmod 755 "$root"
echo "Making a minimal root in $root"
debootstrap --variant=minbase --include=make "${SUITE:-bookworm}" "$root" ${MIRROR:+"$MIRROR"} |
    tail -n 1
cp /etc/hosts "$root/etc/hosts"
mkdir "$root/judge"
git archive HEAD | tar -xf - -C "$root/judge"
mount -t proc proc "$root/proc"
mount -t tmpfs tmpfs "$root/dev/shm"
mount -t devpts -o newinstance,ptmxmode=666 devpts "$root/dev/pts"
ln -sf pts/ptmx "$root/dev/ptmx"

for target; do
    echo "make $target"
    chroot "$root" env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root LANG=C.UTF-8 \
        ${http_proxy:+"http_proxy=$http_proxy"} make --no-print-directory -C /judge "$target"
done
