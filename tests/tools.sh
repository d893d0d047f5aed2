# shellcheck shell=bash
# Finds the programs that the tests need, and installs missing ones from conda-forge.

tools_cache=${ALGLS_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/algls/tools}

# usable PROGRAM: it is on PATH and recent enough.
usable() {
  command -v "$1" >/dev/null || return 1
  case $1 in
    nvim)
      NVIM_LOG_FILE=/dev/null nvim --clean --headless \
        -c 'if has("nvim-0.11") | quit | else | cquit | endif' </dev/null >/dev/null 2>&1
      ;;
  esac
}

# conda_tool PROGRAM [PACKAGE]: puts PROGRAM on PATH, or fails.
conda_tool() {
  local program=$1 package=${2:-$1}
  usable "$program" && return
  local prefix=$tools_cache/$program
  if [[ ! -e $prefix/installed ]]; then
    command -v micromamba >/dev/null || return 1
    echo "Installing $package from conda-forge into $prefix"
    for _ in 1 2 3; do
      rm -rf "$prefix"
      micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$package" &&
        touch "$prefix/installed" && break
    done
    [[ -e $prefix/installed ]] || return 1
  fi
  # A package brings its own node, python and so on, which must not hide the user's.
  if command -v "$program" >/dev/null; then PATH=$prefix/bin:$PATH; else PATH=$PATH:$prefix/bin; fi
  usable "$program"
}

# npm_packages FOLDER: installs what FOLDER's lock file lists, unless that is already there.
npm_packages() {
  command -v npm >/dev/null || return 1
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
    (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error)
}
