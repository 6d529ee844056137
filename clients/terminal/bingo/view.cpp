#include "clients/terminal/bingo/view.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "clients/terminal/failure.hpp"

namespace hangar::terminal::bingo {
namespace {

constexpr std::size_t glyph_rows = 5;
constexpr std::size_t glyph_stride = 5;
constexpr std::string_view glyph_names = "0123456789BINGO-";
constexpr std::array<std::string_view, glyph_rows> glyphs{
    "####  ##  #### #### #  # #### #### #### #### #### ###  ###  #  #  ###  ##       ",
    "#  #   #     #    # #  # #    #       # #  # #  # #  #  #   ## # #    #  #      ",
    "#  #   #  ####  ### #### #### ####   #  #### #### ###   #   # ## # ## #  # #### ",
    "#  #   #  #       #    #    # #  #  #   #  #    # #  #  #   #  # #  # #  #      ",
    "####  ### #### ####    # #### ####  #   #### #### ###  ###  #  #  ###  ##       ",
};

bool is_called(std::span<const Ball> calls, unsigned ball) {
  return std::ranges::count(calls, ball) != 0;
}

}  // namespace

Lines draw_big_number(std::span<const Ball> calls, Balls balls, std::size_t scale) {
  const std::string text = calls.empty() ? "--" : name_of(calls.back(), balls);
  Lines rows;
  for (const std::string_view strip : glyphs) {
    std::string row = "  ";
    for (const char letter : text) {
      const std::string_view dots =
          letter == ' ' ? " " : strip.substr(glyph_names.find(letter) * glyph_stride, glyph_stride);
      for (const char dot : dots) row += repeated(dot == '#' ? "█" : " ", 2 * scale);
    }
    rows.insert(rows.end(), scale, paint(Ink::yellow, row));
  }
  return rows;
}

Lines draw_called(std::span<const Ball> calls, Balls balls) {
  const bool lettered = balls == Balls::seventy_five;
  const unsigned per_row = lettered ? 15 : 20;
  Lines rows;
  for (unsigned ball = 1; ball <= count_of(balls); ++ball) {
    if (ball % per_row == 1)
      rows.push_back(lettered ? paint(Ink::bold, fmt::format("  {}", "BINGO"[rows.size()])) : " ");
    const std::string number = fmt::format("{:>2}", ball);
    if (!is_called(calls, ball)) {
      rows.back() += paint(Ink::faint, "  ·");
    } else {
      rows.back() += " " + paint(ball == calls.back() ? Ink::inverse : Ink::green, number);
    }
  }
  return rows;
}

Lines draw_card(const Card& card, std::span<const Ball> calls) {
  const bool lettered = card.rows() == card.columns;
  const std::string edge = repeated("─", 4 * card.columns);
  Lines rows{lettered ? "┌──B───I───N───G───O─┐" : "┌" + edge + "┐"};
  for (std::size_t row = 0; row < card.rows(); ++row) {
    std::string line = "│";
    for (const Ball ball : card.row(row)) {
      if (ball == 0) {
        line += lettered ? paint(Ink::green, "FREE") : paint(Ink::faint, "  · ");
      } else {
        line += is_called(calls, ball) ? paint(Ink::green, fmt::format("[{:>2}]", ball))
                                       : fmt::format(" {:>2} ", ball);
      }
    }
    rows.push_back(line + "│");
  }
  rows.push_back("└" + edge + "┘");
  return rows;
}

std::string_view describe(Pattern pattern, Balls balls) {
  if (pattern == Pattern::full) return balls == Balls::ninety ? "full house" : "full card";
  return pattern == Pattern::line ? "line" : "two lines";
}

Event call_event(std::span<const Ball> calls) {
  return {{"event", "call"}, {"number", calls.size()}, {"ball", calls.back()}};
}

Balls balls_for(unsigned count, bool needs_cards) {
  const auto balls = balls_of(count);
  if (balls && (has_cards(*balls) || !needs_cards)) return *balls;
  throw BadUsage(needs_cards ? "--balls takes 75 or 90 here. 99 balls are for home-made cards, so "
                               "they are only called."
                             : "--balls takes 75, 90 or 99.");
}

}  // namespace hangar::terminal::bingo
