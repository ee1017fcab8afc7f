import faultline.campaign.Conclusions;
import faultline.model.Cause;
import faultline.model.Explanation;
import faultline.model.Fault;
import faultline.model.Finding;
import faultline.model.Kind;
import faultline.model.Place;
import faultline.model.TestCase;
import faultline.program.Code;
import faultline.program.Instruction;
import faultline.store.CampaignFolder;
import faultline.store.SavedInput;
import faultline.toolchain.Program;

/**
 * Replaces a campaign's stored findings with 100 made-up ones, to time its report. Their places are
 * drawn from the program's code and their inputs from the queue; each is as large as explain makes
 * any, with 20 causes and 12 places on each path.
 *
 * <pre>java -cp faultline.jar ManyFindings.java OUT</pre>
 */
void main(String[] words) throws IOException {
  try (CampaignFolder folder = CampaignFolder.visit(Path.of(words[0]))) {
    Program program = Program.open(Path.of(folder.command().getFirst()));
    List<Place> all =
        new Code(program)
            .units().stream()
                .flatMap(it -> it.instructions().stream())
                .map(Instruction::place)
                .filter(it -> it.isOwnLine() && it.line() > 0)
                .distinct()
                .toList();
    Random random = new Random(1);
    IntFunction<List<Place>> draw = n -> random.ints(n, 0, all.size()).mapToObj(all::get).toList();
    List<SavedInput> queue = folder.saved(CampaignFolder.Shelf.QUEUE);
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      List<Place> stack = draw.apply(10);
      String report = stack.stream().map(it -> it + "\n").collect(Collectors.joining()).repeat(3);
      String id = "%010x".formatted(i);
      Fault fault =
          new Fault(id, Kind.HEAP_BUFFER_OVERFLOW, Fault.Access.READ, stack.getFirst(), stack, "made up", report);
      List<Cause> causes = draw.apply(20).stream().map(it -> cause(it, draw.apply(12))).toList();
      SavedInput saved = queue.get(random.nextInt(queue.size()));
      TestCase input = folder.load(saved);
      Path file = folder.saveMinimised("made-up-" + id, input);
      findings.add(
          new Finding(fault, file, input.arguments(), List.of(file), saved.time().toMillis() / 1e3, "faultline replay " + file)
              .explainedBy(new Explanation(fault, "made up", causes, List.of(), List.of())));
    }
    Conclusions.keep(Conclusions.of(folder, program, findings, true), folder);
  }
}

Cause cause(Place place, List<Place> path) {
  return new Cause(
      place,
      null,
      "made_up > 0",
      List.of("made up"),
      new Cause.Guard(1, 1, 0, 1, null),
      new Cause.Flow(List.of(new Cause.Bytes(40, 47)), path));
}
