#include "tables.hh"

#include <cstdlib>
#include <stdexcept>

namespace tables {
std::string load(const std::string &text, Dialect) {
  if (text.rfind("!", 0) == 0) throw std::runtime_error("rejected");
  if (text.rfind("BUG", 0) == 0) abort();
  return text;
}

std::string load(std::istream &in) {
  std::string line;
  std::getline(in, line);
  return load(line, Dialect::plain);
}

Table::Table(const char *data, size_t size) : rows(load(std::string(data, size), Dialect::plain)) {}

bool Table::append(std::string_view row) {
  rows += load(std::string(row), Dialect::plain);
  return true;
}
}
