#include "engine/planes/lookahead.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <span>
#include <utility>

namespace hangar::engine::planes {
namespace {

/// Logarithms have this many bits after the point.
constexpr unsigned fraction_bits = 16;
/// A sure head is worth 1.25 bits.
constexpr std::int64_t head_bonus = std::int64_t{5} << (fraction_bits - 2);
/// Among this many fleets, two cells score the same only if one is the other's mirror image.
constexpr std::size_t ties_are_symmetries_above = 100;

/// n × log2(n). Squaring a number between 1 and 2 doubles its logarithm, which brings the next bit
/// of that in front of the point.
constexpr std::int64_t work_out_n_log_n(std::uint32_t n) {
  if (n == 0) return 0;
  const auto whole = static_cast<unsigned>(std::bit_width(n) - 1);
  std::uint64_t mantissa = (std::uint64_t{n} << 31U) >> whole;
  std::int64_t logarithm = whole;
  for (unsigned bit = 0; bit < fraction_bits; ++bit) {
    mantissa = (mantissa * mantissa) >> 31U;
    const std::uint64_t carry = mantissa >> 32U;
    logarithm = (2 * logarithm) + static_cast<std::int64_t>(carry);
    mantissa >>= carry;
  }
  return n * logarithm;
}

constexpr auto small_n_log_n = [] {
  std::array<std::int64_t, 1024> table{};
  for (std::uint32_t n = 0; n < table.size(); ++n) table[n] = work_out_n_log_n(n);
  return table;
}();

std::int64_t n_log_n(std::uint32_t n) {
  return n < small_n_log_n.size() ? small_n_log_n[n] : work_out_n_log_n(n);
}

/// Each plane's answers and cells, in the shape that the inner loops want.
struct Tables {
  Tables() {
    for (const Position position : Positions::all()) {
      const Plane plane = atlas.plane[position];
      std::size_t count = 0;
      for (const Cell cell : atlas.cells[position]) {
        answers[cell][position] =
            static_cast<std::uint8_t>(cell == plane.head ? down(plane.facing) : Answer::hit);
        if (cell != plane.head) bodies[position][count++] = cell;
      }
    }
  }

  /// A miss is 0 and planes do not overlap, so a fleet's answer is the sum of its planes'.
  ByCell<ByPosition<std::uint8_t>> answers;
  ByPosition<std::array<Cell, 9>> bodies;
};

/// The fleets that fit, which the search reorders in place, and the heads that are found.
struct Field {
  std::span<FleetPositions> fleets;
  Cells heads;
  unsigned planes_left = 0;
};

/// Left uninitialised, since a hundred are set aside for every position searched.
struct Candidate {
  std::int64_t score;
  Cell cell;
};

struct Candidates {
  std::array<Candidate, cell_count> items;
  std::size_t count = 0;

  std::span<Candidate> all() { return std::span(items).first(count); }
};

Lookahead once_ahead(std::size_t fleets) {
  return fleets > 3000 ? Lookahead{} : Lookahead{.depth = 1, .width = 8};
}

class Search {
 public:
  std::vector<Cell> best(const Field& field, Lookahead effort) {
    Candidates candidates = score(field);
    keep_best(candidates, field, effort.depth == 0 ? 1 : effort.width);
    if (candidates.count == 1) return {candidates.items[0].cell};

    std::vector<Cell> cells;
    std::uint64_t fewest = std::numeric_limits<std::uint64_t>::max();
    for (const Candidate& candidate : candidates.all()) {
      const std::uint64_t shots = shots_from(field, candidate.cell, effort.depth - 1);
      if (shots < fewest) cells.clear();
      if (shots <= fewest) cells.push_back(candidate.cell);
      fewest = std::min(fewest, shots);
    }
    return cells;
  }

