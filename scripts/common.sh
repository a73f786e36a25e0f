# Shared by the scripts: where the project is, what it needs, and how it is built. Source it; do not run it.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
    g++ cmake ninja-build
    qt6-base-dev qt6-charts-dev qt6-svg-dev libqt6opengl6-dev libgl-dev qt6-qpa-plugins
    libeigen3-dev libfmt-dev libtomlplusplus-dev libcli11-dev nlohmann-json3-dev librandom123-dev libsleef-dev
    libxbyak-dev libdnnl-dev zlib1g-dev libgif-dev libimagequant-dev fonts-inter fonts-dejavu-core fonts-dejavu-extra
)

# Installs those of the named Debian packages that are missing, with sudo only then.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        [[ -f $root/build/build.ninja ]] ||
            echo "sodalab: this system has no apt. If the build fails, install its equivalents of: $*" >&2
        return
    fi
    local package present missing=() as_root=()
    # Newer releases fold some packages into others, which then provide their names.
    present=$(dpkg-query -W -f '${db:Status-Status} ${Package},${Provides}\n' | grep '^installed ' | tr ', ' '\n\n')
    for package in "$@"; do
        grep -qxF "$package" <<<"$present" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        command -v sudo >/dev/null || { echo "sodalab: as root, run: apt-get install ${missing[*]}" >&2; return 1; }
        as_root=(sudo)
    fi
    echo "sodalab: installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Builds the named targets, or all. Standard output stays the program's own, and an up-to-date build says nothing.
build() {
    local preset=${SODALAB_PRESET:-default} log
    install_packages "${build_packages[@]}"
    [[ $preset == sanitize ]] && build_folder=$root/build/sanitize || build_folder=$root/build
    if [[ -n ${SODALAB_PRESET:-} || ! -f $build_folder/build.ninja ]]; then
        log=$(cd "$root" && cmake --preset "$preset" 2>&1) || { echo "$log" >&2; return 1; }
    fi
    cmake --build "$build_folder" ${1:+--target "$@"} |
        { grep --line-buffered -vE 'Re-checking globbed|no work to do' || true; } >&2
}
