package faultline.cli;

import static java.util.stream.Collectors.joining;

import faultline.confine.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Completion scripts for the commands as picocli knows them. Its own generator does not stop at
 * {@code --}, where the program's words begin, and writes nothing native for zsh.
 */
record Completion(CommandSpec root) {
  String bash() {
    return """
    # Completion of faultline for bash. Where it offers nothing, bash offers files.
    _faultline() {
      local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} offers=
      if ((COMP_CWORD == 1)); then
        offers=%s
      elif [[ " ${COMP_WORDS[*]:2:COMP_CWORD-2} " != *" -- "* ]]; then
        case "${COMP_WORDS[1]} $previous $word" in
    %s    esac
      fi
      mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$word")
    }
    complete -o default -F _faultline faultline
    """
        .formatted(
            words(Stream.concat(commands().map(CommandSpec::name), names(root))),
            commands().map(Completion::bashCases).collect(joining()));
  }

  private static String bashCases(CommandSpec command) {
    StringBuilder cases = new StringBuilder();
    String line = "      %s*) offers=%s ;;\n";
    for (OptionSpec option : options(command).filter(it -> !values(it).isEmpty()).toList()) {
      for (String name : option.names()) {
        String typed = Shell.quote(command.name() + " " + name + " ");
        cases.append(line.formatted(typed, words(values(option).stream())));
      }
    }
    String anyOption = Shell.quote(command.name() + " ") + "*' -'";
    return cases.append(line.formatted(anyOption, words(names(command)))).toString();
  }

  String zsh() {
    return """
    #compdef faultline

    _faultline() {
      local mark=$words[(i)--]
      if ((CURRENT == 2)); then
        local -a commands=(
    %s    )
        _describe command commands
      elif ((mark < CURRENT)); then
        shift $mark words
        ((CURRENT -= mark))
        _normal
      else
        shift words
        ((CURRENT--))
        case $words[1] in
    %s    esac
      fi
    }

    # Found on fpath, this file is the function's body. Sourced, it has to register it.
    if [[ $funcstack[1] == _faultline ]]; then _faultline "$@"; else compdef _faultline faultline; fi
    """
        .formatted(
            each(it ->
                "      " + Shell.quote(it.name() + ":" + summary(it.usageMessage().description()))),
            each(Completion::zshCase));
  }

  private static String zshCase(CommandSpec command) {
    List<String> specs = new ArrayList<>();
    for (OptionSpec option : options(command).toList()) {
      String about = summary(option.description()).replaceAll("[\\[\\]\\\\]", "\\\\$0");
      String offer =
          values(option).isEmpty()
              ? option.auxiliaryTypes()[0] == Path.class
                      || option.auxiliaryTypes()[0] == String.class
                  ? "_files"
                  : " "
              : "(" + String.join(" ", values(option)) + ")";
      String argument =
          option.arity().max() == 0
              ? ""
              : ":" + option.paramLabel().replace(":", "\\:") + ":" + offer;
      for (String name : option.names()) {
        specs.add((option.isMultiValue() ? "*" : "") + name + "[" + about + "]" + argument);
      }
    }
    specs.add("*:file:_files");
    return specs.stream()
        .map(Shell::quote)
        .collect(
            joining(
                " \\\n        ", "      " + command.name() + ") _arguments \\\n        ", " ;;"));
  }

  private String each(Function<CommandSpec, String> line) {
    return commands().map(line).collect(joining("\n", "", "\n"));
  }

  private Stream<CommandSpec> commands() {
    return root.subcommands().values().stream().map(CommandLine::getCommandSpec).distinct();
  }

  private static Stream<OptionSpec> options(CommandSpec command) {
    return command.options().stream().filter(option -> !option.hidden());
  }

  private static Stream<String> names(CommandSpec command) {
    return options(command).flatMap(option -> Arrays.stream(option.names()));
  }

  private static List<String> values(OptionSpec option) {
    List<String> values = new ArrayList<>();
    if (option.completionCandidates() != null) {
      option.completionCandidates().forEach(value -> values.add(value.toLowerCase(Locale.ROOT)));
    }
    return values;
  }

  private static String words(Stream<String> words) {
    return Shell.quote(words.collect(joining(" ")));
  }

  /** Without a default, which may be a path of whoever built the package. */
  private static String summary(String[] description) {
    return description.length == 0
        ? ""
        : description[0].replaceFirst("(\\. | \\(default|\\.$).*", "");
  }
}
