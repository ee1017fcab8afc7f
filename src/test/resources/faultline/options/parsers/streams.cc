// A stream splits each word, and errors are thrown.
//> --dry undocumented
//> --port=<integer> undocumented
//> --host=<string> undocumented
#include <cstdio>
#include <sstream>
#include <stdexcept>
#include <string>

static bool dry;
static int port;
static std::string host;

int main(int argc, char **argv) {
  for (int i = 1; i < argc && argv[i][0] == '-'; i++) {
    std::istringstream word(argv[i]);
    std::string key, value;
    std::getline(word, key, '=');
    std::getline(word, value);
    if (key == "--dry") dry = true;
    else if (key == "--port") port = std::stoi(value);
    else if (key == "--host" && !value.empty()) host = value;
    else throw std::runtime_error("unknown option");
  }
  return getchar() == dry + port + (int)host.size();
}
