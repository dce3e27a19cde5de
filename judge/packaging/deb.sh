#!/bin/sh
# Usage: deb.sh BINARY VERSION OUT_FOLDER MAINTAINER
set -eu
umask 022

binary=$1
version=$2
if ! command -v dpkg-shlibdeps >/dev/null; then
    echo "make deb needs the package dpkg-dev." >&2
    exit 1
fi
architecture=$(dpkg --print-architecture)
package=$3/judge_${version}_$architecture.deb
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' INT TERM HUP
root=$work/debian/judge

judge/packaging/tree.sh install "$root/usr" share/zsh/vendor-completions "$binary" >/dev/null
rm "$root/usr/share/judge/installed"
strip --remove-section=.comment "$root/usr/bin/judge"
gzip -9n "$root/usr/share/man/man1/judge.1"

# dpkg-shlibdeps works only inside a source package, which an empty control file makes this.
mkdir "$root/DEBIAN"
: >"$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O debian/judge/usr/bin/judge)

cat >"$root/DEBIAN/control" <<CONTROL
Package: judge
Version: $version
Architecture: $architecture
Maintainer: $4
Installed-Size: $(du -sk --apparent-size "$root/usr" | cut -f1)
Depends: ${libraries#shlibs:Depends=}, gcc, libc6-dev
Recommends: g++
Suggests: python3, fp-compiler, default-jdk-headless, git
Section: education
Priority: optional
Description: offline batch grader for programming exercises
 Compiles and runs students' programs, confined, on a problem's tests, and gives
 the verdicts of an online judge. It explains failures, and turns a class's
 hand-ins into a gradebook.
CONTROL
(cd "$root" && find usr -type f -exec md5sum {} + | LC_ALL=C sort -k2 >DEBIAN/md5sums)

mkdir -p "$3"
dpkg-deb --root-owner-group -Zxz --build "$root" "$package.part" >/dev/null
mv "$package.part" "$package"
echo "$package"
