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
  micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$1" "${@:2}" >&2 || exit
  touch "$1/installed"
}

# wasm_toolchain: prints the folder of a Rust that has `wasm32-unknown-unknown`, after installing it.
wasm_toolchain() {
  # conda-forge has a standard library for this target with some versions only.
  local version=1.93.1
  from_conda_forge "$platforms/rust-wasm-$version" "rust=$version" "rust-std-wasm32-unknown-unknown=$version"
  echo "$platforms/rust-wasm-$version"
}

# same_picture FOUND EXPECTED: fails if the sizes differ, or if over 0.5% of the pixels differ by more than 5%.
same_picture() {
  from_debian identify imagemagick
  if [[ $(identify -format %G "$1") != "$(identify -format %G "$2")" ]]; then
    echo "FAILED: $1 has not the size of $2" >&2
    return 1
  fi
  local percent
  percent=$(convert "$1" "$2" -alpha off -compose difference -composite -separate -evaluate-sequence max \
    -threshold 5% -format '%[fx:100*mean]' info:)
  echo "$percent% of the pixels of $1 differ from $2"
  awk -v percent="$percent" 'BEGIN { exit !(percent < 0.5) }'
}
