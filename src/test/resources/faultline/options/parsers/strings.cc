// std::string, std::string_view, and tables of handlers in both kinds of map.
//> -v --verbose undocumented
//> --out <output-file> undocumented
//> --width=<integer 200> undocumented
//> --scale <float> undocumented
//> --mode <choice fast small> undocumented
//> --dry-run undocumented
//> --alpha undocumented
//> --beta undocumented
//> --gamma undocumented
//> --hashed undocumented
#include <cstdio>
#include <fstream>
#include <functional>
#include <map>
#include <sstream>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

struct Settings {
  bool verbose = false, small = false, dry = false, alpha = false, beta = false, gamma = false;
  bool hashed = false;
  int width = 80;
  double scale = 1;
  std::string out;
};

int main(int argc, char **argv) {
  Settings settings;
  std::map<std::string, std::function<void()>> handlers = {
      {"--beta", [&] { settings.beta = true; }},
      {"--alpha", [&] { settings.alpha = true; }},
      {"--gamma", [&] { settings.gamma = true; }}};
  std::unordered_map<std::string, bool *> flags = {{"--hashed", &settings.hashed}};
  std::vector<std::string> words(argv + 1, argv + argc);
  for (size_t i = 0; i < words.size(); i++) {
    const std::string &word = words[i];
    if (word == "-v" || word == "--verbose") {
      settings.verbose = true;
    } else if (word == "--out") {
      settings.out = words.at(++i);
    } else if (word.rfind("--width=", 0) == 0) {
      settings.width = std::stoi(word.substr(8));
      if (settings.width > 200) return 2;
    } else if (word == "--scale") {
      std::istringstream(words.at(++i)) >> settings.scale;
    } else if (word == "--mode") {
      std::string mode = words.at(++i);
      if (mode != "fast" && mode != "small") return 2;
      settings.small = mode == "small";
    } else if (std::string_view(word) == std::string_view("--dry-run")) {
      settings.dry = true;
    } else if (auto handler = handlers.find(word); handler != handlers.end()) {
      handler->second();
    } else if (flags.count(word)) {
      *flags[word] = true;
    } else {
      std::puts("unknown option");
      return 2;
    }
  }
  int first = std::getchar();
  std::ofstream(settings.out) << first;
}
