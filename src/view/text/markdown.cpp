#include "view/text/markdown.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {
namespace {

/// The part of a format that Markdown can show.
struct Marks {
  bool bold = false;
  bool italic = false;
  bool strikethrough = false;
  std::string link;

  bool operator==(const Marks&) const = default;
};

std::string escaped(std::u32string_view text) {
  std::string result;
  for (const char byte : encode_utf8(text)) {
    if (std::string_view("\\*_`[]<|~").find(byte) != std::string_view::npos) result += '\\';
    result += byte;
  }
  return result;
}

std::string link_address(std::string_view link) {
  std::string address;
  for (const char byte : link) {
    const bool ends_link = static_cast<unsigned char>(byte) <= ' ' ||
                           std::string_view("()<>|\\").find(byte) != std::string_view::npos;
    address +=
        ends_link ? formatted("%{:02X}", static_cast<unsigned char>(byte)) : std::string{byte};
  }
  return address;
}

/// The marks go around the words, because Markdown ignores a mark that has a space on its inside.
std::string marked(std::u32string_view text, const Marks& marks) {
  const std::size_t begin = text.find_first_not_of(U" \t\n");
  if (begin == std::u32string_view::npos) return escaped(text);
  const std::size_t end = text.find_last_not_of(U" \t\n") + 1;
  std::string inner = escaped(text.substr(begin, end - begin));
  if (marks.strikethrough) inner = formatted("~~{}~~", inner);
  if (marks.italic) inner = formatted("*{}*", inner);
  if (marks.bold) inner = formatted("**{}**", inner);
  if (!marks.link.empty()) inner = formatted("[{}]({})", inner, link_address(marks.link));
  return escaped(text.substr(0, begin)) + inner + escaped(text.substr(end));
}

/// Keeps the start of a paragraph from reading as a heading, a quotation or a list item.
std::string with_plain_start(std::string line) {
  const std::size_t digits = line.find_first_not_of("0123456789");
  if (digits == std::string::npos) return line;
  const std::string_view start = std::string_view(line).substr(digits);
  const bool is_mark = digits > 0 ? start.starts_with(". ") || start.starts_with(") ")
                                  : start.starts_with('#') || start.starts_with('>') ||
                                        start.starts_with("- ") || start.starts_with("+ ");
  if (is_mark) line.insert(digits, "\\");
  return line;
}

class MarkdownWriter {
 public:
  explicit MarkdownWriter(const RichText& rich) : rich_(rich), text_(decode_utf8(rich.text)) {}

  std::string write() {
    std::size_t at = 0;
    for (auto block = rich_.blocks.begin(); at < text_.size();) {
      while (block != rich_.blocks.end() && block->span.begin < at) ++block;
      const std::size_t line_end = std::min(text_.find(U'\n', at), text_.size());
      if (block == rich_.blocks.end() || block->span.begin > line_end) {
        add(with_plain_start(inline_text({at, line_end})), false);
        at = line_end + 1;
      } else if (block->kind == TextBlock::Kind::Cell) {
        add(with_plain_start(inline_text({at, block->span.begin})), false);
        at = add_table(block) + 1;
      } else {
        add_line(*block, {at, line_end});
        at = line_end + 1;
      }
    }
    return std::move(result_);
  }

 private:
  using Block = std::vector<TextBlock>::const_iterator;

  void add(const std::string& lines, bool is_item) {
    if (trim(lines).empty()) return;
    if (!result_.empty()) result_ += is_item && follows_item_ ? "\n" : "\n\n";
    result_ += lines;
    follows_item_ = is_item;
  }

