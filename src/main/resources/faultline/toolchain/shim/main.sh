# shellcheck shell=bash
# The compiler shim: does what clang would, and leaves LLVM IR and provenance in what it makes.
# It runs once for every file of a build, so it starts no JVM and as few processes as it can.
#
# A small wrapper, named after the compiler it stands in for, sets these and sources this file:
#   llvm     the real LLVM bin folder
#   driver   clang or clang++
#   harness  the path of runtime/harness.c

set -u
shopt -s extglob
LC_ALL=C # ${#text} must count bytes.
cd -P . || exit
shim=${BASH_SOURCE[0]%/*}
clang=$llvm/$driver

source "$shim/arguments.sh"
source "$shim/dialect.sh"
source "$shim/notes.sh"
source "$shim/compile.sh"
source "$shim/link.sh"

arguments=()
expand_response_files "$@"
detect_probe
adapt_gcc_dialect
classify_arguments
adapt_to_conda

if [[ $probe || $goal == other ]]; then
  exec "$clang" "${leniency[@]}" "${arguments[@]}"
fi

scratch=$(mktemp -d -t faultline-cc.XXXXXX) || exit
trap 'rm -rf "$scratch"' EXIT

if [[ $goal == compile ]]; then
  compile_only
else
  compile_and_link
fi
