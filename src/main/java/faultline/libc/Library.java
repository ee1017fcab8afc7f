package faultline.libc;

import static faultline.libc.Quantity.NONE;

import faultline.libc.Effect.Allocate;
import faultline.libc.Effect.Copy;
import faultline.libc.Effect.Format;
import faultline.libc.Effect.Input;
import faultline.libc.Effect.InputByte;
import faultline.libc.Effect.Read;
import faultline.libc.Effect.Release;
import faultline.libc.Effect.Write;
import faultline.libc.Quantity.Argument;
import faultline.libc.Quantity.BlockSize;
import faultline.libc.Quantity.Fixed;
import faultline.libc.Quantity.Pointee;
import faultline.libc.Quantity.Position;
import faultline.libc.Quantity.Product;
import faultline.libc.Quantity.StreamOffset;
import faultline.libc.Quantity.Sum;
import faultline.libc.Quantity.Text;
import faultline.program.Constant;
import faultline.program.Detail;
import faultline.program.Instruction;
import faultline.program.Operand;
import faultline.program.Procedure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The table of models. A function that has none is taken to work out its result from its arguments,
 * and to leave memory alone.
 */
public final class Library {
  /** Later ones are left out of a model. */
  public static final int MOST_ARGUMENTS = 48;

  private static final Quantity RESULT = new Quantity.Result();
  private static final Map<String, List<Effect>> MODELS = new HashMap<>();

  /** What glibc's headers and LLVM add to a function's name. */
  private static final Pattern DECORATION =
      Pattern.compile("^(llvm\\.|__isoc\\d\\d_|_IO_)|(_unlocked|64|\\..*)$");

  /** A conversion of printf or scanf: its flags and sizes, and its letter. */
  private static final Pattern CONVERSION = Pattern.compile("%([-+ #'*.\\dhlLqjzt]*)([^%]|%)");

  static {
    memory();
    strings();
    input();
    output();
  }

  private Library() {}

  /** Empty unless it is a direct call of a function in the table. */
  public static Optional<Model> model(Instruction call) {
    return call.callee()
        .filter(Library::has)
        .map(callee -> withConversions(MODELS.getOrDefault(plainName(callee), List.of()), call))
        .filter(effects -> fits(effects, call))
        .map(Model::new);
  }

  public static boolean has(Procedure procedure) {
    return !procedure.isLocal() && MODELS.containsKey(plainName(procedure));
  }

  /** As its manual page has it. */
  public static String plainName(Procedure procedure) {
    return DECORATION.matcher(procedure.name()).replaceAll("");
  }

  private static void memory() {
    String new1 = "_Znwm _Znam _ZnwmRKSt9nothrow_t _ZnamRKSt9nothrow_t _ZnwmSt11align_val_t";
    add("malloc valloc __cxa_allocate_exception " + new1, new Allocate(argument(0), false));
    add("aligned_alloc memalign", new Allocate(argument(1), false));
    add("calloc", new Allocate(new Product(argument(0), argument(1)), true));
    add("realloc", reallocation(argument(1)));
    add("reallocarray", reallocation(new Product(argument(1), argument(2))));
    add("free _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm _ZdlPvSt11align_val_t", new Release(0));
    add("memcpy memmove mempcpy", new Copy(argument(0), 1, argument(2)));
    add("bcopy", new Copy(argument(1), 0, argument(2)));
    add("memset", new Write(0, argument(2)));
    add("bzero explicit_bzero", new Write(0, argument(1)));
    add("memcmp bcmp", new Read(0, argument(2)), new Read(1, argument(2)));
    add("memchr memrchr", new Read(0, argument(2)));
  }

  private static Effect[] reallocation(Quantity size) {
    return new Effect[] {
      new Allocate(size, false), new Copy(RESULT, 0, new BlockSize(0)), new Release(0)
    };
  }

  private static void strings() {
    Text bounded = new Text(1, 2, false);
    Quantity end = new Sum(argument(0), new Sum(text(0), new Fixed(-1)));
    add("strcpy stpcpy", new Copy(argument(0), 1, text(1)));
    add("strncpy stpncpy", new Write(0, argument(2)), new Copy(argument(0), 1, bounded));
    add("strcat", new Copy(end, 1, text(1)));
    add("strncat", new Copy(end, 1, bounded));
    add("strdup", new Allocate(text(0), false), new Copy(RESULT, 0, text(0)));
    Text most = new Text(0, 1, false);
    Quantity terminated = new Sum(new Text(0, 1, true), new Fixed(1));
    add("strndup", new Allocate(terminated, true), new Copy(RESULT, 0, most));
    add("strnlen", new Read(0, most));
    add("strlen strchr strrchr strchrnul atoi atol atoll atof", string(0));
    add("strtol strtoul strtoll strtoull strtoimax strtoumax strtod strtof strtok", string(0));
    add("strcmp strcasecmp strcoll strstr strcasestr strspn strcspn strpbrk", string(0), string(1));
    add("strncmp strncasecmp", new Read(0, new Text(0, 2, false)), new Read(1, bounded));
    add("sscanf", string(0), new Format(1), new Write(NONE, RESULT));
  }