  void add_line(const TextBlock& block, TextSpan line) {
    if (block.kind == TextBlock::Kind::Heading) {
      const auto level = static_cast<std::size_t>(std::clamp(block.level, 1, 6));
      if (!line.empty()) add(std::string(level, '#') + " " + inline_text(line, true), false);
      return;
    }
    const std::u32string_view content =
        std::u32string_view(text_).substr(line.begin, line.end - line.begin);
    const std::size_t digits = std::min(content.find_first_not_of(U"0123456789"), content.size());
    std::string marker = "-";
    const auto is_gap = [&](std::size_t at) {
      return at < content.size() && (content[at] == U' ' || content[at] == U'\t');
    };
    if (digits > 0 && content.substr(digits).starts_with(U'.') && is_gap(digits + 1)) {
      marker = encode_utf8(content.substr(0, digits + 1));
      line.begin += digits + 2;
    } else if (is_gap(1) && is_bullet(content[0])) {
      line.begin += 2;
    }
    const auto depth = static_cast<std::size_t>(std::clamp(block.level, 1, 12) - 1);
    add(std::string(4 * depth, ' ') + marker + " " + inline_text(line), true);
  }

  /// Adds the table whose first cell is `first`, and returns where its text ends.
  std::size_t add_table(Block first) {
    std::map<std::int32_t, std::vector<std::string>> rows;
    std::size_t end = first->span.begin;
    std::size_t width = 0;
    for (auto cell = first; cell != rich_.blocks.end(); ++cell) {
      const bool is_own = cell->kind == TextBlock::Kind::Cell && cell->table == first->table;
      if (!is_own && cell->span.begin > end) break;
      if (!is_own) continue;
      std::vector<std::string>& row = rows[cell->row];
      const auto column = static_cast<std::size_t>(cell->column);
      row.resize(std::max(row.size(), column + 1));
      const std::string content = inline_text(cell->span);
      for (const std::string_view line : split(content, '\n'))
        row[column] += (row[column].empty() ? "" : "<br>") + std::string(line);
      width = std::max(width, row.size());
      end = std::max(end, cell->span.end);
    }
    std::vector<std::string> lines;
    for (auto& [index, row] : rows) {
      row.resize(width);
      lines.push_back("| " + join(row, " | ") + " |");
      if (lines.size() == 1)
        lines.push_back("|" + join(std::vector<std::string>(width, "---"), "|") + "|");
    }
    add(join(lines, "\n"), false);
    return end;
  }

  static bool is_bullet(char32_t character) {
    const bool is_in_symbol_font = character >= 0xE000 && character <= 0xF8FF;
    return is_in_symbol_font ||
           std::u32string_view(U"•◦▪■‣·–-*").find(character) != std::u32string_view::npos;
  }

  /// Returns the marks of the character at `at`, and where they may change next.
  std::pair<Marks, std::size_t> marks_at(std::size_t at) const {
    const auto run = std::ranges::upper_bound(rich_.runs, at, {},
                                              [](const TextRun& each) { return each.span.end; });
    if (run == rich_.runs.end()) return {{}, text_.size()};
    if (run->span.begin > at) return {{}, run->span.begin};
    const TextFormat& format = run->format;
    return {{format.bold, format.italic, format.strikethrough, format.link}, run->span.end};
  }

  /// A heading is bold by its style, which needs no mark.
  std::string inline_text(TextSpan span, bool is_heading = false) const {
    std::string result;
    std::u32string pending;
    Marks pending_marks;
    for (std::size_t at = span.begin; at < span.end;) {
      auto [marks, end] = marks_at(at);
      marks.bold = marks.bold && !is_heading;
      if (marks != pending_marks || pending.ends_with(U'\n')) {
        result += marked(pending, pending_marks);
        pending.clear();
      }
      end = std::min(end, span.end);
      pending += text_.substr(at, end - at);
      pending_marks = std::move(marks);
      at = end;
    }
    return result + marked(pending, pending_marks);
  }

  const RichText& rich_;
  std::u32string text_;
  std::string result_;
  bool follows_item_ = false;
};

}  // namespace

std::string markdown_of(const RichText& rich) {
  const bool has_marks = std::ranges::any_of(rich.runs, [](const TextRun& run) {
    return run.format.bold || run.format.italic || run.format.strikethrough ||
           !run.format.link.empty();
  });
  return has_marks || !rich.blocks.empty() ? MarkdownWriter(rich).write() : rich.text;
}

}  // namespace deskhand
