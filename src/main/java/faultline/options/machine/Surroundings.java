package faultline.options.machine;

import faultline.options.code.Sink;
import org.jspecify.annotations.Nullable;

/**
 * The world as the interpreted program sees it: no environment variable is set, and every file
 * exists and is empty. The run is over when the program turns to its input.
 */
final class Surroundings {
  private static final int SOME_DESCRIPTOR = 3;

  private Surroundings() {}

  static @Nullable Model model(String name) {
    return switch (name) {
      case "exit", "_exit", "_Exit", "quick_exit" -> call -> exit(call, call.value(0));
      case "abort",
          "__assert_fail",
          "__cxa_throw",
          "__cxa_rethrow",
          "longjmp",
          "_longjmp",
          "siglongjmp" ->
          call -> exit(call, Value.of(1));
      case "getenv",
          "secure_getenv",
          "setjmp",
          "_setjmp",
          "__sigsetjmp",
          "isatty",
          "ferror",
          "readdir",
          "readdir64",
          "atexit",
          "__cxa_atexit",
          "fclose",
          "fflush",
          "close" ->
          _ -> Value.ZERO;
      case "__cxa_guard_acquire" -> call -> Value.of(call.memory().load(call.arg(0), 1).bits() ^ 1);
      case "__cxa_guard_release" ->
          call -> {
            call.memory().store(call.arg(0), 1, Value.of(1));
            return Value.UNKNOWN;
          };
      case "pthread_once" ->
          call -> {
            if (call.memory().integer(call.arg(0)) == 0) {
              call.machine().callBack(call.arg(1));
              call.memory().store(call.arg(0), Integer.BYTES, Value.of(1));
            }
            return Value.ZERO;
          };
      case "__errno_location" -> call -> Value.of(call.machine().symbols().scratch("errno"));
      case "feof" -> call -> call.value(0).isKnown() ? Value.of(1) : Value.UNKNOWN;
      case "fgetc", "getc", "__uflow" -> reader(0, -1);
      case "getchar", "scanf" -> reader(Integer.MAX_VALUE, -1);
      case "fscanf" -> reader(0, -1);
      case "fgets" -> reader(2, 0);
      case "fread" -> reader(3, 0);
      case "getline" -> reader(2, -1);
      case "getdelim", "__getdelim" -> reader(3, -1);
      case "read" -> reader(0, 0);
      default -> null;
    };
  }

  static Value exit(Call call, Value status) {
    Run.Ending ending = new Run.Exited(call.observer().site(), status.bits() != 0);
    throw new Machine.Stop(ending);
  }

  static Value open(Call call, Sink.Opener opener) {
    long path = call.arg(opener.path());
    if (opener.takesCxxString()) {
      path = call.memory().word(path);
    }
    int mode = opener.path() + 1;
    boolean writes = opener.mode().writes(call.arg(mode), call.text(mode));
    boolean named = !call.memory().text(path).isEmpty();
    long tag = call.memory().tag(path);
    call.observer().used(path, new Run.Opened(writes));
    if (named && !writes && Tags.isLetter(tag)) {
      stopIfWork(call, Tags.word(tag));
    }
    boolean descriptor = call.at().shape().isInteger();
    return Value.of(descriptor ? SOME_DESCRIPTOR : call.memory().allocate(null, Tags.UNKNOWN));
  }

  /** A stream that was not opened here, and descriptor 0, are standard input. */
  private static Model reader(int stream, int atEnd) {
    return call -> {
      if (call.arg(stream) == 0) {
        stopIfWork(call, -1);
      }
      return Value.of(atEnd);
    };
  }

  private static void stopIfWork(Call call, int word) {
    if (call.observer().recorder().isWork(word)) {
      throw new Machine.Stop(new Run.Working());
    }
  }
}
