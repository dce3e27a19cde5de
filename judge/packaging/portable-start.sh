#!/bin/sh
# Starts the judge on the libraries that came with it. A link to this file works too.
# The judge finds its problems from the running executable, which is lib/ld.so.
self=$(readlink -f "$0")
lib=${self%/bin/*}/lib
case $lib in
*[:\;]*)
    echo "judge: the loader cannot use a path with a colon or a semicolon: move $lib/.." >&2
    exit 2
    ;;
esac
GCONV_PATH=$lib/gconv exec "$lib/ld.so" --library-path "$lib" "$lib/judge" "$@"
