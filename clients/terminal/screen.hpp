// Standard output as a player's screen.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace hangar::terminal {

/// Each is its ANSI code.
enum class Ink : std::uint8_t {
  bold = 1,
  faint = 2,
  inverse = 7,
  red = 31,
  green = 32,
  yellow = 33,
  blue = 34,
  cyan = 36,
};

/// Plain text unless standard output is a terminal and NO_COLOR is unset or empty.
std::string paint(Ink ink, std::string_view text);

/// 80 when standard output is no terminal.
std::size_t terminal_columns();

/// Writes a line and flushes it.
void print_line(std::string_view line);

using Lines = std::vector<std::string>;

/// A picture that is redrawn in place, the latest remarks beneath it, and a prompt.
///
/// The terminal stays in its usual mode and edits the player's line itself. A redraw touches only
/// the rows above the prompt, so it does not disturb typing, and there is nothing to restore after
/// a crash. On a pipe, or a terminal that is too small, the pictures follow one another instead.
class Screen {
 public:
  /// `picture_rows` is the most that a picture will have.
  explicit Screen(std::size_t picture_rows) : picture_rows_(picture_rows) {}
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  void remark(std::string line);
  /// A remark that stands only until the player's next line.
  void notice(std::string line);
  void clear_remarks();
  /// The player has pressed Enter.
  void note_input();
  void show(Lines picture);

 private:
  void redraw(const Lines& picture, std::size_t rows, std::size_t columns);

  std::size_t picture_rows_;
  Lines shown_;
  std::deque<std::string> remarks_;
  std::string notice_;
  /// The remarks and notices since the last `show`.
  Lines news_;
  /// The terminal's size at the last redraw in place, or zeros.
  std::pair<std::size_t, std::size_t> size_;
  bool needs_prompt_ = true;
};

}  // namespace hangar::terminal
