/* tileinfo: describes a TILE image. It has bugs on purpose; README.md lists them.
 *
 * A file is the signature "TILE\r\n" and then chunks. Numbers are big-endian.
 *
 *   chunk   tag[4]  length:u16  body[length]
 *
 *   HEAD    width:u16  height:u16  tile size:u8  encoding:u8     first, and only once
 *   PLTE    (red green blue)...                                  replaces any earlier palette
 *   BKGD    index:u8                                             the background colour
 *   TEXT    key length:u8  key  value
 *   ANIM    frames:u16  duration in milliseconds:u16
 *   PROF    vendor:u32  name
 *   DATA    one palette index for each pixel, or (count index)... if run-length encoded
 *   DONE    empty, and last
 *
 * A chunk whose tag starts with a small letter is private, and is skipped. */
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIGNATURE "TILE\r\n"
#define TAG(a, b, c, d) ((uint32_t)(a) << 24 | (b) << 16 | (c) << 8 | (d))

enum {
  MAX_FILE = 1 << 20,
  MAX_SIDE = 256,
  MAX_COLOURS = 256,
  MAX_KEY = 32,
  BAR_WIDTH = 40,
  VENDOR_ACME = 0x7ac3e915,
};

enum encoding { RAW, RUN_LENGTH };

struct options {
  bool text, histogram, chunks;
};

struct span {
  const uint8_t *bytes;
  size_t size;
};

struct colour {
  uint8_t red, green, blue;
};

struct profile {
  uint32_t vendor;
  const char *maker;
};

struct image {
  unsigned width, height, tile_size;
  enum encoding encoding;
  struct colour *palette;
  unsigned colours;
  const struct colour *background;
  const struct profile *profile;
  unsigned frames, frame_ms;
  uint8_t *pixels;
  size_t filled;
  bool done;
};

static const struct profile profiles[] = {
    {TAG('s', 'R', 'G', 'B'), "standard"},
    {TAG('G', 'R', 'A', 'Y'), "standard"},
};

static bool complain(const char *format, ...) {
  va_list values;
  va_start(values, format);
  fputs("tileinfo: ", stderr);
  vfprintf(stderr, format, values);
  fputc('\n', stderr);
  va_end(values);
  return false;
}

/* The caller has checked that `from` holds `size` bytes. */
static struct span take(struct span *from, size_t size) {
  struct span taken = {from->bytes, size};
  from->bytes += size;
  from->size -= size;
  return taken;
}

static uint8_t take_u8(struct span *from) { return *take(from, 1).bytes; }

static uint16_t take_u16(struct span *from) {
  const uint8_t *bytes = take(from, 2).bytes;
  return bytes[0] << 8 | bytes[1];
}

static uint32_t take_u32(struct span *from) {
  const uint8_t *bytes = take(from, 4).bytes;
  return TAG(bytes[0], bytes[1], bytes[2], bytes[3]);
}

static size_t area(const struct image *image) { return (size_t)image->width * image->height; }

static bool read_header(struct image *image, struct span body) {
  if (image->pixels) return complain("a second HEAD");
  if (body.size != 6) return complain("HEAD has %zu bytes, not 6", body.size);
  image->width = take_u16(&body);
  image->height = take_u16(&body);
  image->tile_size = take_u8(&body);
  uint8_t encoding = take_u8(&body);
  if (!area(image) || image->width > MAX_SIDE || image->height > MAX_SIDE)
    return complain("cannot handle %u x %u pixels", image->width, image->height);
  if (!image->tile_size) return complain("tiles have no size");
  if (encoding > RUN_LENGTH) return complain("unknown encoding %u", encoding);
  image->encoding = encoding;
  image->pixels = calloc(area(image), 1);
  return image->pixels || complain("out of memory");
}

static bool read_palette(struct image *image, struct span body) {
  size_t colours = body.size / sizeof(struct colour);
  if (!colours || colours > MAX_COLOURS || body.size % sizeof(struct colour))
    return complain("a palette cannot have %zu bytes", body.size);
  free(image->palette);
  image->palette = malloc(body.size);
  if (!image->palette) return complain("out of memory");
  memcpy(image->palette, body.bytes, body.size);
  image->colours = colours;
  return true;
}

