// Writes the expert's opening book:
//
//   cmake --build --preset release --target make-book
//   build/release/bin/make-book > engine/planes/opening_book.inc
#include <iostream>

#include "engine/planes/evidence.hpp"
#include "engine/planes/opening_book.hpp"

namespace {

using namespace hangar::engine::planes;

void write_lines(std::vector<Shot>& shots) {
  if (Evidence(shots).odds().fleets <= book_fleets) return;
  const Cell cell = work_out_book_shot(shots);
  std::cout << "{\"" << book_key(shots) << "\", " << static_cast<int>(cell) << "},\n";
  for (std::uint8_t answer = 0; answer < answer_count; ++answer) {
    shots.push_back({cell, Answer{answer}});
    write_lines(shots);
    shots.pop_back();
  }
}

}  // namespace

int main() {
  std::cout
      << "// Written by engine/tools/make_book.cpp: the answers so far, and the cell to shoot.\n";
  std::vector<Shot> shots;
  write_lines(shots);
}
