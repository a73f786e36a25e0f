# Shared by the scripts: where the project is, what it needs, and how it is built. Source it; do not run it.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
preset=${SODALAB_PRESET:-default}
case $preset in
default | ci) build_folder=$root/build ;;
*) build_folder=$root/build/$preset ;;
esac

build_packages=(
    g++ cmake ninja-build libicu-dev
    qt6-base-dev qt6-charts-dev qt6-svg-dev libqt6opengl6-dev libgl-dev qt6-qpa-plugins
    libeigen3-dev libfmt-dev libtomlplusplus-dev libcli11-dev nlohmann-json3-dev libfast-float-dev
    libdnnl-dev libglpk-dev zlib1g-dev libpng-dev libgif-dev libimagequant-dev
    fonts-inter fonts-dejavu-core fonts-dejavu-extra
)
# The vector kernels and the generated code are for x86-64 alone, and Debian has no Xbyak for other processors.
[[ $(uname -m) != x86_64 ]] || build_packages+=(libsleef-dev libxbyak-dev)

fail() {
    echo "sodalab: $*" >&2
    exit 1
}

other_ways="docs/install.md says how conda-forge can supply them on any system."

# Installs those of the named Debian packages that are missing, with sudo only then.
install_packages() {
    [[ $preset != conda ]] || return 0
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        [[ -f $build_folder/build.ninja ]] ||
            echo "sodalab: this system has no apt. Install its equivalents of these Debian packages, if they are" \
                "missing: $*. $other_ways" >&2
        return 0
    fi
    local package present missing=() as_root=()
    # Newer releases fold some packages into others, which then provide their names.
    present=$(dpkg-query -W -f '${db:Status-Status} ${Package},${Provides}\n' | grep '^installed ' | tr ', ' '\n\n')
    for package in "$@"; do
        grep -qxF "$package" <<<"$present" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    local by_hand="as root, run: apt-get update && apt-get install --no-install-recommends ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "packages are missing; $by_hand"
        as_root=(sudo)
    fi
    echo "sodalab: installing ${missing[*]}" >&2
    # One broken source of packages is no reason to give up.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
        fail "the packages could not be installed; $by_hand"$'\n'"If this system lacks some, $other_ways"
}

# Builds the named targets, or all. Standard output stays the program's own, and an up-to-date build says nothing.
build() {
    local log
    [[ $preset != conda || -n ${CONDA_PREFIX:-} ]] || fail "activate the conda environment first; see docs/install.md"
    install_packages "${build_packages[@]}"
    if [[ -n ${SODALAB_PRESET:-} || ! -f $build_folder/build.ninja ]]; then
        log=$(cd "$root" && cmake --preset "$preset" 2>&1) || { echo "$log" >&2; return 1; }
    fi
    cmake --build "$build_folder" ${1:+--target "$@"} |
        { grep --line-buffered -vE 'Re-checking globbed|no work to do' || true; } >&2
}
