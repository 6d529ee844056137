// The command line. CLI11 is slow to compile, so every command is declared in this one file.
#include <functional>
#include <iostream>

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/join.hpp>

#include "clients/terminal/failure.hpp"
#include "clients/terminal/planes/online.hpp"
#include "clients/terminal/planes/verify.hpp"
#include "clients/terminal/screen.hpp"
#include "protocol/json_view.hpp"
#include "protocol/text.hpp"

namespace hangar::terminal {
namespace {

constexpr int bad_usage = 2;

class CommandLine {
 public:
  CommandLine() {
    app_.require_subcommand(1);
    app_.set_version_flag("--version", "hangar " HANGAR_VERSION);
    app_.footer("Example:\n  hangar planes host --name Ana");
    add_planes();
    add_verify();
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
      return job_();
    } catch (const CLI::Success& help_or_version) {
      return app_.exit(help_or_version);
    } catch (const CLI::ParseError& error) {
      const std::vector<std::string> strays = app_.remaining(true);
      const int status =
          complain(strays.empty() ? error.what()
                                  : '"' + strays.front() + "\" is not a command or an option here",
                   bad_usage);
      std::cerr << '\n' << app_.help();
      return status;
    } catch (const BadUsage& error) {
      return complain(error.what(), bad_usage);
    } catch (const std::exception& error) {
      return complain(error.what(), 1);
    }
  }

 private:
  [[nodiscard]] int complain(const std::string& message, int status) const {
    if (room_.json)
      print_line(protocol::dump_json(protocol::Json{{"event", "error"}, {"message", message}}));
    std::cerr << "hangar: " << protocol::made_plain(message) << '\n';
    return status;
  }

  CLI::App& add(CLI::App& parent, const std::string& name, const std::string& summary,
                const std::string& example, std::function<int()> job) {
    return *parent.add_subcommand(name, summary)
                ->footer("Example:\n  " + example)
                ->callback([this, job = std::move(job)] { job_ = job; });
  }

  void add_connection_options(CLI::App& command) {
    command.add_option("--server", room_.server, "The relay (default: ws://127.0.0.1:8080)")
        ->type_name("URL");
    command
        .add_option("--ca-file", room_.ca_file,
                    "Trust these certificates for wss://, not the system's")
        ->type_name("PEM");
    command.add_flag("--json", room_.json, "Print one JSON event a line");
  }

  CLI::App& entering(CLI::App& command) {
    add_connection_options(command);
    command.add_option("--name", room_.name, "Your name, as the others see it")->type_name("NAME");
    command.add_option("--save", room_.save_file, "Keep the game in this file")->type_name("FILE");
    return command;
  }

  CLI::App& joining(CLI::App& command) {
    command.add_option("code", words_, "The five-digit code, or the link")
        ->required()
        ->option_text("CODE or LINK");
    return entering(command);
  }

  CLI::App& resuming(CLI::App& command) {
    command
        .add_option("file,--save", room_.save_file,
                    "The saved game (default: the latest unfinished)")
        ->type_name("FILE");
    add_connection_options(command);
    return command;
  }

  void add_bot_options(CLI::App& command) {
    auto* bot = command.add_option("--bot", bot_.level, "Let a bot play, and exit: hard")
                    ->type_name("LEVEL");
    command
        .add_option("--matches", bot_.matches,
                    "How many matches the bot plays in the room (default: 1)")
        ->check(CLI::Range(1U, 1000U))
        ->needs(bot)
        ->option_text("N");
  }

  void add_planes() {
    CLI::App& game =
        *app_.add_subcommand("planes", "Hide three planes, and find your friend's first");
    game.require_subcommand(1);
    add_bot_options(entering(add(game, "host", "Make a room, and get its code and link",
                                 "hangar planes host --name Ana",
                                 [this] { return planes::host(room_, bot_); })));
    add_bot_options(joining(
        add(game, "join", "Join a friend by code or link", "hangar planes join 48271 --name Dan",
            [this] { return planes::join(boost::join(words_, " "), room_, bot_); })));
    add_bot_options(
        resuming(add(game, "resume", "Go on with a match that was interrupted",
                     "hangar planes resume", [this] { return planes::resume(room_, bot_); })));
  }

  void add_verify() {
    CLI::App& verify =
        add(app_, "verify", "Audit a saved match of Planes, offline", "hangar verify match.json",
            [this] { return planes::verify(room_.save_file, room_.json); });
    verify.add_option("file", room_.save_file, "The saved match")->required()->type_name("FILE");
    verify.add_flag("--json", room_.json, "Print one JSON object for each round");
  }

  CLI::App app_{"Play Hangar's games in a terminal.", "hangar"};
  std::function<int()> job_;
  RoomOptions room_;
  planes::BotOptions bot_;
  /// A code may be typed with a space in it.
  std::vector<std::string> words_;
};

}  // namespace
}  // namespace hangar::terminal

int main(int argc, char** argv) try {
  return hangar::terminal::CommandLine().run(argc, argv);
} catch (const std::exception& error) {
  std::cerr << "hangar: " << error.what() << '\n';
  return 1;
}
