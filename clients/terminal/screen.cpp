#include "clients/terminal/screen.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ranges>
#include <utility>

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace hangar::terminal {
namespace {

constexpr std::size_t min_remark_rows = 3;
constexpr std::size_t max_remark_rows = 10;
constexpr std::size_t min_columns = 50;

constexpr std::string_view save_cursor = "\0337";
constexpr std::string_view restore_cursor = "\0338";

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_capable_terminal() {
  static const bool capable = ::isatty(STDOUT_FILENO) != 0 && variable("TERM") != "dumb";
  return capable;
}

bool is_coloured() {
  static const bool coloured = is_capable_terminal() && variable("NO_COLOR").empty();
  return coloured;
}

void put(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

/// Splits a line after each `columns` characters, at a space where there is one. Colour codes take
/// no room, and characters from U+3000 on, emoji among them, take two columns.
void wrap(std::string_view line, std::size_t columns, Lines& rows) {
  std::size_t width = 0;
  std::size_t space = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const auto byte = static_cast<unsigned char>(line[i]);
    if (byte == '\x1b') {
      i = line.find('m', i);
      continue;
    }
    if (byte == ' ') space = i;
    if (byte < 0x80 || byte >= 0xC0) width += byte >= 0xE3 ? 2 : 1;
    if (width > columns) {
      const std::size_t cut = space > 0 ? space : i;
      rows.emplace_back(line.substr(0, cut));
      return wrap(line.substr(space > 0 ? cut + 1 : cut), columns, rows);
    }
  }
  rows.emplace_back(line);
}

}  // namespace

std::string paint(Ink ink, std::string_view text) {
  if (!is_coloured()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), text);
}

std::string paint_on(std::uint8_t background, std::string_view text) {
  return is_coloured() ? fmt::format("\x1b[38;5;16;48;5;{}m{}\x1b[0m", background, text)
                       : std::string(text);
}

TerminalSize terminal_size() {
  winsize window{};
  if (is_capable_terminal()) ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
  return {window.ws_row, window.ws_col};
}

void print_lines(const Lines& lines) { std::ranges::for_each(lines, print_line); }

void append(Lines& lines, const Lines& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

Lines beside(Lines left, const Lines& right) {
  for (std::size_t row = 0; row < std::min(left.size(), right.size()); ++row)
    left[row] += "    " + right[row];
  return left;
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

void print_line(std::string_view line) { put(fmt::format("{}\n", line)); }

Screen::~Screen() {
  if (size_.rows != 0) put("\r\x1b[K");
}

void Screen::remark(std::string line) {
  remarks_.push_back(news_.emplace_back(std::move(line)));
  if (remarks_.size() > max_remark_rows) remarks_.pop_front();
}

void Screen::notice(std::string line) { notice_ = news_.emplace_back(std::move(line)); }

void Screen::clear_remarks() { remarks_.clear(); }

void Screen::note_input() {
  notice_.clear();
  needs_prompt_ = true;
}

void Screen::show(Lines picture) {
  const TerminalSize size = terminal_size();
  // The last two rows are the prompt, and the row that Enter moves to.
  const bool fits = size.rows >= picture_rows_ + min_remark_rows + 2 && size.columns >= min_columns;

  if (!fits) {
    print_lines(news_);
    if (picture != shown_) print_lines(picture);
    size_ = {};
  } else if (picture != shown_ || !news_.empty() || needs_prompt_ || size != size_) {
    // Scroll what was there out of the way, rather than erase it.
    if (size != std::exchange(size_, size)) {
      put(std::string(size.rows, '\n'));
      needs_prompt_ = true;
    }
    const std::size_t rows = std::min(
        size.rows - 2, std::max(picture_rows_ + max_remark_rows, picture.size() + min_remark_rows));
    needs_prompt_ |= std::exchange(rows_, rows) != rows;
    redraw(picture, rows, size.columns);
  }
  shown_ = std::move(picture);
  news_.clear();
}

void Screen::redraw(const Lines& picture, std::size_t rows, std::size_t columns) {
  Lines all;
  for (const std::string& line : picture) {
    // The terminal wraps a link itself, so that it can still be copied whole.
    if (line.starts_with("http") && line.size() > columns) {
      all.push_back(line);
      all.resize(all.size() + ((line.size() - 1) / columns));
    } else {
      wrap(line, columns, all);
    }
  }
  Lines said;
  if (!notice_.empty()) wrap(notice_, columns, said);
  for (const std::string& remark : std::views::reverse(remarks_)) {
    Lines wrapped;
    wrap(remark, columns, wrapped);
    if (all.size() + said.size() + wrapped.size() > rows) break;
    said.insert(said.begin(), wrapped.begin(), wrapped.end());
  }
  append(all, said);
  all.resize(rows);

  std::string out = needs_prompt_ ? "" : std::string(save_cursor);
  for (std::size_t row = 0; row < rows; ++row) out += fmt::format("\x1b[{};1H\x1b[K", row + 1);
  for (std::size_t row = 0; row < rows; ++row) {
    out += fmt::format("\x1b[{};1H{}", row + 1, all[row]);
  }
  out += std::exchange(needs_prompt_, false) ? fmt::format("\x1b[{};1H\x1b[J{}", rows + 1, prompt_)
                                             : std::string(restore_cursor);
  put(out);
}

}  // namespace hangar::terminal
