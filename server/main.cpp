#include <iostream>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>
#include <unistd.h>

#include "config/loader.hpp"
#include "server/service.hpp"

namespace {

constexpr int bad_usage = 2;

struct Options {
  std::string config_file;
  bool check_config = false;
  bool print_config = false;
};

std::vector<std::string> environment() {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable)
    variables.emplace_back(*variable);
  return variables;
}

int act_on(const Options& options) {
  const auto loaded = hangar::config::load(options.config_file, environment());
  if (!options.check_config && !options.print_config) return hangar::serve(loaded);
  for (const std::string& warning : loaded.warnings) std::cerr << "warning: " << warning << '\n';
  std::cout << (options.print_config ? hangar::config::to_toml(loaded.settings)
                                     : "The configuration is valid.\n");
  return 0;
}

}  // namespace

int main(int argc, char** argv) try {
  Options options;
  CLI::App app("Hangar's relay: rooms with a 5-digit code and a log that loses nothing.",
               "hangar-server");
  app.add_option("--config", options.config_file, "Read settings from a TOML file")
      ->type_name("FILE");
  app.add_flag("--check-config", options.check_config, "Check the settings, and exit");
  app.add_flag("--print-config", options.print_config, "Print the settings in force, and exit");
  app.set_version_flag("--version", "hangar-server " HANGAR_VERSION);
  app.footer(
      "HANGAR_<TABLE>_<KEY> overrides a key:\n  HANGAR_SERVER_LISTEN=0.0.0.0:8080 hangar-server");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : bad_usage;
  }
  return act_on(options);
} catch (const hangar::config::ConfigError& error) {
  std::cerr << "hangar-server: " << error.what() << '\n';
  return bad_usage;
} catch (const std::exception& error) {
  std::cerr << "hangar-server: " << error.what() << '\n';
  return 1;
}
