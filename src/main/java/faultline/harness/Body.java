package faultline.harness;

import faultline.harness.CType.Sort;
import faultline.harness.Function.Parameter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.regex.Pattern;

/** The statements of {@code LLVMFuzzerTestOneInput} that hand the input to one function. */
final class Body {
  static final String SAVE_INPUT = "save_input";
  private static final String ROOM = "65536";
  private static final Pattern MODE = Pattern.compile("mode");

  private final Api api;
  private final Function function;
  private final boolean cxx;
  private final boolean withHeaders;
  private final List<String> setUp = new ArrayList<>();
  private final List<String> cleanUp = new ArrayList<>();
  private final Set<String> names =
      new HashSet<>(List.of("data", "size", "result", "file", "fd", "stream"));
  private final SequencedSet<Function> called = new LinkedHashSet<>();
  private final List<String> guesses = new ArrayList<>();
  private final List<String> statements = new ArrayList<>();
  private String buffer = "data";

  /** Without headers, the library's types have no names and its objects are {@code void *}. */
  Body(Api api, Function function, boolean withHeaders) {
    this.api = api;
    this.function = function;
    this.withHeaders = withHeaders;
    cxx = function.unit().cxx();
    called.add(function);
    List<Role> roles = Role.of(function);
    List<String> arguments = new ArrayList<>();
    for (int i = 0; i < roles.size(); i++) {
      arguments.add(argument(function.parameters().get(i), roles.get(i)));
    }
    List<String> call = call(String.join(", ", arguments));
    statements.addAll(setUp);
    if (cxx) {
      statements.add("try {");
      call.forEach(line -> statements.add("  " + line));
      statements.addAll(
          List.of("} catch (const std::exception &) {", "  // A rejected input.", "}"));
    } else {
      statements.addAll(call);
    }
    statements.addAll(cleanUp.reversed());
  }

  List<String> statements() {
    return statements;
  }

  /** The library's functions that it uses, the one under test first. */
  SequencedSet<Function> called() {
    return called;
  }

  /** The parameters for which it knows no better than zero or nothing. */
  List<String> guesses() {
    return guesses;
  }

  private List<String> call(String arguments) {
    if (function.isConstructor()) {
      return List.of(
          "%s result(%s);".formatted(function.owner().orElseThrow().spelling(), arguments));
    }
    String callee =
        function
            .owner()
            .map(it -> it.spelling() + "()." + function.shortName())
            .orElse(function.name());
    String call = callee + "(" + arguments + ");";
    CType result = function.result();
    // What comes back from a call on an object is mostly a part of that object.
    boolean borrowed =
        function.parameters().stream().anyMatch(it -> it.type().name().equals(result.name()));
    return (result.pointsTo(Sort.STRUCTURE) && !borrowed
            ? release(result.pointee(), "result")
            : Optional.<String>empty())
        .map(it -> List.of(spelt(result).declaring("result") + " = " + call, "if (result) " + it))
        .orElse(List.of(call));
  }

  private String argument(Parameter parameter, Role role) {
    CType type = spelt(parameter.type());
    return switch (role) {
      case BUFFER -> {
        // libFuzzer forbids writing to its input.
        buffer = type.pointee().constant() ? "data" : block("copy", "size", "size");
        yield "(%s)%s".formatted(type.spelling(), buffer);
      }
      case BUFFER_END -> "(%s)%s + size".formatted(type.spelling(), buffer);
      case BUFFER_SIZE -> number(parameter, "size");
      case TEXT -> "(%s)%s".formatted(type.spelling(), block("text", "size + 1", "size"));
      case OUTPUT -> "(%s)%s".formatted(type.spelling(), block("output", ROOM, ""));
      case OUTPUT_SIZE -> number(parameter, ROOM);
      case CXX_STRING ->
          type.isStandard("vector")
              ? type.pointee().mutable().spelling() + "(data, data + size)"
              : "std::string((const char *)data, size)";
      case CXX_STREAM -> {
        setUp.add("std::istringstream stream(std::string((const char *)data, size));");
        yield "stream";
      }
      case PATH -> type.is(Sort.POINTER) ? "(%s)%s".formatted(type.spelling(), path()) : path();
      case STREAM -> {
        setUp.add("FILE *file = fopen(%s, \"rb\");".formatted(path()));
        boolean closes = api.mayCall(function, "fclose");
        cleanUp.add(closes ? "/* The library may close the file itself. */" : "fclose(file);");
        yield "file";
      }
      case DESCRIPTOR -> {
        setUp.add("int fd = open(%s, O_RDONLY);".formatted(path()));
        cleanUp.add("close(fd);");
        yield "fd";
      }
      case OTHER -> other(parameter);
    };
  }

