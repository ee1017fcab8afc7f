# shellcheck shell=bash
# Makes clang accept what a project wrote for gcc.

# Rewrites `arguments`, and sets `leniency` to flags that go before them.
adapt_gcc_dialect() {
  # What gcc 12 only warns about. A probe gets these too, so that it answers for the real build.
  local errors=(implicit-int implicit-function-declaration int-conversion return-type
    incompatible-pointer-types incompatible-function-pointer-types
    register c++11-narrowing reserved-user-defined-literal)
  leniency=("${errors[@]/#/-Wno-error=}")
  if [[ ! $probe ]]; then
    drop_strictness
    leniency+=(-Wno-unknown-warning-option -Wno-ignored-optimization-argument -Qunused-arguments)
  elif [[ " ${arguments[*]} " == *" -Werror "* ]]; then
    leniency=() # This probe asks whether there is a warning.
  fi
  leniency+=(--start-no-unused-arguments -fcommon --end-no-unused-arguments)
  drop_unknown_flags
}

# Drops the flags that turn clang's warnings, which are not gcc's, into errors; those that hand-made
# probes rely on stay. Also drops link-time optimisation, whose objects have no sections to hold
# the IR, and libFuzzer, whose place runtime/harness.c takes.
drop_strictness() {
  local word kept=() list
  libfuzzer=
  for word in "${arguments[@]}"; do
    case $word in
      -Werror=implicit | -Werror?implicit-function-declaration | -Werror=int-conversion) ;;
      -Werror | -Werror=* | -pedantic-errors | -flto | -flto=* | -f*-lto-objects | \
        -fwhole-program-vtables | -fuse-linker-plugin)
        continue
        ;;
      -fsanitize=*fuzzer*)
        list=,${word#*=},
        [[ $list == *,fuzzer,* ]] && libfuzzer=yes
        list=${list/,fuzzer,/,} && list=${list/,fuzzer-no-link,/,}
        [[ $list == , ]] && continue
        word=-fsanitize=${list:1:-1}
        ;;
    esac
    kept+=("$word")
  done
  arguments=("${kept[@]}")
}

# Asks clang which flags it does not know, since any list of gcc's would age. The question costs a
# process, so the flags of everyday builds are taken on trust.
drop_unknown_flags() {
  local word previous='' doubtful=() complaints kept=()
  for word in "${arguments[@]}"; do
    case $word in
      -fPI[CE] | -fpi[ce] | -fvisibility* | -f*strict-aliasing | -fstack-protector* | -f*exceptions | \
        -f*-prefix-map=* | -f*omit-frame-pointer | -f*-sections | -f*common | -fsanitize=* | \
        -fdiagnostics-color* | -m32 | -m64 | -mllvm) ;;
      -f?*) [[ $previous == -X* ]] || doubtful+=("$word") ;;
      # A probe for an instruction set needs the true answer.
      -m?*) [[ $previous == -X* || $probe ]] || doubtful+=("$word") ;;
    esac
    previous=$word
  done
  ((${#doubtful[@]})) || return 0

  complaints=$("$clang" -### -c -x c /dev/null "${doubtful[@]}" 2>&1)
  for word in "${arguments[@]}"; do
    case $complaints in
      *"error: unknown argument: '$word'"* | *"error: unknown argument '$word'"* | \
        *"error: unsupported option '$word'"*) ;;
      *) kept+=("$word") ;;
    esac
  done
  arguments=("${kept[@]}")
}

# Clang from conda-forge builds against a small system of its own, which lacks the libraries that
# projects need, and links a newer libstdc++ than the loader would find.
adapt_to_conda() {
  local prefix=${llvm%/*} extra=()
  [[ -d $prefix/conda-meta ]] || return 0
  [[ -f /usr/include/stdio.h && " ${options[*]} " != *" --sysroot"* ]] && extra+=(--sysroot=/)
  [[ $goal == link && $driver == clang++ ]] && extra+=("-Wl,-rpath=$prefix/lib")
  arguments+=("${extra[@]}") options+=("${extra[@]}") line+=("${extra[@]}")
}
