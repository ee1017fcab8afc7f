# shellcheck shell=bash
# Links as asked, and adds all that it takes to link again from the IR once the build tree is gone.

compile_and_link() {
  local executable=yes option
  for option in "${options[@]}"; do
    [[ $option == @(-shared|--shared|-r) ]] && executable=
  done
  compile_sources
  split_linker_options
  find_inputs
  [[ $executable ]] && needs_harness && add_harness

  record_link >"$scratch/link.note"
  printf '.section %s,"",%%note\n.balign 4\n.incbin "%s"\n.section .note.GNU-stack,"",%%progbits\n' \
    "$section" "$scratch/link.note" >"$scratch/link.s"
  "$clang" "${leniency[@]}" "${line[@]}" "$scratch/link.s" -o "${output:-a.out}"
}

# Replaces each source in `line` with its object.
compile_sources() {
  local i name dependencies all=" ${options[*]} "
  for i in "${!languages[@]}"; do
    dependencies=()
    if [[ $all == *" -MD "* || $all == *" -MMD "* ]]; then
      # Name the dependency file and its target as clang would, not after the temporary object.
      name=${line[i]##*/}
      name=${output:-${name%.*}.o}
      [[ $all == *" -M"[TQ]* ]] || dependencies+=(-MQ "$name")
      [[ ${name##*/} == *.* ]] && name=${name%.*}
      [[ $all == *" -MF"* ]] || dependencies+=(-MF "$name.d")
    fi
    compile "${line[i]}" "${languages[i]}" "$scratch/$i.o" "${options[@]}" "${dependencies[@]}"
    line[i]=$scratch/$i.o
  done
}

# Sets `words` to `line` in one spelling: a word for the linker is -Wl,WORD with no second word
# in it, a value is joined to its option, and files and library folders are absolute.
split_linker_options() {
  local i word path arguments previous=
  words=()
  for ((i = 0; i < ${#line[@]}; i++)); do
    word=${line[i]}
    arguments=()
    case $word in
      -Wl,*) IFS=, read -ra arguments <<<"${word#-Wl,}" ;;
      -Xlinker) arguments=("${line[++i]-}") ;;
      -[Tuez] | -rpath) arguments=("$word" "${line[++i]-}") ;;
      -T*) arguments=("$word") ;;
      -[lLB]) add_word "$word${line[++i]-}" ;;
      -target | --sysroot) add_word "--${word##*-}=${line[++i]-}" ;;
      *) if takes_value "$word"; then ((i++)); else add_word "$word"; fi ;;
    esac
    set -- "${arguments[@]}"
    arguments=()
    expand_response_files "$@"
    for word in "${arguments[@]}"; do
      if [[ $word == -[lL]?* || ($word == [!-]*.@(a|o|so|so.*) && -f $word &&
        $previous != @(-h|-*soname|-*exclude-libs)) ]]; then
        add_word "$word"
      else
        words+=("-Wl,$word")
      fi
      previous=$word
    done
  done
}

add_word() {
  case $1 in
    -L*) absolute "${1#-L}" && words+=("-L$path") ;;
    -*) words+=("$1") ;;
    *) absolute "$1" && words+=("$path") ;;
  esac
}

