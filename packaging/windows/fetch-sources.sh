#!/usr/bin/env bash
# Unpacks Debian's sources of the libraries into the given folder, from the mirrors that this system uses. It changes
# none of apt's own settings, and needs no root.
set -euo pipefail
mkdir -p "$1/apt/lists/partial" "$1/headers"
cd "$1"
[[ -f complete ]] && exit

# shellcheck disable=SC2016 # apt fills these in
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u >apt/sources.list
own_lists=(-o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" -o APT::Sandbox::User=root)
apt-get "${own_lists[@]}" update -qq

# The newest version that the mirror has the files of. Any further arguments go to apt.
download() {
    local version
    for version in $(apt-cache "${own_lists[@]}" showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort -urV); do
        rm -f apt/"$1"_*
        (cd apt && apt-get "${own_lists[@]}" source -qq --download-only --only-source "${@:2}" "$1=$version" >/dev/null) &&
            return
        echo "Warning: the mirror lacks $1 $version, which may have fixes. Trying an older one."
    done
    return 1
}

for name in box2d bzip2 fmtlib giflib highway imgui libpng1.6 libsdl2 libstb libzstd xxhash; do
    rm -rf "$name"
    download "$name"
    # apt has checked it against the signed index.
    dpkg-source --no-check --no-copy -q -x apt/"$name"_*.dsc "$name"
done

# Only its base64 is used, which Debian does not patch.
download libsodium --tar-only
mkdir -p libsodium
tar -xf apt/libsodium_*.orig.tar.gz -C libsodium --strip-components=1

# These are headers alone, and the same for any system.
for name in CLI nlohmann toml++ utf8cpp; do ln -sfn "/usr/include/$name" "headers/$name"; done
touch complete