static bool read_background(struct image *image, struct span body) {
  if (body.size != 1) return complain("BKGD has %zu bytes, not 1", body.size);
  uint8_t index = take_u8(&body);
  if (index >= image->colours) return complain("background %u is not in the palette", index);
  image->background = &image->palette[index];
  return true;
}

static void print_escaped(struct span text) {
  while (text.size) {
    uint8_t letter = take_u8(&text);
    printf(isprint(letter) ? "%c" : "\\x%02x", letter);
  }
  putchar('\n');
}

static bool print_text(struct span body) {
  if (!body.size) return complain("TEXT is empty");
  size_t length = take_u8(&body);
  if (length > body.size) return complain("a key is longer than its chunk");
  char key[MAX_KEY + 1];
  memcpy(key, take(&body, length).bytes, length);
  key[length < MAX_KEY ? length : MAX_KEY] = 0;
  printf("%-12s", key);
  print_escaped(body);
  return true;
}

static bool read_animation(struct image *image, struct span body) {
  if (body.size != 4) return complain("ANIM has %zu bytes, not 4", body.size);
  image->frames = take_u16(&body);
  unsigned duration = take_u16(&body);
  if (!duration) return complain("an animation takes no time");
  image->frame_ms = duration / image->frames;
  return true;
}

static const struct profile *find_profile(uint32_t vendor) {
  for (size_t i = 0; i < sizeof profiles / sizeof *profiles; i++)
    if (profiles[i].vendor == vendor) return &profiles[i];
  return NULL;
}

static bool read_profile(struct image *image, struct span body) {
  if (body.size < 4) return complain("PROF has no vendor");
  uint32_t vendor = take_u32(&body);
  image->profile = find_profile(vendor);
  if (!image->profile && vendor != VENDOR_ACME) return true; /* Others' profiles are ignored. */
  printf("profile     %s: ", image->profile->maker);
  print_escaped(body);
  return true;
}

static bool add_pixels(struct image *image, uint8_t index, size_t count) {
  if (count > area(image) - image->filled) return complain("more data than pixels");
  memset(image->pixels + image->filled, index, count);
  image->filled += count;
  return true;
}

static bool read_data(struct image *image, struct span body) {
  if (!image->palette) return complain("DATA comes before PLTE");
  bool has_counts = image->encoding == RUN_LENGTH;
  if (has_counts && body.size % 2) return complain("a run is cut short");
  while (body.size) {
    size_t count = has_counts ? take_u8(&body) : 1;
    uint8_t index = take_u8(&body);
    if (index > image->colours) return complain("colour %u is not in the palette", index);
    if (!add_pixels(image, index, count)) return false;
  }
  return true;
}

static bool read_chunk(struct image *image, uint32_t tag, struct span body,
                       const struct options *options) {
  if (!image->pixels && tag != TAG('H', 'E', 'A', 'D')) return complain("HEAD must come first");
  switch (tag) {
    case TAG('H', 'E', 'A', 'D'):
      return read_header(image, body);
    case TAG('P', 'L', 'T', 'E'):
      return read_palette(image, body);
    case TAG('B', 'K', 'G', 'D'):
      return read_background(image, body);
    case TAG('T', 'E', 'X', 'T'):
      return !options->text || print_text(body);
    case TAG('A', 'N', 'I', 'M'):
      return read_animation(image, body);
    case TAG('P', 'R', 'O', 'F'):
      return read_profile(image, body);
    case TAG('D', 'A', 'T', 'A'):
      return read_data(image, body);
    case TAG('D', 'O', 'N', 'E'):
      return image->done = true;
    default:
      return islower(tag >> 24) || complain("unknown chunk %08x", tag);
  }
}

