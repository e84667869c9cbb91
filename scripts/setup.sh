# shellcheck shell=bash
# Sourced by the other scripts: finds the repository and installs what is missing, on Debian.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
llvm=$(<"$root/llvm-version.txt")
# Outside the checkout, so that every clone shares what is slow to fetch or build.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/dxil-opt

die() {
    echo "${0##*/}: $*" >&2
    exit 2
}

# install_packages PACKAGE...
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "${0##*/}: no apt-get here, so assuming that these are installed: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "${0##*/}: installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive
        apt-get -qq -y -o DPkg::Lock::Timeout=600)
    # One unreachable source fails the update but need not fail the installation.
    "${apt[@]}" update </dev/null >&2 || true
    "${apt[@]}" install --no-install-recommends "${missing[@]}" </dev/null >/dev/null ||
        die "cannot install ${missing[*]}"
}

rust_is_recent() {
    local needed found
    needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
    found=$(cargo --version 2>/dev/null | cut -d' ' -f2) &&
        printf '%s\n' "$needed" "$found" | sort --version-sort --check=quiet
}

install_build_tools() {
    install_packages g++ ca-certificates "llvm-$llvm-dev" "libpolly-$llvm-dev" zlib1g-dev libzstd-dev
    PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    rust_is_recent && return
    command -v cargo >/dev/null || install_packages cargo-web rustc-web rustfmt-web rust-web-clippy
    rust_is_recent || die "this Rust is older than rust-version in Cargo.toml; try 'rustup update'"
}

# with_lock COMMAND...: for what fills the cache, since tests call scripts many at a time.
with_lock() {
    mkdir -p "$cache/bin"
    (
        flock 9
        "$@" </dev/null 9>&-
    ) 9>"$cache/lock"
}

# Debian 12's own lavapipe has no mesh shaders. conda-forge's has, and py-rattler can install it.
install_lavapipe() {
    install_packages libvulkan1 ca-certificates
    [[ -f $VK_DRIVER_FILES ]] && return
    python3 -m pip --version &>/dev/null || install_packages python3-pip
    echo "${0##*/}: installing lavapipe" >&2
    rm -rf "$cache/lavapipe" "$cache/rattler"
    python3 -m pip install --quiet --disable-pip-version-check --root-user-action=ignore \
        --only-binary=:all: --target "$cache/rattler" py-rattler==0.28.0 >&2 || die "cannot install py-rattler"
    PYTHONPATH=$cache/rattler python3 - "$cache" >&2 <<'END' || { rm -rf "$cache/lavapipe"; die "cannot install lavapipe"; }
import asyncio, os, sys
from rattler import VirtualPackage, install, solve

async def main(cache: str) -> None:
    packages = await solve(["conda-forge"], ["mesa-lavapipe=26.2"], virtual_packages=VirtualPackage.detect())
    await install(packages, f"{cache}/lavapipe", cache_dir=f"{cache}/rattler/packages", show_progress=False)

asyncio.run(main(sys.argv[1]))
# rattler's threads can crash Python's orderly shutdown.
os._exit(0)
END
    rm -rf "$cache/rattler"
}

# Makes lavapipe the Vulkan driver of what is run next.
use_lavapipe() {
    [[ -z ${DXIL_QUICK-} ]] || die "lavapipe is not in the quick tier"
    VK_DRIVER_FILES=$cache/lavapipe/share/vulkan/icd.d/lvp_icd.$(uname -m).json
    export VK_DRIVER_FILES MESA_SHADER_CACHE_DISABLE=true
    [[ -f $VK_DRIVER_FILES ]] || with_lock install_lavapipe
}

# node_modules PACKAGE@VERSION...: installs them from npm, and prints the folder that has them.
node_modules() {
    local prefix
    prefix=$cache/node/$(sha256sum <<<"$*" | cut -c-16)
    mkdir -p "$prefix"
    (
        flock 9
        [[ -e $prefix/installed ]] && exit
        command -v npm >/dev/null || install_packages nodejs npm
        npm install --prefix "$prefix" --ignore-scripts --no-audit --no-fund "$@" </dev/null >&2 ||
            die "cannot install $*"
        touch "$prefix/installed"
    ) 9>"$prefix/lock" && echo "$prefix/node_modules"
}

# cargo_here SUBCOMMAND ARGS...: Cargo on this package, from any folder, building into target/.
cargo_here() {
    (cd "$root" && CARGO_TARGET_DIR=$root/target cargo --locked "$@")
}

# build_shared_library FOLDER CARGO_ARGS...: builds target/FOLDER/libdxil_opt.so, prints its path.
# With PROFILE=dev it is unoptimised, and goes under target/debug.
build_shared_library() {
    local profile=release built=$root/target/release library=$root/target/$1/libdxil_opt.so
    if [[ ${PROFILE-} == dev ]]; then
        profile=dev built=$root/target/debug library=$root/target/debug/$1/libdxil_opt.so
    fi
    # Cargo gives every variant the same file name, so copy this one out of the way.
    cargo_here rustc --lib --crate-type cdylib --profile "$profile" "${@:2}"
    install -D "$built/libdxil_opt.so" "$library"
    echo "$library"
}
