/* A libFuzzer harness for jq's JSON parser and printer. */
#include <stddef.h>
#include <stdint.h>

#include "jv.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  jv value = jv_parse_sized((const char *)data, (int)size);
  jv_free(jv_is_valid(value) ? jv_dump_string(value, JV_PRINT_SORTED) : value);
  return 0;
}
