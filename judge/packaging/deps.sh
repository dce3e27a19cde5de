#!/bin/sh
# Usage: deps.sh check|install SET...    where SET is a set in the table below.
# `check` names the packages that are missing. `install` installs them where apt-get exists.
set -eu

# Each row: set, Debian package, and how to tell that it is there.
needs() {
    cat <<'TABLE'
build gcc command cc
build libc6-dev header stdio.h
build pkg-config command pkg-config
build gettext command msgfmt
build libyaml-dev header yaml.h
build libseccomp-dev header seccomp.h
build libsodium-dev header sodium.h
build libjansson-dev header jansson.h
build libutf8proc-dev header utf8proc.h
build libexpat1-dev header expat.h
build libmd4c-dev header md4c.h
build libmd4c-html0-dev header md4c-html.h
build libarchive-dev header archive.h
build libpcre2-dev header pcre2.h
build libxlsxwriter-dev header xlsxwriter.h
build zlib1g-dev header zlib.h
build libjs-katex katex /usr/share/javascript/katex/katex.min.js
test g++ command g++
test libcmocka-dev header cmocka.h
test python3-pytest module pytest
test python3-pytest-xdist module xdist
test git command git
test tzdata file /usr/share/zoneinfo/America/New_York
ci clang-format command clang-format
ci clang-tidy command clang-tidy
ci cppcheck command cppcheck
ci shellcheck command shellcheck
ci flake8 command flake8
ci mypy command mypy
ci fp-compiler command fpc
ci default-jdk-headless command javac
ci chromium command chromium
ci parallel command parallel
ci strace command strace
ci zsh command zsh
ci dpkg-dev command dpkg-shlibdeps
fuzz clang command clang
fuzz libclang-rt-dev runtime clang
TABLE
}

present() {
    case $1 in
    command) command -v "$2" ;;
    file) test -f "$2" ;;
    header)
        # shellcheck disable=SC2086 # both may hold several words
        printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$2" | ${CC:-cc} ${CPPFLAGS:-} -E -
        ;;
    katex) [ -f "${KATEX:-$2}" ] ;;
    module) "$(command -v /usr/bin/python3 || echo python3)" -c "import $2" ;;
    runtime) ls "$("$2" -print-resource-dir)"/lib/*/libclang_rt.fuzzer* ;;
    esac >/dev/null 2>&1
}

action=$1
shift
missing=$(needs | while read -r set package kind name; do
    case " $* " in *" $set "*) present "$kind" "$name" || printf ' %s' "$package" ;; esac
done)
[ -n "$missing" ] || exit 0

if [ "$action" = check ]; then
    echo "Missing packages (Debian's names):$missing" >&2
    echo "Run 'make deps' to install them." >&2
    exit 1
fi
if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get. Install its equivalents of:$missing" >&2
    exit 1
fi

echo "Installing:$missing"
as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo
# One unreachable source must not stop packages that the others have.
$as_root apt-get update -qq || true
# shellcheck disable=SC2086 # one word for each package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
