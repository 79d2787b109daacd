# shellcheck shell=bash
# What the scripts share: installing packages, building, and running the command's tests.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_packages=(gcc libc6-dev meson ninja-build pkg-config libgsl-dev libcjson-dev libcsv-dev
    zlib1g-dev gettext)
# shellcheck disable=SC2034 # For the scripts that source this.
manual_packages=(python3-markdown-it python3-mdit-py-plugins)

# shellcheck disable=SC2034 # For the scripts that source this.
sanitizers=("-Db_sanitize=address,undefined" -Doptimization=1 -Dc_args=-g1)
export UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1:exitcode=99 ASAN_OPTIONS=exitcode=99

# Installs those of the named Debian packages that are missing. Elsewhere, names them and fails.
install_packages() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "Install your system's equivalents of these Debian packages: $*" >&2
        return 1
    fi
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    {
        "${as_root[@]}" apt-get update -qq || true # One stale source need not stop the install.
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}"
    } </dev/null >&2 || {
        echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    }
}

# Some builds of node bring their own npm.
install_npm_packages() (
    cd "$root" || return
    command -v npm >/dev/null || install_packages nodejs npm || return
    npm ls >/dev/null 2>&1 ||
        npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel error >&2
)

can_build() {
    command -v cc && command -v meson && command -v ninja &&
        pkg-config --exists gsl libcjson zlib && cc -E -include csv.h - </dev/null
} >/dev/null 2>&1

# build DIRECTORY TARGET [SETUP OPTIONS...]: quiet unless it fails.
build() {
    local directory=$1 target=$2
    shift 2
    mkdir -p "$directory"
    (
        # Several runs at once, as under GNU parallel, take turns.
        if command -v flock >/dev/null; then flock 9; fi
        if [[ ! -f $directory/build.ninja ]]; then
            echo "Building in $directory" >&2
            meson setup "$directory" "$root" "$@" >"$directory/build.log" 2>&1 || exit
        fi
        ninja -C "$directory" "$target" >"$directory/build.log" 2>&1
    ) </dev/null 9>"$directory/build.lock" || {
        cat "$directory/build.log" >&2
        return 1
    }
}

# build_for_tests [PACKAGES...]: installs these too, and builds everything in build/test.
build_for_tests() {
    install_packages "${build_packages[@]}" "$@" && build "$root/build/test" all -Dwerror=true
}

# command_tests DIRECTORY PYTEST_ARGUMENTS...: runs files of tests/command against that build.
command_tests() (
    cd "$root/tests/command" &&
        TNTSOLVE=$1/src/tntsolve TNTSOLVE_BUILD=$1 \
            /usr/bin/python3 -B -m pytest -q -rs -p no:cacheprovider "${@:2}"
)

# lint_c NODES: the analyser's budget for a function. scripts/checks/windows lints Windows' files.
# One file a run, because the analyser loses track of va_start in any after the first.
lint_c() {
    find src tests bench examples -name '*.c' ! -path '*/system/windows*' ! -path 'tests/windows/*' -print0 |
        xargs -0 -n 1 -P "$(nproc)" clang-tidy --quiet -p build/test \
            --extra-arg={-Xclang,-analyzer-config,-Xclang,"max-nodes=$1"} 2>&1 |
        grep -v ' generated\.$'
    return "${PIPESTATUS[1]}"
}