 private:
  /// The shots that all fleets take together, if `cell` is next and play goes on at `depth`.
  std::uint64_t shots_from(const Field& field, Cell cell, unsigned depth) {
    const ByPosition<std::uint8_t>& answers = tables_.answers[cell];
    std::uint64_t shots = field.fleets.size();
    Field rest = field;
    for (std::uint8_t answer = 0; !rest.fleets.empty(); ++answer) {
      const auto others = std::ranges::partition(rest.fleets, [&](const FleetPositions& fleet) {
        return answers[fleet[0]] + answers[fleet[1]] + answers[fleet[2]] == answer;
      });
      if (Answer{answer} == Answer::down_up) {
        rest.heads.insert(cell);
        --rest.planes_left;
      }
      shots += shots_in(
          {rest.fleets.first(rest.fleets.size() - others.size()), rest.heads, rest.planes_left},
          depth);
      rest.fleets = others;
    }
    return shots;
  }

  std::uint64_t shots_in(const Field& field, unsigned depth) {
    if (field.fleets.size() <= 1 || field.planes_left == 0)
      return field.fleets.size() * field.planes_left;
    if (depth > 0)
      return shots_from(field, best(field, once_ahead(field.fleets.size())).front(), depth);
    Candidates candidates = score(field);
    return shots_from(field, std::ranges::max(candidates.all(), {}, &Candidate::score).cell, 0);
  }

  /// With n fleets, an answer that c of them give tells log2(n / c) bits. So the sum of c × log2(c)
  /// over the answers is least for the cell that tells the most.
  Candidates score(const Field& field) {
    Positions present;
    for (const FleetPositions& fleet : field.fleets) {
      for (const Position position : fleet) {
        present.insert(position);
        ++weights_[position];
      }
    }
    Cells open;
    for (const Position position : present) {
      const std::uint32_t weight = std::exchange(weights_[position], 0);
      const Cell head = atlas.plane[position].head;
      if (field.heads.contains(head)) continue;
      open |= atlas.cells[position];
      counts_[head].heads += weight;
      counts_[head].facings += n_log_n(weight);
      for (const Cell cell : tables_.bodies[position]) counts_[cell].bodies += weight;
    }
    return weigh(open, static_cast<std::uint32_t>(field.fleets.size()));
  }

  Candidates weigh(const Cells& open, std::uint32_t fleets) {
    Candidates candidates;
    std::optional<Cell> sure_head;
    for (const Cell cell : open) {
      const auto [facings, heads, bodies] = std::exchange(counts_[cell], {});
      if (heads == fleets) sure_head = cell;
      if (bodies == fleets) continue;
      candidates.items[candidates.count++] = {
          (head_bonus * heads) - facings - n_log_n(bodies) - n_log_n(fleets - heads - bodies),
          cell};
    }
    // It has to be shot some time, and the sooner its outline is known the better.
    if (sure_head) {
      candidates.items[0].cell = *sure_head;
      candidates.count = 1;
    }
    return candidates;
  }

  static void keep_best(Candidates& candidates, const Field& field, std::size_t width) {
    std::ranges::sort(candidates.all(), {},
                      [](const Candidate& one) { return std::pair(-one.score, one.cell); });
    if (field.fleets.size() > ties_are_symmetries_above) {
      candidates.count -= std::ranges::unique(candidates.all(), {}, &Candidate::score).size();
    }
    candidates.count = std::min(candidates.count, width);
  }

  struct Counts {
    std::int64_t facings = 0;
    std::uint32_t heads = 0;
    std::uint32_t bodies = 0;
  };

  static const Tables& shared_tables() {
    static const Tables tables;
    return tables;
  }

  const Tables& tables_ = shared_tables();
  // These two are all zero between calls of `score`.
  ByPosition<std::uint32_t> weights_;
  ByCell<Counts> counts_;
};

}  // namespace

Lookahead Lookahead::live(std::size_t fleets) {
  return fleets <= 60 ? Lookahead{.depth = 2, .width = 12} : once_ahead(fleets);
}

std::vector<Cell> best_shots(const Evidence& evidence, Lookahead effort) {
  std::vector<FleetPositions> fleets = evidence.fleet_positions();
  return Search().best(
      {fleets, evidence.heads(), static_cast<unsigned>(fleet_size) - evidence.planes_down()},
      effort);
}

}  // namespace hangar::engine::planes
