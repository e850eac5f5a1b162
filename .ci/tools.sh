# Sourced by the scripts beside it. Each function installs something, unless it is already there.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/minegl-checks

need_packages() {
    if [ "$(dpkg-query -W -f='${db:Status-Status}\n' "$@" 2>&1 | sort -u)" != installed ]; then
        local as_root=(env DEBIAN_FRONTEND=noninteractive)
        [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@"
    fi >&2
}

need_uv() {
    export PATH=$cache/uv/bin:$PATH
    if ! uv --version >/dev/null 2>&1; then
        python3 -m pip --version >/dev/null 2>&1 || need_packages python3-pip
        python3 -m pip install --quiet --upgrade --target "$cache/uv" uv >&2
    fi
}

# need_conda NAME ARGUMENTS... makes the conda-forge environment $cache/NAME.
need_conda() {
    local folder=$cache/$1
    shift
    if [ "$(cat "$folder/made-with" 2>/dev/null)" != "$*" ]; then
        if ! command -v micromamba >/dev/null; then
            echo "$0: micromamba is needed to get '$*' from conda-forge; install it and put it on PATH" >&2
            exit 1
        fi
        rm -rf "$folder"
        micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@" >&2
        echo "$*" >"$folder/made-with" # This comes last, so an interrupted install is done again.
    fi
}
