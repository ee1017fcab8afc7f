# shellcheck shell=bash
# Reads a compiler's command line.

# Appends its arguments to `arguments`, each @FILE replaced by the words in FILE.
expand_response_files() {
  local word token tokens
  local pattern=$'([^[:space:]"\'\\\\]|\\\\.|"([^"\\\\]|\\\\.)*"|\'([^\'\\\\]|\\\\.)*\')+'
  for word; do
    if [[ $word == @* && -f ${word#@} ]]; then
      mapfile -d '' tokens < <(grep -zoE "$pattern" -- "${word#@}")
      for token in "${tokens[@]}"; do
        [[ $token == *[\"\'\\]* ]] && unquote
        expand_response_files "$token"
      done
    else
      arguments+=("$word")
    fi
  done
}

# Removes quotes and backslashes from `token` by gcc's rules, which are not the shell's.
unquote() {
  local plain='' quote='' char i
  for ((i = 0; i < ${#token}; i++)); do
    char=${token:i:1}
    if [[ $char == \\ ]]; then
      plain+=${token:(++i):1}
    elif [[ $char == "$quote" ]]; then
      quote=
    elif [[ ! $quote && $char == [\"\'] ]]; then
      quote=$char
    else
      plain+=$char
    fi
  done
  token=$plain
}

# Sets `probe` if a build system is only asking the compiler a question. A probe gets no IR: that
# saves time, and libtool and CMake would copy the shim's additions out of a verbose link line.
detect_probe() {
  local word previous=
  probe=
  for word in "${arguments[@]}"; do
    case /$word in
      */conftest | */conftest.* | */cmTC_* | */CMake*CompilerId.* | */meson-private/* | /sanitycheck*)
        probe=yes
        ;;
      //dev/null) [[ $previous == -o ]] && probe=yes ;;
    esac
    previous=$word
  done
}

takes_value() {
  case $1 in
    -[oxDUILlBTuez] | -M[FTQJ] | -X* | -mllvm | -target | -rpath | --param | --sysroot | --config | \
      -include | -include-pch | -imacros | -isystem | -iquote | -idirafter | -isysroot | -iprefix | \
      -iwithprefix | -iwithprefixbefore | -ivfsoverlay | -resource-dir | --serialize-diagnostics) ;;
    *) return 1 ;;
  esac
}

# Sets `language` to what clang takes the file $1 for, or to nothing if it goes to the linker.
language_of() {
  case $1 in
    *.c) language=c ;;
    *.i) language=cpp-output ;;
    *.cc | *.cp | *.cxx | *.cpp | *.CPP | *.c++ | *.C) language=c++ ;;
    *.ii) language=c++-cpp-output ;;
    *.s) language=assembler ;;
    *.S | *.sx) language=assembler-with-cpp ;;
    *.h | *.hh | *.hpp | *.hxx | *.H) language=header ;;
    *) language= ;;
  esac
  [[ $language == c && $driver == clang++ ]] && language=c++
}

# Sorts `arguments` into:
#   goal       compile, link, or other where no object code results
#   output     the value of -o
#   options    all but sources, linker inputs, -c, -o and -x
#   line       the same with sources and linker inputs, in their order
#   languages  for each index of `line` that holds a source, its language
#   inputs     for each index of `line` that holds a linker input, that file
classify_arguments() {
  local i word option language forced='' compiles='' other=''
  output='' options=() line=() languages=() inputs=()
  for ((i = 0; i < ${#arguments[@]}; i++)); do
    word=${arguments[i]}
    option=("$word")
    if takes_value "$word" && ((i + 1 < ${#arguments[@]})); then
      option+=("${arguments[++i]}")
    fi
    case $word in
      -c) compiles=yes ;;
      -o*) output=${option[1]-${word#-o}} ;;
      -x*) forced=${option[1]-${word#-x}} && forced=${forced#none} ;;
      -E | -S | -M | -MM | -fsyntax-only | -emit-llvm | -### | --version | --help | --analyze | \
        --precompile | -dump* | -print-* | --print-* | -Wl,--version | -Wl,--help)
        other=yes
        ;;
      -?*) options+=("${option[@]}") line+=("${option[@]}") ;;
      *)
        language=$forced
        [[ $language ]] || language_of "$word"
        case $language in
          *header) other=yes ;;
          '') inputs[${#line[@]}]=$word ;;
          *) languages[${#line[@]}]=$language ;;
        esac
        line+=("$word")
        ;;
    esac
  done

  if [[ $other ]]; then
    goal=other
  elif [[ $compiles ]]; then
    goal=compile
    # Clang has the right words for -c with no source, or with one -o for several.
    ((${#languages[@]} == 1 || (${#languages[@]} > 1 && ${#output} == 0))) || goal=other
  elif ((${#languages[@]} + ${#inputs[@]} + ${#output})); then
    goal='link'
  else
    goal=other
  fi
}

# Sets `path` to $1 made absolute.
absolute() {
  path=$1
  [[ $path == /* ]] || path=$PWD/$path
}
