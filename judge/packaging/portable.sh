#!/bin/sh
# Usage: portable.sh BINARY VERSION OUT_FOLDER
# The installed tree, with the judge moved to lib/ beside every library that it loads. That takes
# in glibc and its loader, since the lab's may be older than ours, and so also iconv's modules,
# which work only with the glibc that they were built with.
set -eu
umask 022

binary=$1
name=judge-$2-linux-$(uname -m)
tarball=$3/$name.tar.gz
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' INT TERM HUP
top=$work/$name

judge/packaging/tree.sh install "$top" share/zsh/site-functions "$binary" >/dev/null
rm "$top/share/judge/installed"
mkdir "$top/lib" "$top/share/doc/licences"
mv "$top/bin/judge" "$top/lib/judge"
strip "$top/lib/judge"
install -m 755 judge/packaging/portable-start.sh "$top/bin/judge"

# Where dpkg knows which package a library came from, its licence goes with it.
copy_licence() {
    package=$(dpkg-query -S "*/$(basename "$(readlink -f "$1")")" 2>/dev/null | sed 's/[:,].*//;q')
    [ ! -f "/usr/share/doc/$package/copyright" ] ||
        cp "/usr/share/doc/$package/copyright" "$top/share/doc/licences/$package"
}

# A line of ldd is `NAME => PATH (ADDRESS)`, or for the loader `PATH (ADDRESS)`.
ldd "$binary" >"$work/libraries"
while read -r soname arrow path _; do
    case $soname in
    /*) cp -L "$soname" "$top/lib/ld.so" ;;
    libc.so*) gconv=$(dirname "$(readlink -f "$path")")/gconv ;;
    esac
    if [ "$arrow" = "=>" ]; then
        cp -L "$path" "$top/lib/"
        copy_licence "$path"
    fi
done <"$work/libraries"
cp -RL "${gconv:?the judge is not linked with glibc}" "$top/lib/gconv"

mkdir -p "$3"
tar -czf "$tarball.part" --sort=name --owner=0 --group=0 --numeric-owner -C "$work" "$name"
mv "$tarball.part" "$tarball"
echo "$tarball"