static bool read_image(struct image *image, struct span file, const struct options *options) {
  size_t signature = strlen(SIGNATURE);
  if (file.size < signature || memcmp(take(&file, signature).bytes, SIGNATURE, signature))
    return complain("not a TILE image");
  while (!image->done) {
    if (file.size < 6) return complain("the file ends before DONE");
    const char *name = (const char *)file.bytes;
    uint32_t tag = take_u32(&file);
    size_t length = take_u16(&file);
    if (length > file.size) return complain("a chunk is longer than the file");
    if (options->chunks) printf("chunk       %.4s, %zu bytes\n", name, length);
    if (!read_chunk(image, tag, take(&file, length), options)) return false;
  }
  return true;
}

static void print_colour(const struct colour *colour) {
  printf("#%02x%02x%02x", colour->red, colour->green, colour->blue);
}

static void print_summary(const struct image *image) {
  unsigned across = (image->width + image->tile_size - 1) / image->tile_size;
  unsigned down = (image->height + image->tile_size - 1) / image->tile_size;
  printf("size        %u x %u, in %u x %u tiles\n", image->width, image->height, across, down);
  printf("encoding    %s\n", image->encoding == RAW ? "raw" : "run-length");
  printf("colours     %u\n", image->colours);
  if (image->filled < area(image)) printf("missing     %zu pixels\n", area(image) - image->filled);
  if (image->frames) printf("animation   %u frames of %u ms\n", image->frames, image->frame_ms);
  if (image->background) {
    struct colour background = *image->background;
    printf("background  ");
    print_colour(&background);
    putchar('\n');
  }
}

static void print_histogram(const struct image *image) {
  size_t counts[MAX_COLOURS] = {0};
  for (size_t i = 0; i < image->filled; i++) counts[image->pixels[i]]++;
  for (unsigned index = 0; index < MAX_COLOURS; index++) {
    if (!counts[index]) continue;
    printf("%3u ", index);
    print_colour(&image->palette[index]);
    printf(" %6zu ", counts[index]);
    for (size_t i = 0; i < counts[index] * BAR_WIDTH / image->filled; i++) putchar('*');
    putchar('\n');
  }
}

static bool describe(const char *path, const struct options *options) {
  static uint8_t content[MAX_FILE];
  FILE *file = strcmp(path, "-") ? fopen(path, "rb") : stdin;
  if (!file) return complain("%s: %s", path, strerror(errno));
  size_t size = fread(content, 1, sizeof content, file);
  fclose(file);

  struct image image = {0};
  bool valid = read_image(&image, (struct span){content, size}, options);
  if (valid) print_summary(&image);
  if (valid && options->histogram) print_histogram(&image);
  free(image.palette);
  free(image.pixels);
  return valid;
}

static int usage(FILE *stream, int status) {
  fputs("usage: tileinfo [OPTION]... FILE...\n"
        "  -c, --chunks      list the chunks\n"
        "  -g, --histogram   count the pixels of each colour\n"
        "  -t, --text        print the text chunks\n"
        "  -h, --help        print this\n",
        stream);
  return status;
}

int main(int argc, char **argv) {
  static const struct option names[] = {
      {"chunks", no_argument, NULL, 'c'},
      {"histogram", no_argument, NULL, 'g'},
      {"text", no_argument, NULL, 't'},
      {"help", no_argument, NULL, 'h'},
      {NULL, 0, NULL, 0},
  };
  struct options options = {0};
  for (int letter; (letter = getopt_long(argc, argv, "cgth", names, NULL)) != -1;) {
    switch (letter) {
      case 'c':
        options.chunks = true;
        break;
      case 'g':
        options.histogram = true;
        break;
      case 't':
        options.text = true;
        break;
      case 'h':
        return usage(stdout, EXIT_SUCCESS);
      default:
        return usage(stderr, 2);
    }
  }
  if (optind == argc) return usage(stderr, 2);
  bool all_valid = true;
  for (int i = optind; i < argc; i++) all_valid &= describe(argv[i], &options);
  return all_valid ? EXIT_SUCCESS : EXIT_FAILURE;
}
