#include "platform/darwin/ax/read/rows.hpp"

#include <algorithm>

namespace deskhand::mac {
namespace {

/// A container with more rows is read only where it is on screen.
constexpr std::int32_t max_rows_for_a_view = 60;
constexpr std::int32_t max_rows_for_a_search = 400;
constexpr std::int32_t max_rows_on_screen = 300;

std::optional<std::int32_t> reported_index(const AxElement& row, std::int32_t total) {
  const double index = row.attribute("AXIndex").number().value_or(-1);
  return index >= 0 && index < total ? std::optional(static_cast<std::int32_t>(index))
                                     : std::nullopt;
}

class RowFinder {
 public:
  RowFinder(const AxElement& container, const RowChoice& choice, std::int32_t total)
      : container_(container), choice_(choice), total_(total) {}

  Span on_screen() const {
    if (choice_.shown.empty()) return {};
    // A page calls all its rows visible.
    const std::int32_t count = container_.count("AXVisibleRows").value_or(0);
    if (count > 0 && count < std::min(total_, max_rows_on_screen)) {
      const std::vector<AxElement> visible = container_.elements("AXVisibleRows");
      const auto first = visible.empty() ? std::nullopt : reported_index(visible.front(), total_);
      const auto last = visible.empty() ? std::nullopt : reported_index(visible.back(), total_);
      if (first && last && *last - *first < max_rows_on_screen) return {*first, *last + 1};
    }
    // Chromium moves what is scrolled away to the edge, where it is one point high.
    const std::int32_t begin =
        first_row_where([&](const Rect& row) { return row.bottom() > choice_.shown.y + 1; });
    const std::int32_t end =
        first_row_where([&](const Rect& row) { return row.y >= choice_.shown.bottom() - 1; });
    return {begin, std::min(end, begin + std::min(max_rows_on_screen, total_ - begin))};
  }

  /// Returns the rows among which `row` is, if it is a row of the container.
  Span around(const AxElement& row) const {
    if (const std::optional<std::int32_t> index = reported_index(row, total_))
      return {*index, *index + 1};
    const std::vector<AxElement> all = container_.elements(choice_.attribute);
    const auto index = static_cast<std::int32_t>(std::ranges::find(all, row) - all.begin());
    return {index, index + 1};
  }

 private:
  /// The test must fail for the rows above some row, and pass from there on.
  template <typename Test>
  std::int32_t first_row_where(Test test) const {
    Span left{0, total_};
    while (left.size() > 0) {
      const std::int32_t middle = left.begin + (left.size() / 2);
      const std::vector<AxElement> row = container_.elements(choice_.attribute, middle, 1);
      if (row.empty() || test(row.front().bounds().value_or(Rect{}))) {
        left.end = middle;
      } else {
        left.begin = middle + 1;
      }
    }
    return left.begin;
  }

  const AxElement& container_;
  const RowChoice& choice_;
  std::int32_t total_;
};

}  // namespace

ChosenRows choose_rows(const AxElement& container, const RowChoice& choice) {
  ChosenRows chosen;
  const auto keep = [&](std::int32_t first, const std::vector<AxElement>& rows) {
    for (const AxElement& row : rows) chosen.by_index.emplace(first++, row);
  };
  const std::optional<std::int32_t> total = container.count(choice.attribute);
  // Some programs give their rows, but not their number.
  if (!total ||
      *total <= (choice.reach == Reach::OnScreen || choice.asked ? max_rows_for_a_view
                                                                 : max_rows_for_a_search)) {
    keep(0, container.elements(choice.attribute));
    chosen.total = static_cast<std::int32_t>(chosen.by_index.size());
    return chosen;
  }
  chosen.total = *total;
  const auto read = [&](Span span) {
    span = clamped(span, chosen.total);
    keep(span.begin, container.elements(choice.attribute, span.begin, span.size()));
  };
  const RowFinder finder(container, choice, chosen.total);
  read(choice.asked ? *choice.asked : finder.on_screen());
  // A page may have a group between its table and the rows.
  const auto self = std::ranges::find(choice.lineage, container);
  for (auto inner = self;
       self != choice.lineage.end() && inner != choice.lineage.begin() && self - inner < 2;) {
    const AxElement& row = *--inner;
    const bool is_row =
        std::string_view(choice.attribute) == "AXRows" ? row.role() == "AXRow" : inner + 1 == self;
    if (is_row && std::ranges::none_of(chosen.by_index,
                                       [&](const auto& entry) { return entry.second == row; }))
      read(finder.around(row));
  }
  return chosen;
}

}  // namespace deskhand::mac
