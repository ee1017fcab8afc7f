// A child parser, an alias, a hidden option, and those that the library adds.
//> -n --count --number <integer 100>
//> --trace undocumented
//> -o --output <output-file>
//> -? --help exits
//> --usage exits
#include <argp.h>
#include <stdio.h>
#include <stdlib.h>

struct settings { int count, trace; char *output; };

static error_t parse_output(int key, char *value, struct argp_state *state) {
  if (key != 'o') return ARGP_ERR_UNKNOWN;
  ((struct settings *)state->input)->output = value;
  return 0;
}

static error_t parse(int key, char *value, struct argp_state *state) {
  struct settings *settings = state->input;
  switch (key) {
    case ARGP_KEY_INIT: state->child_inputs[0] = settings; return 0;
    case 'n':
      settings->count = atoi(value);
      if (settings->count > 100) argp_error(state, "too many");
      return 0;
    case 1: settings->trace = 1; return 0;
    default: return ARGP_ERR_UNKNOWN;
  }
}

static const struct argp_option output_options[] = {{"output", 'o', "FILE", 0, "Where to"}, {0}};
static const struct argp output_parser = {output_options, parse_output};
static const struct argp_child children[] = {{&output_parser}, {0}};
static const struct argp_option options[] = {
    {0, 0, 0, 0, "Counting:"},
    {"count", 'n', "N", 0, "How many"},
    {"number", 0, 0, OPTION_ALIAS},
    {"trace", 1, 0, OPTION_HIDDEN},
    {0}};

int main(int argc, char **argv) {
  struct argp parser = {options, parse, 0, 0, children};
  struct settings settings = {0};
  argp_parse(&parser, argc, argv, 0, 0, &settings);
  return getchar() == EOF || !fopen(settings.output, "w");
}
