#!/usr/bin/env bash
# Unpacks Debian's sources of the libraries into the given folder, from the mirrors that this system uses. It changes
# none of apt's own settings, and needs no root.
set -euo pipefail
mkdir -p "$1/apt/lists/partial" "$1/headers"
cd "$1"
names=(box2d bzip2 curl fmtlib giflib highway imgui libjpeg-turbo libpng1.6 libsdl2 libstb libwebp libzstd lua5.4 xxhash zlib)
[[ -f complete && $(<complete) == "${names[*]}" ]] && exit

# shellcheck disable=SC2016 # apt fills these in
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u >apt/sources.list
own_lists=(-o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" -o APT::Sandbox::User=root)
apt-get "${own_lists[@]}" update -qq

# The newest version that the mirror has the files of. One version may be in two suites, such as a release and its
# security updates, and then apt would try only the first. Any further arguments go to apt.
download() {
    local version address suite
    while read -r version address suite; do
        rm -f apt/"$1"_*
        echo "deb-src $address $suite main" >apt/one.list
        (cd apt && apt-get "${own_lists[@]}" -o "Dir::Etc::SourceList=$PWD/one.list" source -qq --download-only \
            --only-source "${@:2}" "$1=$version" >/dev/null </dev/null) && return
        echo "Warning: the mirror lacks $1 $version in $suite, which may have fixes. Trying the next newest."
    done < <(apt-cache "${own_lists[@]}" madison "$1" |
        awk -v name="$1" '$1 == name && $NF == "Sources" { sub("/main$", "", $6); print $3, $5, $6 }' | sort -urV)
    return 1
}

for name in "${names[@]}"; do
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
echo "${names[*]}" >complete
