/* Writes the traced variant's events to a file, with the notes that library models need. */
#include "runtime.h"

#include <stdio.h>

int __asan_address_is_poisoned(const volatile void *address);

enum { LONGEST_EVENT = 20, LONGEST_TEXT = 64 << 20 };

struct recording *faultline_recording;
static uint64_t previous_point;
/* Negated, or the leak check would take them for live pointers. */
static uint64_t previous_values[RECORDING_SLOTS];

/* Before any constructor, since those have hooks too. */
static void on_load(int argc, char **argv, char **environment) {
  (void)argc, (void)argv;
  faultline_recording = faultline_map_named(environment, "FAULTLINE_RECORDING=");
}
__attribute__((section(".preinit_array"), used)) static void (*preinit)(int, char **, char **) = on_load;

static uint8_t *put(uint8_t *at, uint64_t difference) {
  uint64_t rest = difference << 1 ^ -(difference >> 63);
  for (; rest >= 0x80; rest >>= 7) *at++ = rest | 0x80;
  *at++ = rest;
  return at;
}

void faultline_record(uint64_t point, uint64_t value) {
  struct recording *file = faultline_recording;
  if (faultline_thread() != file->thread || file->events++ < file->skip ||
      file->bytes + LONGEST_EVENT > file->capacity)
    return;
  uint64_t *previous = &previous_values[(point ^ point >> 6) % RECORDING_SLOTS];
  uint8_t *end = put(put(file->data + file->bytes, point - previous_point), value + *previous);
  previous_point = point, *previous = -value;
  file->bytes = end - file->data;
  file->written++;
}

EXPORT void __faultline_note(uint64_t point, uint64_t value) {
  if (faultline_recording) faultline_record(point, value);
}

EXPORT void __faultline_note_pointee(uint64_t point, uint64_t *pointer) {
  if (faultline_recording) faultline_record(point, pointer ? *pointer : 0);
}

/* Notes the length with the terminator or, for a string that runs on into a redzone, the complement
 * of the bytes before it. `length_point` sees what strlen would give. */
EXPORT void __faultline_note_text(uint64_t point, const char *text, uint64_t limit, uint64_t length_point) {
  if (!faultline_recording && !faultline_is_watched(length_point)) return;
  uint64_t length = 0, noted = 0;
  for (; (uintptr_t)text >= PAGE && length < limit && length < LONGEST_TEXT; length++) {
    bool beyond = __asan_address_is_poisoned(text + length);
    noted = beyond ? ~length : length + 1;
    if (beyond || !text[length]) break;
  }
  if (faultline_recording) faultline_record(point, noted);
  faultline_show(length_point, length);
}

static bool is_input(int descriptor) {
  struct stat file, input;
  bool same = faultline_channel && !KERNEL(fstat, descriptor, &file) &&
              !KERNEL(stat, faultline_channel->input, &input) && file.st_ino == input.st_ino &&
              file.st_dev == input.st_dev;
  if (same && !faultline_recording->start_up) faultline_recording->start_up = faultline_recording->events;
  return same;
}

EXPORT void __faultline_note_descriptor(uint64_t point, int descriptor) {
  if (!faultline_recording) return;
  faultline_record(point, is_input(descriptor) ? KERNEL(lseek, descriptor, 0, SEEK_CUR) : -1);
}

/* NULL stands for standard input. */
EXPORT void __faultline_note_stream(uint64_t point, FILE *stream) {
  if (!faultline_recording) return;
  int error = errno;
  if (!stream) stream = stdin;
  faultline_record(point, is_input(fileno(stream)) ? ftell(stream) : -1);
  errno = error;
}

/* std::istream::tellg. Its result starts with the offset. */
WEAK long _ZNSi5tellgEv(void *stream);

/* A C++ stream hides its descriptor, so it is taken for the input if it has the input's bytes. */
EXPORT void __faultline_note_istream(uint64_t point, void *stream, const uint8_t *bytes, long count) {
  if (!faultline_recording) return;
  long offset = faultline_channel && _ZNSi5tellgEv ? _ZNSi5tellgEv(stream) - count : -1;
  bool same = offset >= 0 && count >= 0 && offset + count <= faultline_run()->input_length;
  for (long i = 0; same && i < count; i++)
    same = bytes[i] == faultline_channel->inputs[faultline_run()->input_offset + offset + i];
  faultline_record(point, same ? offset : -1);
}
