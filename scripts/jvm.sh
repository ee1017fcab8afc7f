# shellcheck shell=bash
# How faultline's JVM is started, from a checkout and from a package alike.

# require_for ARGUMENT...: sets up the tools that it needs. doctor is to report what is missing.
require_for() {
  local need needs=(clang bwrap setpriv)
  [[ ${1-} == generate && " $* " == *' random '* ]] && needs+=(csmith)
  for need in gcc cppcheck; do
    [[ ${1-} == score && " $* " =~ --run[\ =]([a-z]+,)*${need}[\ ,] ]] && needs+=("$need")
  done
  case ${1-} in
    '' | -* | completion | stats) ;;
    doctor) for need in "${needs[@]}"; do have "$need" || true; done ;;
    *) require "${needs[@]}" ;;
  esac
}

# launch JAVA FOLDER CLASS-ARCHIVE ARGUMENT...: FOLDER holds the jar, and the help that it printed.
launch() {
  # A JVM would take ten times as long to print the same.
  [[ $# == 4 && ($4 == -h || $4 == --help) ]] && exec cat "$2/help.txt"
  start_jvm "$1" "$2/faultline.jar" "${@:3}"
}

# start_jvm JAVA JAR CLASS-ARCHIVE ARGUMENT...: the archive may be empty, for none.
start_jvm() {
  local flags=(-XX:+UseSerialGC -Xss4m -XX:-UsePerfData)
  case ${4-} in
    explain | options)
      # These spend their time in Java, on graphs and traces that are soon garbage.
      flags+=(-Xmn64m -Xms128m)
      ;;
    coverage | report | inspect | score | generate)
      # So do these, but they keep every core busy, and end before the optimising compiler has paid.
      flags+=(-Xmn64m -Xms128m -XX:TieredStopAtLevel=1)
      ;;
    *)
      # While fuzzing, the JVM shares a core with the program and does a tenth of the work. The
      # optimising compiler would take more time than it saves, and a large nursery would flush the
      # program's cache.
      flags+=(-Xmn16m -Xms64m -XX:TieredStopAtLevel=1)
      ;;
  esac
  # An archive has only the classes of the run that wrote it, and a search must start quickest.
  local archive=$3 search=${3%.jsa}-search.jsa
  if [[ (${4-} == fuzz && " $* " == *' -o'*) || (${4-} == compare && -f $search.checked) ]]; then
    archive=$search
  fi
  [[ $3 ]] && use_class_archive "$1" "$2" "$archive"
  case ${4-} in
    '' | -* | completion) ;;
    *) use_own_temporary_folder ;;
  esac
  # In the C locale, or one that is not installed, Java cannot name a file that has an accent. The
  # program under test still gets the user's encoding.
  if [[ $'\xc3\xa9' != *[[:alpha:]]* ]]; then
    export LC_ALL=C.UTF-8
    flags+=(-Dfaultline.encoding=US-ASCII)
  fi
  exec "$1" "${flags[@]}" -Xlog:disable -jar "$2" "${@:4}"
}

# use_class_archive JAVA JAR ARCHIVE: adds to flags. The archive saves a good part of the start-up
# time. The JVM crashes on a damaged one, and checking takes time, so each is checked once.
use_class_archive() {
  local state
  state=$(stat --dereference --format '%s %.9Y' "$@" 2>/dev/null) || true
  if [[ -f $3.checked && $state == "$(<"$3.checked")" ]] 2>/dev/null; then
    flags+=(-XX:SharedArchiveFile="$3")
  elif [[ -f $3 ]] && "$1" "${flags[@]}" -Xshare:on -XX:+VerifySharedSpaces \
    -XX:SharedArchiveFile="$3" -cp "$2" --version &>/dev/null; then
    flags+=(-XX:SharedArchiveFile="$3")
    { echo "$state" >"$3.checked"; } 2>/dev/null || true
  # A JVM that has no room to write it ends with status 1.
  elif [[ -w ${3%/*} ]] && (($(stat --file-system --format '%a * %S' "${3%/*}") > 1 << 30)); then
    rm -rf "$3"
    flags+=(-XX:ArchiveClassesAtExit="$3")
  fi
}

# use_own_temporary_folder: adds to flags. A process that waits for the JVM's end of a pipe to close
# removes the folder, so that not even kill -9 leaves anything, whichever library made it. Files in
# shared memory are named after the folder. Tools and trials may write for a moment longer.
use_own_temporary_folder() {
  local base=${TMPDIR:-/tmp} name=faultline-$$-$RANDOM$RANDOM
  [[ $base == /* ]] || base=$PWD/$base
  # shellcheck disable=SC2016
  local sweep='read -r _; sleep 0.5; rm -rf "$1" "$2"-* || { sleep 1; chmod -R u+rwx "$1"; rm -rf "$1"; }'
  exec 9> >(exec setsid sh -c "$sweep" sweeper "$base/$name" "/dev/shm/$name" &>/dev/null)
  mkdir -m 700 "$base/$name" ||
    die "cannot keep temporary files in $base. Free some space there, or set TMPDIR to another folder."
  flags+=(-Djava.io.tmpdir="$base/$name")
}
