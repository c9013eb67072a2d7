#!/bin/sh
# Builds the arcade if it needs building, and runs it with these arguments. Works from any folder.
set -eu

opens_full_screen() {
    [ -t 0 ] && [ -t 1 ] && [ "${TERM:-}" != dumb ] || return 1
    for argument do
        case $argument in
            --plain | --json | --no-art | -h | --help | -V | --version) return 1 ;;
            cards | deck | scores | trophies | story | solve | match | test | serve) return 1 ;;
            completions | man | help) return 1 ;;
        esac
    done
}

check_window() {
    size=$(stty size 2>/dev/null) || return 0
    rows=${size% *} columns=${size#* }
    # A terminal that doesn't know its size says 0 by 0.
    if [ "$size" != "0 0" ] && { [ "$columns" -lt 80 ] || [ "$rows" -lt 24 ]; }; then
        echo "Jack's Arcade needs a window of 80x24, and this one is ${columns}x${rows}." >&2
        echo "Make it larger, or add --plain to play in lines of text." >&2
        exit 1
    fi
}

if opens_full_screen "$@"; then
    check_window
fi

if ! command -v cargo >/dev/null 2>&1; then
    echo "Jack's Arcade is built with Rust's cargo, which isn't on your PATH." >&2
    echo "Install Rust from https://rustup.rs, open a new terminal and run this again." >&2
    exit 1
fi

project=$(dirname -- "$(readlink -f -- "$0")")
target=${CARGO_TARGET_DIR:-$project/target}

# Cargo must neither read a piped script nor write into piped output.
cargo build --release --locked --manifest-path "$project/Cargo.toml" --target-dir "$target" \
    </dev/null >&2 || exit 1
exec "$target/release/arcade" "$@"
