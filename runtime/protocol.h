/* The protocol between faultline and the program under test. faultline.exec.Channel is its other
 * end; the two change together.
 *
 * faultline makes one file, names it in FAULTLINE_CHANNEL and starts the program. Both map the
 * file, and take turns with it: the program writes one byte to its standard output when it is
 * ready for a batch, and faultline answers with one byte on its standard input once a batch is in
 * place. A batch is one command line and up to MAX_RUNS inputs. When the program's turn ends,
 * `next` says how many of them it ran: all, unless the report area filled up first. */
#ifndef FAULTLINE_PROTOCOL_H
#define FAULTLINE_PROTOCOL_H

#include <stdint.h>

enum {
  MAX_RUNS = 512,
  MAX_EDGES = 1 << 22,
  INPUT_BYTES = 4 << 20,
  REPORT_BYTES = 8 << 20,
  /* The most that one run reports. A batch is cut short when less than this is left. */
  RUN_REPORT_BYTES = 2 << 20,
};

enum ending {
  EXITED,      /* `code` is the exit status */
  CRASHED,     /* `code` is the signal, or 0 for a sanitizer's error */
  OUT_OF_FUEL, /* passed `fuel` */
  OUT_OF_TIME, /* passed `time_limit_ms` */
};

enum route {
  RESTORED,  /* ran from the snapshot, in a process that lives on */
  FORKED,    /* had a process to itself */
  UNTOUCHED, /* ended before it looked at the input */
};

enum snapshot {
  NO_SNAPSHOT,
  AT_INPUT, /* taken again whenever the command line changes */
  AT_MAIN,  /* each run reads the command line anew */
};

enum tracing {
  NEVER,
  IF_NEW, /* if the run sets a bit that `reported` lacks, or is stopped */
  ALWAYS,
};

struct run {
  /* From faultline. */
  uint32_t input_offset, input_length;
  int64_t fuel; /* the cost at which to stop the run */
  uint32_t tracing;
  /* From the program. */
  uint16_t ending, route;
  uint32_t code;
  uint32_t fresh_pages;                  /* that it mapped and then touched */
  uint32_t report_offset, report_length; /* a trace or, in the comparing variant, comparisons */
  int64_t cost;                          /* edges taken, plus a share for bulk memory work */
  uint64_t path;                         /* a hash of the bucketed counters */
  uint64_t signature;                    /* of a crash: a hash of its innermost frames */
};

/* A trace is one word for each edge taken: edge << 8 | bucket. A bucket is one bit, for 1, 2, 3,
 * 4-7, 8-15, 16-31, 32-127 or 128+ hits. A crash has none. */

enum comparison_kind { EQUALITY, ORDER, BYTES };

/* Followed by the two operands. Integers are little-endian and of equal length. */
struct comparison {
  uint32_t site;
  uint8_t kind, right_is_constant, left_length, right_length;
};

/* The traced variant calls a hook at each point: see faultline.instrument.Hooks. For each batch,
 * faultline says which points to watch, and for each run how to intervene. The run's report is then
 * an account, followed by one sighting for each watch that it met, in that order. */
enum { MAX_WATCHES = 1 << 13, WATCH_SLOTS = 1 << 15 };

/* Watches are numbered from 1, and 0 stands for none. What one sees is the point's value, widened
 * from `bits`, less what `minus` saw last. Values are ordered as signed; 64-bit values without sign
 * have their top bit flipped for that. */
struct watch {
  uint64_t point;
  uint32_t occurrence; /* the one, from 1, whose value `then` is to hold */
  uint16_t next;       /* on the same point */
  uint16_t minus;
  uint8_t bits, is_signed;
};

struct sighting {
  uint32_t watch, count, nonzero, unused;
  int64_t least, most, last, then;
};

struct key_range {
  uint32_t watch, unused;
  int64_t least, most;
};

struct intervention {
  /* Replaces the value at one occurrence of a watch. */
  uint32_t altered_watch, occurrence;
  uint64_t value;
  /* Ends the run when a watch sees a value in range, and `also`, if set, saw one last. */
  struct key_range guard, also;
};

struct account {
  uint64_t last_point, address; /* of a crash */
  uint32_t thread;              /* that crashed: they are numbered from 1 as they start */
  uint32_t intervened;
};

/* With FAULTLINE_RECORDING set to a file that starts like this, each hook appends an event to it:
 * the point less the last point, then the value less the last one in the point's slot of a table.
 * Both are zigzag varints. */
enum { RECORDING_SLOTS = 1 << 12 };

struct recording {
  uint64_t capacity, skip, thread; /* from faultline: bytes, and events to leave out */
  uint64_t events, written, bytes; /* from the program: all events, and those that are here */
  uint64_t start_up;               /* the events before the input was first read */
  uint8_t data[];
};

/* The counted variant adds up in the file that FAULTLINE_TALLY names: this, and then each unit's
 * cells of 64 bits. See faultline.instrument.Probes and faultline.exec.Tally. */
enum { TALLY_SLOTS = 1 << 16 };

struct tally {
  uint64_t salt; /* what the FNV-1a hash of an input starts from */
  struct {
    uint32_t key, start; /* in cells from the start of the file; 0 in a free slot */
  } units[TALLY_SLOTS];  /* an open hash table */
};

struct span {
  uint64_t least_inverted, most;
};

/* The cells of a branch or switch. */
struct fork {
  uint64_t witness;        /* the hash of the last input that came here */
  struct span left, right; /* of the integers that it compares */
  uint64_t ways[];         /* for a branch, false and then true */
};

struct channel {
  /* From faultline. */
  uint32_t use_snapshot; /* an enum snapshot */
  uint32_t time_limit_ms;
  uint32_t command_serial; /* changes whenever `words` does */
  uint32_t word_count;
  uint16_t input_on_stdin;
  uint16_t owns_tmp; /* /tmp is private to the program, and is emptied like scratch */
  uint32_t run_count;
  /* Reset by faultline for each batch, advanced by the program. */
  uint32_t next, report_used;
  /* From the program. */
  uint32_t edge_count;
  uint32_t escape_call; /* one more than the last system call that a snapshot could not undo */
  int64_t prefix_cost;  /* the cost of the work before the snapshot */
  /* Between the program's own processes. */
  uint32_t run_is_open, ticket, last_ticket, has_holder;
  /* From faultline: paths as the program sees them, and its NUL-separated command line. */
  char scratch[2016], input[2016];
  char words[60 << 10];

  struct run runs[MAX_RUNS];
  uint8_t inputs[INPUT_BYTES];
  uint8_t reports[REPORT_BYTES];
  uint8_t reported[MAX_EDGES];

  /* From faultline, for the traced variant. The slots are an open hash table of the points. */
  uint16_t watch_slots[WATCH_SLOTS];
  struct watch watches[MAX_WATCHES];
  struct intervention interventions[MAX_RUNS];
};

_Static_assert(sizeof(struct watch) == 24 && sizeof(struct intervention) == 64, "Plan");
_Static_assert(sizeof(struct run) == 64, "Channel.RUN_BYTES");
_Static_assert(__builtin_offsetof(struct channel, runs) == 64 << 10, "Channel.RUNS");

#endif
