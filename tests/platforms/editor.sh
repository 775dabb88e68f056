# What the scripts of the editors share. They source it from the project's root.
source tests/platforms/tools.sh

# The server is the one in $HLSL_LSP, or else a new build.
if [[ -z ${HLSL_LSP:-} ]]; then
  cargo build --locked -p hlsl-lsp
  HLSL_LSP=$(realpath "${CARGO_TARGET_DIR:-target}/debug/hlsl-lsp")
fi
PATH=$(dirname "$HLSL_LSP"):$PATH

# The workspace has never been built, and its build fails for a misspelt name in one permutation.
workspace=$platforms/editor-workspace
rm -rf "$workspace"
cp -r tests/platforms/editor-workspace "$workspace"
cp Cargo.lock "$workspace"
export CARGO_TARGET_DIR=$platforms/editor-target CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false
cargo clean --quiet --manifest-path "$workspace/Cargo.toml" -p edited
