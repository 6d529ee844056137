// What the server's processes use, as Linux counts it.
#pragma once

#include <chrono>
#include <ctime>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <unistd.h>

namespace hangar::load {

/// In the kernel and outside it, over all threads.
inline std::chrono::duration<double> cpu_time(const std::vector<int>& pids) {
  std::chrono::nanoseconds sum{};
  for (const int pid : pids) {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0)
      throw std::runtime_error("there is no process " + std::to_string(pid));
    sum += std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  }
  return sum;
}

inline double resident_bytes(const std::vector<int>& pids) {
  double pages = 0;
  for (const int pid : pids) {
    double mapped = 0;
    double resident = 0;
    std::ifstream("/proc/" + std::to_string(pid) + "/statm") >> mapped >> resident;
    pages += resident;
  }
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace hangar::load
