// The same in C++. An input that starts with "!" is rejected with an exception.
#include <istream>
#include <string>

namespace tables {
enum class Dialect { plain, quoted };

std::string load(const std::string &text, Dialect dialect);
std::string load(std::istream &in);

class Table {
 public:
  Table() = default;
  Table(const char *data, size_t size);
  bool append(std::string_view row);

 private:
  std::string rows;
};
}
