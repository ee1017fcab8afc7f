# shellcheck shell=bash
# Compiles a source twice: to the object that was asked for, and to the IR that the object carries.

compile_only() {
  local i name
  for i in "${!languages[@]}"; do
    name=${line[i]##*/}
    compile "${line[i]}" "${languages[i]}" "${output:-${name%.*}.o}" "${options[@]}"
  done
}

# compile SOURCE LANGUAGE OBJECT OPTION...
compile() {
  local source=$1 language=$2 object=$3 stdin=/dev/null path ir_options
  shift 3
  if [[ $source == - || $source == /dev/stdin ]]; then # It will be read twice.
    stdin=$scratch/stdin
    cat >"$stdin"
  fi
  local command=("$clang" "${leniency[@]}" "$@" -c -x "$language" "$source")
  if [[ $language != @(c|c++|cpp-output|c++-cpp-output) ]]; then
    "${command[@]}" -o "$object" <"$stdin" || exit
    return
  fi

  # The two run side by side: with a core to spare, the IR adds next to nothing to the wait.
  choose_ir_options "$@"
  "$clang" "${leniency[@]}" "${ir_options[@]}" -c -x "$language" "$source" \
    -o "$scratch/unit.bc" <"$stdin" >"$scratch/unit.log" 2>&1 &
  "${command[@]}" -o "$object" <"$stdin"
  local status=$?
  wait $!
  local ir_status=$?
  ((status == 0)) || exit "$status"
  [[ -f $object ]] || return 0
  if ((ir_status != 0)); then
    cat "$scratch/unit.log" >&2
    echo "faultline: warning: $source does not compile with AddressSanitizer (see above)," \
      "so it is linked as it is, without coverage or checks" >&2
    return 0
  fi
  absolute "$source"
  record_with_file "$scratch/unit.bc" unit "${FAULTLINE_SOURCE_ROOT-}" "$PWD" "$path" \
    "$language" "${command[@]}" >"$scratch/unit.note"
  # The verification would allow only one note.
  if ! "$llvm/llvm-objcopy" --no-verify-note-sections \
    --add-section "$section=$scratch/unit.note" -- "$object"; then
    rm -f -- "$object" # Or the next make would take it for finished.
    exit 1
  fi
}

# Sets `ir_options` from the user's options.
#
# The front end runs as it would for AddressSanitizer, but no pass does. Only so does the IR hold
# what the sanitizer needs from it: lifetime markers, no_sanitize attributes, new[] cookies and the
# code under __has_feature(address_sanitizer).
choose_ir_options() {
  local level=-O0 option
  ir_options=()
  while (($#)); do
    option=("$1")
    takes_value "$1" && option+=("${2-}")
    shift ${#option[@]} || break
    case ${option[0]} in
      -O*) level=${option[0]} ;;
      -ffile-prefix-map=*) ir_options+=("-fmacro-prefix-map=${option[0]#*=}") ;;
      # Files written on the side belong to the user's object.
      -M* | -Wp,-M* | -save-temps* | --save-temps* | -ftime-* | -fstack-usage | -v | -H | \
        --serialize-diagnostics | -fsave-optimization-record*) ;;
      # So do instrumentation, and the choice of debug information.
      -fsanitize* | -fno-sanitize* | --coverage | -coverage | -fprofile-* | -ftest-coverage | \
        -fcoverage-* | -p | -pg | -finstrument-function* | -fxray-* | -fembed-bitcode* | \
        -fno-inline* | -g | -g[!c]* | -fdebug-*) ;;
      *) ir_options+=("${option[@]}") ;;
    esac
  done
  if [[ $level == -O0 ]]; then
    # At -O0 clang marks every function optnone and noinline. This is -O1 with the macros of -O0.
    ir_options+=(-O1 -U__OPTIMIZE__ -D__NO_INLINE__)
  else
    ir_options+=("$level")
  fi
  ir_options+=(
    -emit-llvm -Xclang -disable-llvm-passes -fsanitize=address -g -w
    -fno-omit-frame-pointer -fno-strict-aliasing
    # Fortified calls hide errors from the sanitizer. A plain -U would lose to the user's -Wp,-D.
    '-Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=0'
    # The sanitizer puts no red zones around common symbols. Relinking merges them instead.
    -fno-common
    # A precompiled header was made with the user's options.
    -Xclang -fno-validate-pch
  )
}
