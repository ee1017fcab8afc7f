// The words are kept in a vector, which is searched for each option.
//> -v undocumented
//> -n <integer> undocumented
//> --name <string> undocumented
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

static std::vector<std::string> words;

static bool has(const std::string &name) {
  return std::find(words.begin(), words.end(), name) != words.end();
}

static std::string value_of(const std::string &name) {
  auto at = std::find(words.begin(), words.end(), name);
  return at != words.end() && ++at != words.end() ? *at : "";
}

int main(int argc, char **argv) {
  words.assign(argv + 1, argv + argc);
  bool verbose = has("-v");
  int count = has("-n") ? std::stoi(value_of("-n")) : 1;
  std::string name = value_of("--name");
  return getchar() == verbose + count + (int)name.size();
}
