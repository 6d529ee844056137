#include <csignal>
#include <iostream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "load/relay_dialect.hpp"
#include "load/workloads.hpp"
#include "server/net/descriptors.hpp"

namespace hangar::load {
namespace {

void describe(CLI::App& app, Plan& plan) {
  const auto range = [](std::size_t least) { return CLI::Range(least, std::size_t{1'000'000}); };
  const CLI::Range seconds(0.0, 86'400.0);
  app.option_defaults()->always_capture_default();
  app.add_option("workload", plan.workload,
                 "turns: the seats move in turn. hall: only the host moves.\n"
                 "idle: everybody sits still. resume: everybody comes back at once")
      ->required()
      ->check(CLI::IsMember({"turns", "hall", "idle", "resume"}));
  app.add_option("--server", plan.servers,
                 "ws://HOST:PORT or wss://; with several, seats alternate")
      ->required()
      ->allow_extra_args(false);
  app.add_option("--pid", plan.pids, "A server process on this machine, for its CPU and memory")
      ->allow_extra_args(false);
  app.add_option("--rooms", plan.rooms)->check(range(1));
  app.add_option("--seats", plan.seats, "Players in a room")->check(range(2));
  app.add_option("--bytes", plan.bytes, "The size of a move's data")->check(range(10));
  app.add_option("--burst", plan.burst, "Moves in a turn")->check(range(1));
  app.add_option("--rate", plan.rate, "Moves a second in all; 0 is as fast as they are answered")
      ->check(CLI::NonNegativeNumber);
  app.add_option("--seconds", plan.seconds, "How long to measure")->check(seconds);
  app.add_option("--warm-up", plan.warm_up, "Seconds of play before that")->check(seconds);
  app.add_option("--history", plan.history, "Moves first: a player's (idle) or a room's (resume)")
      ->check(range(0));
  app.add_flag("--lazy", plan.lazy, "Ask for the lazy echo");
  app.add_flag("--chat", plan.chat, "Send chat instead of moves");
  app.add_flag("--no-echo", plan.no_echo, "The server does not send a move back to its sender");
  app.add_flag("--await-restart", plan.await_restart, "resume: wait for the relay to restart");
  app.add_flag("--insecure", plan.insecure, "Take any TLS certificate");
}

void print(const Figures& figures, bool json) {
  std::vector<std::string> members;
  for (const auto& [name, value] : figures) {
    members.push_back(json ? fmt::format(R"("{}":{})", name, value)
                           : fmt::format("{:<22}{:>12.2f}\n", name, value));
  }
  std::cout << (json ? fmt::format("{{{}}}\n", fmt::join(members, ","))
                     : fmt::to_string(fmt::join(members, "")));
}

}  // namespace

int run(int argc, char** argv, const Dialects& others) try {
  Plan plan;
  bool json = false;
  std::string dialect = "hangar";
  Dialects dialects = others;
  dialects[dialect] = relay_dialect(plan);

  CLI::App app("Loads a relay of your own, and checks the order and count of every move.");
  describe(app, plan);
  app.add_flag("--json", json, "Print the figures as one JSON object");
  if (!others.empty()) app.add_option("--dialect", dialect)->check(CLI::IsMember(dialects));
  app.footer(
      "Start the relay with these limits set to 0: messages_per_second, creates_per_hour and\n"
      "connections_per_address. The rooms stay in its store until their retention ends.");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  std::signal(SIGPIPE, SIG_IGN);
  if (const auto most = net::raise_descriptor_limit(); plan.rooms * plan.seats >= most)
    throw std::runtime_error(fmt::format("ulimit -n allows fewer than {} connections", most));
  print(measure(plan, dialects.at(dialect)), json);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "hangar-load: " << error.what() << '\n';
  return 1;
}

}  // namespace hangar::load