  private static void input() {
    Position descriptor = new Position(0, false);
    Position stream = new Position(0, true);
    Position standard = new Position(NONE, true);
    add("read", new Input(argument(1), RESULT, descriptor, descriptor));
    add("pread", new Input(argument(1), RESULT, descriptor, argument(3)));
    add("mmap", new Input(RESULT, argument(1), new Position(4, false), argument(5)));
    add("fread", stdio(argument(0), new Product(argument(1), RESULT), 3));
    add("fgets", stdio(argument(0), new Text(0, 1, true), 2));
    add("getline", stdio(new Pointee(0), RESULT, 2));
    add("getdelim __getdelim", stdio(new Pointee(0), RESULT, 3));
    StreamOffset offset = new StreamOffset();
    add("_ZNSi4readEPcl", new Input(argument(1), argument(2), offset, offset));
    add("fgetc getc", new InputByte(stream));
    add("getchar", new InputByte(standard));
    add("fscanf", new InputByte(stream), new Format(1), new Write(NONE, RESULT));
    add("scanf", new InputByte(standard), new Format(0), new Write(NONE, RESULT));
  }

  private static Effect stdio(Quantity to, Quantity length, int stream) {
    return new Input(to, length, new Position(stream, true), new Position(stream, true));
  }

  private static void output() {
    Quantity printed = new Sum(RESULT, new Fixed(1));
    add("printf vprintf warn warnx", new Format(0));
    add("fprintf vfprintf dprintf syslog err errx", new Format(1));
    add("sprintf vsprintf", new Format(1), new Write(0, printed));
    add("snprintf vsnprintf", new Format(2), new Write(0, new Text(0, 1, true)));
    add("puts fputs", string(0));
    add("fwrite", new Read(0, new Product(argument(1), argument(2))));
    add("write", new Read(1, argument(2)));
  }

  /**
   * Adds what a format says about the later arguments. A write through no argument marks a function
   * like scanf, and stands for the writes through them all.
   */
  private static List<Effect> withConversions(List<Effect> effects, Instruction call) {
    List<Effect> all = new ArrayList<>();
    boolean scans = effects.contains(new Write(NONE, RESULT));
    for (Effect effect : effects) {
      if (!effect.equals(new Write(NONE, RESULT))) {
        all.add(effect);
      }
      if (effect instanceof Format(int format) && format < call.arguments().size()) {
        if (call.operand(format) instanceof Constant.Address address
            && address.text().isPresent()) {
          boolean takesList = call.callee().orElseThrow().name().startsWith("v");
          all.addAll(conversions(takesList ? "" : address.text().get(), format + 1, scans, call));
        } else {
          all.add(string(format));
        }
      }
    }
    return all;
  }

  private static List<Effect> conversions(
      String format, int first, boolean scans, Instruction call) {
    List<Effect> effects = new ArrayList<>();
    int next = first;
    for (MatchResult conversion : CONVERSION.matcher(format).results().toList()) {
      String flags = conversion.group(1);
      String letter = conversion.group(2);
      if (letter.equals("%") || letter.equals("m") || (scans && flags.contains("*"))) {
        continue;
      }
      next += (int) flags.chars().filter(flag -> flag == '*').count();
      if (next >= Math.min(MOST_ARGUMENTS, call.arguments().size()) || letter.equals("$")) {
        break;
      }
      if (scans) {
        boolean text = letter.equals("s") || letter.equals("[");
        Quantity length = text ? new Text(next, NONE, true) : extent(call.operand(next));
        effects.add(new Write(next, length));
      } else if (letter.equals("s") && !flags.contains(".") && !flags.contains("l")) {
        effects.add(string(next));
      }
      next++;
    }
    return effects;
  }

  private static Quantity extent(Operand pointer) {
    return new Fixed(
        switch (pointer instanceof Instruction it ? it.detail() : new Detail.None()) {
          case Detail.Slot slot -> slot.size();
          case Detail.Offset offset -> offset.extent();
          default -> Integer.BYTES;
        });
  }

  /** Old code has functions of its own with these names, and other parameters. */
  private static boolean fits(List<Effect> effects, Instruction call) {
    Set<Integer> pointers = new HashSet<>();
    Set<Integer> scalars = new HashSet<>();
    for (Effect effect : effects) {
      pointers.add(effect.pointer());
      for (Quantity leaf : effect.quantities().stream().flatMap(Quantity::leaves).toList()) {
        switch (leaf) {
          case Argument it -> scalars.add(it.index());
          case Text it -> {
            pointers.add(it.pointer());
            scalars.add(it.limit());
          }
          case Position it -> (it.buffered() ? pointers : scalars).add(it.file());
          case Pointee it -> pointers.add(it.pointer());
          default -> {}
        }
      }
    }
    return all(pointers, call, argument -> argument.shape().isPointer())
        && all(scalars, call, Operand::isScalar);
  }

  private static boolean all(Set<Integer> indices, Instruction call, Predicate<Operand> test) {
    return indices.stream()
        .allMatch(i -> i == NONE || (i < call.arguments().size() && test.test(call.operand(i))));
  }

  private static void add(String names, Effect... effects) {
    List.of(names.split(" ")).forEach(name -> MODELS.put(name, List.of(effects)));
  }

  private static Quantity argument(int index) {
    return new Argument(index);
  }

  private static Text text(int pointer) {
    return new Text(pointer, NONE, false);
  }

  private static Effect string(int pointer) {
    return new Read(pointer, text(pointer));
  }
}
