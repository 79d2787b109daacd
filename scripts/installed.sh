# shellcheck shell=bash
# What the checks of installing share. Sourcing it moves to an empty folder outside the checkout.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset LANGUAGE LC_ALL LC_MESSAGES
export LANG=C.UTF-8

# expect TEXT COMMAND...: the command succeeds, and prints the text.
expect() {
    local printed
    printed=$("${@:2}" 2>&1) && [[ $printed == *"$1"* ]] && return
    printf '%s\nExpected "%s" from: %s\n' "$printed" "$1" "${*:2}" >&2
    return 1
}

quietly() {
    expect "" "$@"
}

check_command() {
    local solve=("$1" solve --from "0.5,64,0.5" --target "300,64,120")
    expect "Hit with 11 charges at T = 67 (proven best)" "${solve[@]}"
    expect "装薬 11 個、T = 67 で命中します" env LANG=ja_JP.UTF-8 "${solve[@]}"
    expect "推进TNT 11 个、T = 67 时命中" env LANG=zh_CN.UTF-8 "${solve[@]}"
    expect "Hit with" "$1" solve pearl-cannon
    "$1" config aim -o 大砲.json
    expect "Hit with 19 charges at T = 33" "$1" solve 大砲.json
}

check_consumer() {
    expect "300, 64, 120: 11 charges" "$@"
}

check_pkg_config() {
    local prefix=$1 libraries shared static compiler build
    libraries=$(dirname "$(find "$prefix" -name libtntsolve.a)")
    local ask=(env "PKG_CONFIG_PATH=$libraries/pkgconfig" pkg-config --cflags --libs tntsolve)
    ask+=("--define-variable=prefix=$prefix")
    read -ra shared < <("${ask[@]}")
    read -ra static < <("${ask[@]}" --static | sed 's/-ltntsolve/-l:libtntsolve.a/')
    for compiler in cc:examples/aim.c c++:tests/consumer/aim.cpp; do
        build=("${compiler%:*}" -Wall -Wextra -Wpedantic -Werror "$root/${compiler#*:}")
        "${build[@]}" "${shared[@]}" -o shared
        expect libtntsolve.so.0 readelf --dynamic shared
        check_consumer env "LD_LIBRARY_PATH=$libraries" ./shared
        "${build[@]}" "${static[@]}" -o static
        check_consumer ./static
    done
}

# check_prefix PREFIX: all that an install holds.
check_prefix() {
    local data=$1/share/tntsolve
    check_command "$1/bin/tntsolve"
    expect "3 hit" "$1/bin/tntsolve" batch "$data/configs/tnt-cannon.json" "$data/examples/targets.csv"
    cmp "$root/docs/spec.schema.json" "$data/spec.schema.json"
    expect "--max-charges" man --manpath="$1/share/man" tntsolve
    ls "$1"/share/{bash-completion/completions/tntsolve,zsh/*/_tntsolve} \
        "$1/share/fish/vendor_completions.d/tntsolve.fish" >/dev/null
    check_pkg_config "$1"
}

# Leaves the last commit's tarball unpacked as the folder named.
unpack_source() {
    mkdir -p "$1"
    tar -xf "$("$root/scripts/package" source)" --strip-components=1 -C "$1"
}
