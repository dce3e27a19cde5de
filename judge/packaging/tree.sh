#!/bin/sh
# Usage: tree.sh install PREFIX ZSH_FOLDER BINARY | uninstall PREFIX ZSH_FOLDER
# The installed tree, which every package is made from. Run it from the top of the checkout.
set -eu
umask 022

action=$1
prefix=$2
manual=$prefix/share/man/man1/judge.1
bash_completion=$prefix/share/bash-completion/completions/judge
zsh_completion=$prefix/$3/_judge
data=$prefix/share/judge
docs=$prefix/share/doc/judge

# Only the files that we put there: whatever else a user keeps in share/judge stays.
remove() {
    rm -f "$prefix/bin/judge" "$manual" "$bash_completion" "$zsh_completion"
    if [ -f "$data/installed" ]; then
        while IFS= read -r file; do
            rm -f "$prefix/share/$file"
        done <"$data/installed"
        rm "$data/installed"
    fi
    for folder in "$data" "$docs"; do
        [ ! -d "$folder" ] || find "$folder" -depth -type d -empty -delete
    done
}

# copy FOLDER SOURCE...: into share/FOLDER, readable by all, and listed for `remove`.
copy() {
    folder=$1
    shift
    mkdir -p "$prefix/share/$folder"
    find "$@" -type f ! -name '.*' >"$list"
    sed "s|^|$folder/|" "$list" >>"$data/installed"
    tar -cf - --mode=u=rw,go=r -T "$list" | tar -xf - --no-same-owner -C "$prefix/share/$folder"
}

# print_to FILE ARGUMENT...: what the judge prints for `help ARGUMENT...`.
print_to() {
    file=$1
    shift
    mkdir -p "$(dirname "$file")"
    "$binary" help --lang en "$@" >"$file"
}

if [ "$action" = uninstall ]; then
    remove
    echo "Removed judge from $prefix"
    exit
fi

binary=$4
if ! mkdir -p "$prefix/bin" 2>/dev/null || [ ! -w "$prefix/bin" ]; then
    echo "Cannot write to $prefix. Use sudo, or: make install PREFIX=\"\$HOME/.local\"" >&2
    exit 1
fi
list=$(mktemp)
trap 'rm -f "$list"' EXIT
remove
install -m 755 "$binary" "$prefix/bin/judge"
copy judge problems solutions testdata
copy doc/judge README.md docs
# KaTeX is carried inside the program.
if [ -f /usr/share/doc/libjs-katex/copyright ]; then
    install -m 644 /usr/share/doc/libjs-katex/copyright "$docs/KaTeX.copyright"
    echo doc/judge/KaTeX.copyright >>"$data/installed"
fi
print_to "$manual" --format man
print_to "$bash_completion" --format bash
print_to "$zsh_completion" --format zsh
echo "Installed $prefix/bin/judge"