# Sets `files`: for each index of `words` that names a file from outside the system, that file.
find_inputs() {
  local i word folder folders=() name names file path static=
  IFS=: read -ra names <<<"${LIBRARY_PATH-}"
  for word in "${names[@]}"; do add_word "-L$word"; done
  for word in "${words[@]}"; do
    [[ $word == -L* ]] && folders+=("${word#-L}")
    [[ $word == -static?(-pie) ]] && static=yes
  done
  files=()
  for i in "${!words[@]}"; do
    word=${words[i]} names=() file=
    case $word in
      -Wl,-Bstatic | -Wl,-static | -Wl,-dn) static=yes ;;
      -Wl,-Bdynamic | -Wl,-dy) static= ;;
      -l:*) names=("${word#-l:}") ;;
      -l*) [[ $static ]] || names=("lib${word#-l}.so") && names+=("lib${word#-l}.a") ;;
      /*) file=$word ;;
    esac
    for folder in "${folders[@]}"; do
      for name in "${names[@]}"; do
        [[ -f $folder/$name ]] && file=$folder/$name && break 2
      done
    done
    case $file in
      /lib*/* | /usr/lib*/* | /usr/bin/../lib*/* | /usr/local/lib*/* | "$llvm"/../* | "${llvm%/*}"/lib/*) ;;
      *) [[ -f $file ]] && files[i]=$file ;;
    esac
  done
}

needs_harness() {
  [[ $libfuzzer ]] && return 0
  ((${#files[@]})) && grep -qF LLVMFuzzerTestOneInput "${files[@]}" || return 1
  "$llvm/llvm-nm" --defined-only --extern-only --just-symbol-name "${files[@]}" \
    >"$scratch/symbols" 2>/dev/null
  grep -qx LLVMFuzzerTestOneInput "$scratch/symbols" && ! grep -qx main "$scratch/symbols"
}

add_harness() {
  local option target=()
  for option in "${words[@]}"; do
    [[ $option == @(-m32|--target=*|--sysroot=*) ]] && target+=("$option")
  done
  compile "$harness" c "$scratch/harness.o" -O2 -fPIC "${target[@]}"
  # It goes first, so that it draws the fuzz target out of an archive. -fsanitize=fuzzer would
  # have brought the maths library.
  line=("$scratch/harness.o" "${line[@]}" -lm)
  words+=(-lm)
}

record_link() {
  local i word file magic whole='' recipe=() objects=() path
  local -A kinds=()
  for file in "${files[@]}"; do
    read -r -d '' -n 4 magic <"$file"
    case $magic in
      $'\x7fELF') objects+=("$file") ;;
      '!<ar' | '!<th') kinds[$file]=archive ;;
    esac
  done
  while read -r word file; do kinds[$file]=$word; done < <(survey "${objects[@]}")

  for ((i = 0; i < ${#words[@]}; i++)); do
    word=${words[i]} file=${files[i]-}
    case ${kinds[${file:-none}]-}:$word in
      ir:*) ;;
      code:*) record_with_file "$file" object ;;
      archive:*) record_archive "$file" "$whole" ;;
      ir-library:*) record library "$file" ;;
      code-library:*) recipe+=("$file" "-Wl,-rpath=${file%/*}") ;;
      :-Wl,@(-T|-?(-)@(script|version-script|dynamic-list)))
        record_script "${word#-Wl,}" "${words[++i]#-Wl,}"
        ;;
      :-Wl,-?(-)@(script|version-script|dynamic-list)=*)
        word=${word#-Wl,} && record_script "${word%%=*}" "${word#*=}"
        ;;
      *) recipe+=("$word") ;;
    esac
    [[ $word == -Wl,-?(-)whole-archive ]] && whole=whole
    [[ $word == -Wl,-?(-)no-whole-archive ]] && whole=
  done
  # The result of -r is an object, and the link that it goes into has the recipe.
  [[ " ${options[*]} " == *" -r "* ]] && return
  record link "${FAULTLINE_SOURCE_ROOT-}" "$llvm" "$("$clang" -dumpversion)" "$driver" "${recipe[@]}"
}

# record_script OPTION FILE
record_script() {
  [[ -f $2 ]] && record_with_file "$2" script "$1"
}

# Prints "KIND NAME" for each ELF file or archive member: ir or code, and -library if it is shared.
survey() {
  (($#)) || return 0
  "$llvm/llvm-objdump" --section-headers --section="$section" --section=.dynamic "$@" 2>/dev/null |
    awk -v section="$section" '
      function finish() { if (name != "") print kind shared, name }
      /:\tfile format / { finish(); name = $0; sub(/:\tfile format .*/, "", name); kind = "code"; shared = "" }
      $2 == section { kind = "ir" }
      $2 == ".dynamic" { shared = "-library" }
      END { finish() }'
}

# record_archive FILE WHOLE: records the archive cut down to its members without IR, if it has any.
record_archive() {
  local kind name rest=$scratch/rest.a doomed=() namesakes=() i
  local -A seen=() foreign=()
  while read -r kind name; do
    name=${name#"$1("} && name=${name%)} && name=${name##*/}
    seen[$name]=$((${seen[$name]-0} + 1))
    if [[ $kind == ir ]]; then
      doomed+=("$name") namesakes+=("${seen[$name]}")
    else
      foreign[$name]=yes
    fi
  done < <(survey "$1")
  ((${#foreign[@]})) || return 0

  rm -f "$rest"
  "$llvm/llvm-ar" qcLS "$rest" "$1" || exit
  # Where fast.c and fast.asm both became fast.o, only its position tells which member is which.
  for ((i = ${#doomed[@]} - 1; i >= 0; i--)); do
    if [[ ${foreign[${doomed[i]}]-} ]]; then
      "$llvm/llvm-ar" dNS "${namesakes[i]}" "$rest" "${doomed[i]}" || exit
      unset 'doomed[i]'
    fi
  done
  "$llvm/llvm-ar" ds "$rest" "${doomed[@]}" || exit
  record_with_file "$rest" archive "$2"
}
