# shellcheck shell=bash
# Writes the records that faultline.toolchain.Note reads; docs/building.md lists them.
#
# They are ELF notes because every linker joins those in link order and keeps them under
# --gc-sections, and strip leaves them alone. The section is not loaded when the program runs.

section=.note.faultline

# record KIND FIELD...
record() {
  local IFS=
  local joined="$*"
  note_header 1 $((${#joined} + $#))
  printf '%s\0' "$@"
  pad $((${#joined} + $#))
}

# record_with_file FILE KIND FIELD...: the file's hash becomes the first field.
record_with_file() {
  local file=$1 kind=$2 hash size
  hash=$(sha256sum <"$file") && size=$(wc -c <"$file") || exit
  record "$kind" "${hash:0:32}" "${@:3}"
  note_header 2 "$size"
  cat "$file" || exit
  pad "$size"
}

# note_header TYPE SIZE
note_header() {
  local number bytes
  for number in 10 "$2" "$1"; do
    printf -v bytes '\\x%02x' $((number & 255)) $((number >> 8 & 255)) $((number >> 16 & 255)) \
      $((number >> 24))
    printf '%b' "$bytes"
  done
  printf 'faultline\0\0\0'
}

pad() {
  local zeros='\0\0\0'
  printf '%b' "${zeros:0:2*(-$1 & 3)}"
}
