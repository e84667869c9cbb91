# shellcheck shell=bash disable=SC2154
# Sourced after setup.sh by the scripts that make a release's archive.

version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml")

# stage_archive FOLDER TARGET PACKAGE...: starts FOLDER afresh with all but the programs and the
# library. The Debian packages are those whose code is linked in.
stage_archive() {
    install_packages jq
    rm -rf "$1"
    mkdir -p "$1"/{bin,lib,cmake,licenses}
    cp -r "$root"/{include,docs} "$1"
    cp "$root/examples/cmake/DxilOpt.cmake" "$1/cmake"
    cp "$root/LICENSE" "$1/LICENSE.txt"
    sed "s/@VERSION@/$version/" "$root/scripts/archive-readme.txt" >"$1/README.txt"
    copy_crate_licenses "$1/licenses" "$2"
    copy_rust_license "$1/licenses"
    local package
    for package in "${@:3}"; do
        cp "/usr/share/doc/$package/copyright" "$1/licenses/$package.txt"
    done
    # Debian's files refer to these.
    cp /usr/share/common-licenses/{Apache-2.0,GPL-3} "$1/licenses"
}

copy_crate_licenses() {
    local crates name license authors folder file
    crates=$(cargo_here tree --target "$2" --edges normal,no-proc-macro --prefix none --format '{p}' |
        cut -d' ' -f1,2)
    cargo_here metadata --format-version 1 --filter-platform "$2" |
        jq -r --arg crates "$crates" '.packages[]
            | select(.source and ("\(.name) v\(.version)" | IN($crates | split("\n")[])))
            | ["\(.name)-\(.version)", .license, (.manifest_path | rtrimstr("/Cargo.toml")),
               (.authors | join(", "))] | @tsv' |
        while IFS=$'\t' read -r name license folder authors; do
            echo "$name: $license${authors:+; by $authors}" >>"$1/crates.txt"
            while IFS= read -r file; do
                install -D -m 644 "$folder/$file" "$1/crates/$name/$file"
            done < <(find "$folder" -maxdepth 3 -type f -regextype egrep \
                -iregex '.*/(licen[cs]e|copying|copyright|notice|unlicense)[^/]*' ! -name '*.rs' -printf '%P\n')
        done
}

copy_rust_license() {
    local official
    official=$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html
    if [[ -f $official ]]; then
        cp "$official" "$1/rust.html"
    else
        cp /usr/share/doc/rustc-web/copyright "$1/rust.txt"
    fi
}
