#include "view/budget.hpp"

#include <algorithm>
#include <span>

#include "view/render.hpp"

namespace deskhand {
namespace {

constexpr std::size_t room_for_ref = 11;
constexpr std::size_t room_for_fold = 24;
constexpr std::size_t max_period = 4;
constexpr std::size_t min_repeats = 5;
/// A shortened run keeps this many groups, which is enough to show its pattern.
constexpr std::size_t min_shown = 2;

enum class Relevance : std::uint8_t { Ordinary, Dialog, Focus };

struct Line {
  std::size_t size = 0;
  std::size_t parent = no_node;
  /// A digest of the line's role and the roles of all its descendants.
  Digest shape = 0;
  /// The number of similar groups before this line's group. If the line is inside several runs,
  /// this is the highest such number.
  std::size_t repeat = 0;
  Relevance relevance = Relevance::Ordinary;
};

/// Finds repeating patterns among `siblings`, such as label, field, label, field, and sets
/// `repeat`.
void mark_repeats(std::vector<Line>& lines, std::span<const std::size_t> siblings) {
  for (std::size_t start = 0; start < siblings.size();) {
    std::size_t best_period = 1;
    std::size_t best_end = start + 1;
    for (std::size_t period = 1; period <= max_period; ++period) {
      std::size_t end = start + period;
      while (end < siblings.size() &&
             lines[siblings[end]].shape == lines[siblings[end - period]].shape)
        ++end;
      if (end > best_end && end - start >= period * min_repeats) {
        best_period = period;
        best_end = end;
      }
    }
    for (std::size_t at = start; at < best_end; ++at)
      lines[siblings[at]].repeat = (at - start) / best_period;
    start = best_end;
  }
}

std::vector<Line> lines_of(const NamedTree& named, const std::vector<Entry>& entries,
                           bool with_bounds) {
  std::vector<Line> lines(entries.size());
  // The last list holds the lines that have no parent.
  std::vector<std::vector<std::size_t>> children(entries.size() + 1);
  std::vector<std::size_t> open;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Node& node = named.tree[entries[index].node];
    Line& line = lines[index];
    open.resize(std::min(open.size(), entries[index].depth));
    if (!open.empty()) line.parent = open.back();
    children[std::min(line.parent, entries.size())].push_back(index);
    open.push_back(index);
    line.size = indented_line(element_of(named, entries[index]), with_bounds).size() + room_for_ref;
    if (named.tree.enclosing(entries[index].node, {Role::Window}) != no_node)
      line.relevance = Relevance::Dialog;
    if (node.states.has(State::Focused)) line.relevance = Relevance::Focus;
  }
  for (std::size_t index = entries.size(); index-- > 0;) {
    Hasher shape;
    shape.add(static_cast<std::uint64_t>(named.tree[entries[index].node].role));
    for (const std::size_t child : children[index]) {
      shape.add(lines[child].shape);
      lines[index].relevance = std::max(lines[index].relevance, lines[child].relevance);
    }
    lines[index].shape = shape.digest();
  }
  for (const std::vector<std::size_t>& siblings : children) mark_repeats(lines, siblings);
  for (Line& line : lines) {
    if (line.parent != no_node) line.repeat = std::max(line.repeat, lines[line.parent].repeat);
  }
  return lines;
}

std::size_t size_of(const std::vector<Line>& lines, const std::vector<bool>& kept) {
  std::size_t size = 0;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (kept[index])
      size += lines[index].size + (index > 0 && !kept[index - 1] ? room_for_fold : 0);
  }
  return size;
}

/// Returns the greatest number from `low` to `high` for which the lines that `choose` keeps fit in
/// the budget. Returns `low` if no number fits.
template <typename Choose>
std::size_t greatest_fitting(const std::vector<Line>& lines, std::size_t budget, std::size_t low,
                             std::size_t high, Choose choose) {
  while (low < high) {
    const std::size_t middle = high - ((high - low) / 2);
    if (size_of(lines, choose(middle)) <= budget) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

}  // namespace

std::vector<Entry> fit_entries(const NamedTree& named, const std::vector<Entry>& entries,
                               std::size_t budget, bool with_bounds) {
  const std::vector<Line> lines = lines_of(named, entries, with_bounds);
  // Keeps every line that is more relevant than `relevance`. Of the equally relevant lines, keeps
  // those that are before `end` and within the first `repeats` groups of their run.
  const auto choose = [&](Relevance relevance, std::size_t repeats, std::size_t end) {
    std::vector<bool> kept(lines.size());
    for (std::size_t index = 0; index < lines.size(); ++index) {
      const Line& line = lines[index];
      kept[index] = line.relevance > relevance ||
                    (line.relevance == relevance && line.repeat < repeats && index < end);
    }
    return kept;
  };
  std::vector<bool> kept;
  for (const Relevance relevance : {Relevance::Ordinary, Relevance::Dialog, Relevance::Focus}) {
    const std::size_t all = lines.size();
    const std::size_t repeats =
        greatest_fitting(lines, budget, min_shown, std::max(all, min_shown),
                         [&](std::size_t count) { return choose(relevance, count, all); });
    kept = choose(relevance, repeats, greatest_fitting(lines, budget, 0, all, [&](std::size_t end) {
                    return choose(relevance, repeats, end);
                  }));
    if (size_of(lines, kept) <= budget) break;
  }
  std::vector<Entry> fitting;
  std::size_t gap = 0;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (!kept[index]) {
      ++gap;
      continue;
    }
    if (!fitting.empty()) fitting.back().folded = gap;
    gap = 0;
    fitting.push_back(entries[index]);
  }
  return fitting;
}

}  // namespace deskhand
