#include "clients/terminal/planes/boards.hpp"

#include <algorithm>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/core.h>

#include "engine/planes/evidence.hpp"

namespace hangar::terminal::planes {
namespace {

constexpr std::size_t columns_with_key = 72;

enum class Mark : std::uint8_t { sky, body, head, miss, hit, wreck, downed_head, pending };

struct Look {
  std::string_view glyph;
  Ink ink;
  std::string_view meaning;
};

constexpr engine::Table<Mark, Look, 8> looks{{{
    {"·", Ink::faint, "not shot"},
    {"#", Ink::cyan, "plane"},
    {"@", Ink::cyan, "its head"},
    {"o", Ink::blue, "miss"},
    {"x", Ink::yellow, "hit"},
    {"*", Ink::red, "wreck"},
    {"X", Ink::red, "downed head"},
    {"?", Ink::bold, "awaits its answer"},
}}};

ByCell<Mark> marks_of(const BoardView& board) {
  ByCell<Mark> marks;
  for (const Plane plane : board.planes) {
    for (const Cell cell : outline_of(plane))
      marks[cell] = cell == plane.head ? Mark::head : Mark::body;
  }
  const Evidence evidence(board.shots);
  for (const Shot shot : board.shots)
    marks[shot.cell] = shot.answer == Answer::miss ? Mark::miss : Mark::hit;
  for (const Cell cell : evidence.wrecks()) marks[cell] = Mark::wreck;
  for (const Shot shot : board.shots) {
    if (is_down(shot.answer)) marks[shot.cell] = Mark::downed_head;
  }
  if (board.pending) marks[*board.pending] = Mark::pending;
  return marks;
}

std::string draw(Mark mark) { return paint(looks[mark].ink, looks[mark].glyph); }

}  // namespace

std::string draw_cell(const BoardView& board, Cell cell) { return draw(marks_of(board)[cell]); }

Lines draw_board(const BoardView& board) {
  Lines rows{paint(Ink::bold, fmt::format("   {:<19.19}", board.title)),
             paint(Ink::faint, "   A B C D E F G H I J")};
  const ByCell<Mark> marks = marks_of(board);
  const std::optional<Cell> latest =
      board.shots.empty() || board.pending ? board.pending : board.shots.back().cell;
  for (const Cell cell : Cells::all()) {
    if (column_of(cell) == 0)
      rows.push_back(paint(Ink::faint, fmt::format("{:>2}", row_of(cell) + 1)));
    rows.back() +=
        " " + (cell == latest ? paint(Ink::inverse, draw(marks[cell])) : draw(marks[cell]));
  }
  return rows;
}

Lines draw_boards(const BoardView& left, const BoardView& right) {
  Lines rows = beside(draw_board(left), draw_board(right));
  boost::trim_right(rows.front());
  if (const auto columns = terminal_size().columns; columns != 0 && columns < columns_with_key)
    return rows;

  const std::array marks{marks_of(left), marks_of(right)};
  std::size_t row = 3;
  for (std::size_t index = 1; index < looks.values.size(); ++index) {
    const auto mark = static_cast<Mark>(index);
    if (std::ranges::count(marks[0].values, mark) + std::ranges::count(marks[1].values, mark) == 0)
      continue;
    rows[row++] += fmt::format("    {} {}", draw(mark), paint(Ink::faint, looks[mark].meaning));
  }
  return rows;
}

}  // namespace hangar::terminal::planes
