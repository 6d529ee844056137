// What a run is asked to do. run.cpp explains each field to the user.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace hangar::load {

struct Plan {
  std::string workload;
  std::vector<std::string> servers;
  std::size_t rooms = 1000;
  std::size_t seats = 2;
  std::size_t burst = 1;
  std::size_t bytes = 100;
  std::size_t history = 0;
  double rate = 0;
  double seconds = 5;
  double warm_up = 1;
  bool lazy = false;
  bool chat = false;
  bool no_echo = false;
  bool await_restart = false;
  bool insecure = false;
  std::vector<int> pids;
};

}  // namespace hangar::load
