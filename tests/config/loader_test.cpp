#include "config/loader.hpp"

#include "config/keys.hpp"
#include "tests/support/testing.hpp"

namespace hangar::testing {
namespace {

config::Settings load_text(const std::string& text) {
  const TempFolder folder;
  std::ofstream(folder.path() / "a.toml") << text;
  return config::load(folder.path() / "a.toml", {}).settings;
}

std::string complaint_about(const std::string& text) {
  try {
    load_text(text);
  } catch (const config::ConfigError& error) {
    const std::string message = error.what();
    return message.substr(message.find("a.toml"));
  }
  return "none";
}

}  // namespace

TEST_CASE("the shipped file sets every key, to its default") {
  config::Settings defaults;
  const std::string shipped = read_text(in_source("config/hangar.toml"));
  CHECK(config::differences(load_text(shipped), defaults).empty());
  for (const config::Key& key : config::keys_of(defaults)) {
    CHECK_MESSAGE(
        shipped.find("\n" + key.name.substr(key.name.find('.') + 1) + " = ") != std::string::npos,
        key.name);
  }
}

TEST_CASE("printed settings read back the same") {
  const config::Settings settings =
      config::load(
          "", {"HANGAR_SERVER_LISTEN=[::]:1", "HANGAR_SERVER_ADMIN_LISTEN=",
               "HANGAR_SERVER_TRUSTED_PROXIES=10.0.0.0/8, ::1,", "HANGAR_ROOMS_RETENTION=1500ms",
               "HANGAR_SERVER_ALLOWED_ORIGINS=HTTPS://A.example:443/",
               "HANGAR_STORAGE_PATH=a \"b\"\\\nc"})
          .settings;
  CHECK(settings.server.allowed_origins == std::vector<std::string>{"https://a.example"});
  CHECK(config::differences(settings, {}).size() == 6);
  CHECK(config::differences(load_text(config::to_toml(settings)), settings).empty());
}

TEST_CASE("a mistake is named by file, line and key") {
  CHECK(complaint_about("[rooms]\n\nretension = \"1h\"") ==
        "a.toml:3: unknown key \"rooms.retension\"; did you mean rooms.retention?");
  CHECK(complaint_about("[limits]\nlog_size = 5").ends_with("did you mean rooms.log_size?"));
  CHECK(complaint_about("[rooms]\nlog_size = 0").starts_with("a.toml:2: rooms.log_size must be"));
  CHECK(
      complaint_about("[rooms]\nretention = 90").starts_with("a.toml:2: rooms.retention must be"));
  CHECK(complaint_about("[rooms]\nretention = 90s").ends_with("in \"retention = 90s\""));
  CHECK(complaint_about("[rooms]\nretention = \"99999999999999999999h\"")
            .starts_with("a.toml:2: rooms"));
}

}  // namespace hangar::testing
