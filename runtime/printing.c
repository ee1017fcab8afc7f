/* The printf family in the fast variant.
 *
 * From a snapshot, standard output and error go nowhere, yet formatting them takes half the time of
 * a program like readelf. So only the length is worked out. Each string is still read, so that a
 * wild pointer crashes; the checked variant prints in full. */
#include "runtime.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define UNKNOWN (-1L)

struct conversion {
  bool has_sign, alternate;
  long width, precision; /* precision is negative if absent */
  int bits;
};

static long read_number(const char **at, va_list *values) {
  if (**at == '*') return ++*at, va_arg(*values, int);
  long number = 0;
  while (**at >= '0' && **at <= '9' && number < INT32_MAX) number = number * 10 + *(*at)++ - '0';
  return number;
}

static struct conversion read_conversion(const char **at, va_list *values) {
  struct conversion it = {.precision = -1, .bits = 32};
  for (char c; (c = **at) == '-' || c == '0' || c == '+' || c == ' ' || c == '#'; ++*at) {
    it.has_sign |= c == '+' || c == ' ';
    it.alternate |= c == '#';
  }
  it.width = __builtin_labs(read_number(at, values));
  if (**at == '.') ++*at, it.precision = read_number(at, values);
  for (char c; (c = **at) == 'h' || c == 'l' || c == 'z' || c == 'j' || c == 't'; ++*at)
    it.bits = c == 'h' ? greater(it.bits / 2, 8) : 64;
  return it;
}

static long integer_length(struct conversion it, char type, uint64_t value) {
  bool is_signed = type == 'd' || type == 'i', is_hex = type == 'x' || type == 'X';
  int spare = 64 - it.bits;
  int64_t extended = (int64_t)(value << spare) >> spare;
  bool negative = is_signed && extended < 0;
  value = negative ? -(uint64_t)extended : value << spare >> spare;
  long digits = 0;
  for (uint64_t rest = value; rest; digits++) rest = is_hex ? rest >> 4 : rest / 10;
  long prefix = is_signed ? negative || it.has_sign : 2 * (is_hex && it.alternate && value);
  return prefix + greater(digits, it.precision < 0 ? 1 : it.precision);
}

static long value_length(struct conversion it, char type, va_list *values) {
  switch (type) {
    case 'd': case 'i': case 'u': case 'x': case 'X':
      return integer_length(it, type, va_arg(*values, uint64_t));
    case 'c':
      (void)va_arg(*values, int);
      return it.bits == 32 ? 1 : UNKNOWN;
    case 's': {
      const char *text = va_arg(*values, char *);
      if (!text || it.bits != 32) return UNKNOWN;
      return it.precision < 0 ? strlen(text) : strnlen(text, it.precision);
    }
    case '%':
      return it.width ? UNKNOWN : 1;
    default:
      return UNKNOWN;
  }
}

/* UNKNOWN for a format that needs the real printf. */
static long printed_length(const char *at, va_list *values) {
  long total = 0;
  for (; *at; at++) {
    if (*at != '%') {
      total++;
      continue;
    }
    at++;
    struct conversion it = read_conversion(&at, values);
    long length = value_length(it, *at, values);
    if (length == UNKNOWN) return UNKNOWN;
    total += greater(length, it.width);
  }
  return total > INT32_MAX ? UNKNOWN : total;
}

WEAK int __faultline_vfprintf(FILE *stream, const char *format, va_list values) {
  if (faultline_dispatching && format && (stream == stdout || stream == stderr) &&
      faultline_descriptor_kind(stream->_fileno) == SINK) {
    va_list copy;
    va_copy(copy, values);
    long length = printed_length(format, &copy);
    va_end(copy);
    if (length != UNKNOWN) return length;
  }
  return vfprintf(stream, format, values);
}

WEAK int __faultline_vprintf(const char *format, va_list values) {
  return __faultline_vfprintf(stdout, format, values);
}

WEAK int __faultline_fprintf(FILE *stream, const char *format, ...) {
  va_list values;
  va_start(values, format);
  int length = __faultline_vfprintf(stream, format, values);
  va_end(values);
  return length;
}

WEAK int __faultline_printf(const char *format, ...) {
  va_list values;
  va_start(values, format);
  int length = __faultline_vfprintf(stdout, format, values);
  va_end(values);
  return length;
}
