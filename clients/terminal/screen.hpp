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

/// Black on one of the terminal's 256 colours, on the same terms.
std::string paint_on(std::uint8_t background, std::string_view text);

struct TerminalSize {
  std::size_t rows = 0;
  std::size_t columns = 0;

  bool operator==(const TerminalSize&) const = default;
};

/// Zeros when standard output is no terminal.
TerminalSize terminal_size();

/// Writes a line and flushes it.
void print_line(std::string_view line);

using Lines = std::vector<std::string>;

void print_lines(const Lines& lines);
void append(Lines& lines, const Lines& more);
/// Side by side. The rows of `left` must have one width.
Lines beside(Lines left, const Lines& right);
std::string repeated(std::string_view text, std::size_t count);

/// A picture that is redrawn in place, the latest remarks beneath it, and a prompt.
///
/// The terminal stays in its usual mode and edits the player's line itself. A redraw touches only
/// the rows above the prompt, so it does not disturb typing, and there is nothing to restore after
/// a crash. On a pipe, or a terminal that is too small, the pictures follow one another instead.
class Screen {
 public:
  /// `picture_rows` is the most that a picture has on a small terminal.
  Screen(std::size_t picture_rows, std::string_view prompt)
      : picture_rows_(picture_rows), prompt_(prompt) {}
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
  std::string prompt_;
  Lines shown_;
  std::deque<std::string> remarks_;
  std::string notice_;
  /// The remarks and notices since the last `show`.
  Lines news_;
  /// The terminal's size at the last redraw in place, or zeros.
  TerminalSize size_;
  /// Above the prompt.
  std::size_t rows_ = 0;
  bool needs_prompt_ = true;
};

}  // namespace hangar::terminal
