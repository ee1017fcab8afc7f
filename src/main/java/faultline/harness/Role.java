package faultline.harness;

import faultline.harness.CType.Sort;
import faultline.harness.Function.Parameter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a parameter is for, as far as its type and its name tell. */
enum Role {
  BUFFER("buffer"),
  /** Ends with a NUL. */
  TEXT("string"),
  CXX_STRING("string"),
  CXX_STREAM("stream"),
  STREAM("FILE"),
  DESCRIPTOR("descriptor"),
  PATH("path"),
  BUFFER_SIZE(""),
  BUFFER_END(""),
  OUTPUT(""),
  OUTPUT_SIZE(""),
  OTHER("");

  private static final Pattern SIZE_NAME =
      Pattern.compile("len|size|sz|bytes|count|capacity|avail|^(n|l|cb|nb)$");
  private static final Pattern OUTPUT_NAME = Pattern.compile("out|dest|dst|result|err|^to$");
  private static final Pattern INPUT_NAME = Pattern.compile("^in|src|source|data|buf|mem|bytes");
  private static final Pattern PATH_NAME = Pattern.compile("file|path|fname|^fn$");
  private static final Pattern DESCRIPTOR_NAME = Pattern.compile("(^|_|in)fd$|fildes|file_?handle");
  private static final Pattern MODE_NAME = Pattern.compile("mode");
  private static final Pattern END_NAME = Pattern.compile("end|last|limit");
  private static final Pattern TEXT_TYPE = Pattern.compile("(?<!signed )[cC]har\\b");
  private static final Pattern OPENING = Pattern.compile(".*open|load|file");
  private static final Pattern FETCHING = Pattern.compile(".*read|gets?|fetch|recv");
  private static final Pattern WRITING =
      Pattern.compile(".*(write|print|dump|save|emit)f?|f?put[sc]?|output");

  /** How the list of functions calls it; empty unless it carries the input. */
  private final String label;

  Role(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  boolean carriesInput() {
    return !label.isEmpty();
  }

  /** One for each parameter. At most one carries the input. */
  static List<Role> of(Function function) {
    List<Parameter> parameters = function.parameters();
    List<Role> roles = new ArrayList<>(Collections.nCopies(parameters.size(), OTHER));
    for (int i = 0; i < parameters.size(); i++) {
      if (roles.get(i) == OTHER) {
        assign(function, roles, i);
      }
    }
    // In parse(name, data, size) the name is no input.
    Role input = roles.stream().filter(Role::carriesInput).min(Role::byStrength).orElse(OTHER);
    int chosen = roles.indexOf(input);
    for (int i = 0; i < roles.size(); i++) {
      if (i != chosen && roles.get(i).carriesInput() && roles.get(i) != BUFFER) {
        roles.set(i, OTHER);
      }
    }
    return roles;
  }

  /** Any {@code char *} passes for text, so that is the weakest sign. */
  private static int byStrength(Role one, Role other) {
    return one == TEXT || other == TEXT
        ? Boolean.compare(one == TEXT, other == TEXT)
        : one.compareTo(other);
  }

  private static void assign(Function function, List<Role> roles, int at) {
    Parameter parameter = function.parameters().get(at);
    CType type = parameter.type();
    boolean readOnly = type.pointee().constant();
    boolean file = !function.says(WRITING) && !parameter.isNamed(OUTPUT_NAME);
    if (parameter.isNamed(MODE_NAME)) {
      return;
    }
    if (isPath(function, parameter)) {
      roles.set(at, file ? PATH : OTHER);
    } else if (type.pointsToBytes()
        || (type.pointsTo(Sort.VOID)
            && (readOnly || parameter.isNamed(INPUT_NAME) || parameter.isNamed(OUTPUT_NAME)))) {
      assignBytes(function, roles, at);
    } else if (type.is(Sort.POINTER) && type.pointee().name().equals("_IO_FILE") && file) {
      roles.set(at, STREAM);
    } else if (type.isInteger() && parameter.isNamed(DESCRIPTOR_NAME) && file) {
      roles.set(at, DESCRIPTOR);
    } else if (type.isStandard("basic_istream")) {
      roles.set(at, CXX_STREAM);
    } else if (type.isStandard("(basic_string|basic_string_view|vector)")
        && (readOnly || !type.is(Sort.REFERENCE))) {
      roles.set(at, CXX_STRING);
    }
  }

  private static boolean isPath(Function function, Parameter parameter) {
    return (parameter.type().pointsToBytes() || parameter.type().isStandard("basic_string"))
        && (parameter.isNamed(PATH_NAME)
            || (parameter.name().equals("name") && function.says(OPENING)));
  }

  private static void assignBytes(Function function, List<Role> roles, int at) {
    List<Parameter> parameters = function.parameters();
    Parameter parameter = parameters.get(at);
    boolean readOnly = parameter.type().pointee().constant();
    // As in read(handle, buffer, size).
    boolean filled = function.says(FETCHING) && (at > 0 || function.owner().isPresent());
    boolean forOutput = !readOnly && (filled || parameter.isNamed(OUTPUT_NAME));
    OptionalInt extent = extentOf(parameters, roles, at);
    if (extent.isPresent() && !forOutput && !roles.contains(BUFFER)) {
      boolean isEnd = parameters.get(extent.getAsInt()).type().pointsToBytes();
      roles.set(at, BUFFER);
      roles.set(extent.getAsInt(), isEnd ? BUFFER_END : BUFFER_SIZE);
    } else if (!readOnly && (forOutput || extent.isPresent())) {
      roles.set(at, OUTPUT);
      extent.ifPresent(size -> roles.set(size, OUTPUT_SIZE));
    } else if (TEXT_TYPE.matcher(parameter.type().spelling()).find()
        && (readOnly || parameter.isNamed(INPUT_NAME))) {
      roles.set(at, TEXT);
    }
  }

  /** The first free parameter after a pointer that says how far it goes, or the one before it. */
  private static OptionalInt extentOf(List<Parameter> parameters, List<Role> roles, int pointer) {
    return IntStream.concat(
            IntStream.range(pointer + 1, parameters.size()), IntStream.of(pointer - 1))
        .filter(i -> i >= 0 && roles.get(i) == OTHER)
        .filter(i -> {
          Parameter other = parameters.get(i);
          if (other.type().pointsToBytes()) {
            return i == pointer + 1 && other.isNamed(END_NAME);
          }
          return isSize(other) && !belongsToAnother(parameters, pointer, i);
        })
        .findFirst();
  }

  private static boolean isSize(Parameter parameter) {
    CType number = parameter.type().pointee();
    return number.isInteger()
        && (parameter.isNamed(SIZE_NAME) || parameter.type().spelling().endsWith("size_t"));
  }

  /** In (name, data, size) the size is the data's; in (from, to, size, room) they go in order. */
  private static boolean belongsToAnother(List<Parameter> parameters, int pointer, int size) {
    long pointers =
        IntStream.range(pointer, size)
            .mapToObj(i -> parameters.get(i).type())
            .filter(type -> type.pointsToBytes() || type.pointsTo(Sort.VOID))
            .count();
    return pointers > parameters.stream().skip(pointer).filter(Role::isSize).count();
  }
}
