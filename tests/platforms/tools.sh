# Installs what the scripts beside this one need. They source it from the project's root.

# Where the tools and the builds are kept.
platforms=$PWD/target/platforms
mkdir -p "$platforms"
# The scoreboards, whose sample shaders are used where they are present.
conformance=${CONFORMANCE:-../shared/conformance}

# native_hlslc: builds hlslc for this machine as the tests do, and prints its path.
native_hlslc() {
  cargo build --locked -p hlsl-build --all-features --bin hlslc >&2
  realpath "${CARGO_TARGET_DIR:-target}/debug/hlslc"
}

# cargo_in FOLDER ARGUMENT...: runs Cargo with a target folder that keeps no more than the programs need.
cargo_in() {
  CARGO_TARGET_DIR=$platforms/$1 CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false cargo "${@:2}"
}

# from_debian PROGRAM PACKAGE...: installs the packages unless the program is there.
from_debian() {
  command -v "$1" >/dev/null && return
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  echo "Installing ${*:2}" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq -y --no-install-recommends "${@:2}" >/dev/null
}

# from_conda_forge FOLDER PACKAGE...: installs the packages in the folder, unless that has been done.
from_conda_forge() {
  [[ -e $1/installed ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba, to install ${*:2} from conda-forge." >&2
    exit 1
  fi
  echo "Installing ${*:2}" >&2
  rm -rf "$1"
  micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$1" "${@:2}" >&2
  touch "$1/installed"
}
