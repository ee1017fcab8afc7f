#include <cstdio>
#include <stdexcept>
#include <vector>

class Palette {
 public:
  explicit Palette(int size) : colours_(size) {}
  int colour(int index) const {
    if (index == 0) throw std::invalid_argument("none");
    return colours_[index];
  }

 private:
  std::vector<int> colours_;
};

static void check(int depth) {
  if (depth > 16) throw std::runtime_error("too deep");
}

int main() {
  int bug = std::getchar(), value = std::getchar();
  Palette palette(4);
  try {
    palette.colour(0);
  } catch (const std::invalid_argument &) {
    value += 1;
  }
  if (bug == 'e') check(value); /* cause e */
  return bug == 'x' ? palette.colour(value) : 0; /* cause x */
}
