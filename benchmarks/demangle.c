/* A libFuzzer harness for the C++ demangler in binutils' libiberty. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

char *cplus_demangle_v3(const char *mangled, int options);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  enum { PARAMETERS = 1, QUALIFIERS = 2 };
  char *name = strndup((const char *)data, size);
  free(cplus_demangle_v3(name, PARAMETERS | QUALIFIERS));
  free(name);
  return 0;
}
