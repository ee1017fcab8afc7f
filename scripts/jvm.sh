# shellcheck shell=bash
# How faultline's JVM is started, from a checkout and from a package alike.

# start_jvm JAVA JAR CLASS-ARCHIVE ARGUMENT...
start_jvm() {
  local flags=(-XX:+UseSerialGC -Xss4m -XX:-UsePerfData)
  case ${4-} in
    explain | options | coverage | report)
      # These spend their time in Java, on graphs and traces that are soon garbage.
      flags+=(-Xmn64m -Xms128m)
      ;;
    *)
      # While fuzzing, the JVM shares a core with the program and does a tenth of the work. The
      # optimising compiler would take more time than it saves, and a large nursery would flush the
      # program's cache.
      flags+=(-Xmn16m -Xms64m -XX:TieredStopAtLevel=1)
      ;;
  esac
  # The class archive saves a good part of the start-up time. The JVM renews it when it is stale.
  exec "$1" "${flags[@]}" -XX:+AutoCreateSharedArchive -XX:SharedArchiveFile="$3" -Xlog:disable \
    -jar "$2" "${@:4}"
}