  /** On the heap, where the sanitizer sees a step past its end. */
  private String block(String wanted, String size, String copied) {
    String name = fresh(wanted);
    setUp.add("uint8_t *%s = (uint8_t *)calloc(%s, 1);".formatted(name, size));
    if (!copied.isEmpty()) {
      setUp.add("memcpy(%s, data, %s);".formatted(name, copied));
    }
    cleanUp.add("free(%s);".formatted(name));
    return name;
  }

  private String path() {
    String name = fresh("path");
    setUp.add("char %s[] = \"/tmp/input-XXXXXX\";".formatted(name));
    setUp.add("%s(%s, data, size);".formatted(SAVE_INPUT, name));
    cleanUp.add("unlink(%s);".formatted(name));
    return name;
  }

  private String number(Parameter parameter, String value) {
    CType type = spelt(parameter.type());
    return type.is(Sort.NUMBER) ? value : local(parameter.name(), type, value);
  }

  private String other(Parameter parameter) {
    CType type = parameter.type();
    CType target = type.pointee();
    if (type.pointsTo(Sort.STRUCTURE)) {
      Optional<String> object = object(parameter);
      if (object.isPresent()) {
        return object.get();
      }
    } else if (type.is(Sort.REFERENCE) || type.is(Sort.STRUCTURE)) {
      return local(parameter.name(), type, cxx ? "{}" : "{0}");
    } else if (type.pointsToBytes()) {
      if (parameter.isNamed(MODE)) {
        return "\"r\"";
      }
      if (!target.constant()) {
        return "(%s)%s".formatted(spelt(type).spelling(), block("room", ROOM, ""));
      }
    } else if (type.is(Sort.POINTER) && !target.is(Sort.VOID)) {
      return local(parameter.name(), spelt(type), cxx ? "{}" : "0");
    }
    guesses.add(parameter.name());
    if (type.pointsToBytes()) {
      return "(%s)\"\"".formatted(spelt(type).spelling());
    }
    // The cast picks among overloads, and C++ turns no 0 into an enumeration without one.
    String nothing = type.is(Sort.POINTER) ? "NULL" : "0";
    return cxx && !type.pointsTo(Sort.VOID)
        ? "(%s)%s".formatted(type.spelling(), nothing)
        : nothing;
  }

  /** Made by the library if it can, else zeroed here. */
  private Optional<String> object(Parameter parameter) {
    CType type = parameter.type();
    CType structure = type.pointee();
    Optional<Function> maker = api.maker(structure, function);
    if (maker.isPresent()) {
      String name = fresh(parameter.name());
      String declared = spelt(maker.get().result()).declaring(name);
      setUp.add("%s = %s".formatted(declared, use(maker.get(), List.of())));
      release(structure, name).ifPresent(cleanUp::add);
      return Optional.of(name);
    }
    if (structure.size() == 0 || structure.name().equals("_IO_FILE")) {
      return Optional.empty();
    }
    String address =
        withHeaders
            ? local(parameter.name(), type, cxx ? "{}" : "{0}")
            : block(parameter.name(), String.valueOf(structure.size()), "");
    api.initialiser(structure, function)
        .ifPresentOrElse(
            initialiser -> {
              setUp.add(use(initialiser, List.of(address)));
              release(structure, address).ifPresent(cleanUp::add);
            },
            () -> guesses.add(parameter.name()));
    return Optional.of(address);
  }

  private Optional<String> release(CType structure, String object) {
    return api.releaser(structure, function).map(releaser -> use(releaser, List.of(object)));
  }

  private String use(Function helper, List<String> first) {
    called.add(helper);
    List<String> arguments = new ArrayList<>(first);
    helper.parameters().stream().skip(first.size()).map(this::other).forEach(arguments::add);
    return "%s(%s);".formatted(helper.name(), String.join(", ", arguments));
  }

  /** Declares what a parameter of this type leads to, and returns the argument for it. */
  private String local(String wanted, CType type, String value) {
    String name = fresh(wanted);
    setUp.add("%s = %s;".formatted(type.pointee().mutable().declaring(name), value));
    return type.is(Sort.POINTER) ? "&" + name : name;
  }

  private String fresh(String wanted) {
    String name = wanted.isEmpty() ? "argument" : wanted;
    while (!names.add(name)) {
      name += "_";
    }
    return name;
  }

  private CType spelt(CType type) {
    return withHeaders ? type : type.erased().orElse(type);
  }
}
