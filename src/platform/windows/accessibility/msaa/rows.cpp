#include "platform/windows/accessibility/msaa/rows.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/windows/accessibility/win32/scrolling.hpp"

namespace deskhand::win {
namespace {

class RowChooser {
 public:
  RowChooser(const MsaaObject& container, Heartbeat& heartbeat)
      : container_(container), heartbeat_(heartbeat) {}

  std::optional<MsaaObject> child(int index) const {
    heartbeat_.allow(unresponsive_after);
    return container_.child(index);
  }

  long role_at(int index) const {
    const std::optional<MsaaObject> found = child(index);
    return found ? found->role() : 0;
  }

  bool starts_with_headers() const {
    const std::optional<MsaaObject> first = child(0);
    const int count = first ? first->child_count() : 0;
    const std::optional<MsaaObject> last_cell = count > 0 ? first->child(count - 1) : std::nullopt;
    return last_cell && last_cell->role() == ROLE_SYSTEM_COLUMNHEADER;
  }

  /// Adds the first run of rows on screen within `rows`. Returns false if no row is on screen.
  bool add_shown_rows(std::set<int>& wanted, Span rows, int end) const {
    constexpr int max_on_screen = 400;
    int index = rows.begin;
    while (index < std::min(rows.end, end) && !is_shown(index)) ++index;
    if (index >= std::min(rows.end, end)) return false;
    const int last = std::min(end, index + max_on_screen);
    do {
      wanted.insert(index++);
    } while (index < last && is_shown(index));
    return true;
  }

 private:
  bool is_shown(int index) const {
    const std::optional<MsaaObject> found = child(index);
    return found && (found->state() & (STATE_SYSTEM_OFFSCREEN | STATE_SYSTEM_INVISIBLE)) == 0;
  }

  const MsaaObject& container_;
  Heartbeat& heartbeat_;
};

}  // namespace

std::string msaa_child_key(const std::string& container, int index) {
  // The message reader's keys start with "h".
  return formatted("a{}/{}", container.substr(1), index);
}

MsaaRows choose_rows(const MsaaObject& container, int child_count, const std::string& key,
                     HWND host, const ReadRequest& request, Heartbeat& heartbeat) {
  constexpr int max_scroll_bars = 2;
  // Each cell takes several calls, so only short lists are read whole without a special request.
  constexpr int few_rows = 30;
  constexpr int max_rows_passed = 3000;
  const RowChooser chooser(container, heartbeat);
  MsaaRows chosen{{chooser.starts_with_headers() ? 1 : 0, child_count}};
  Span& rows = chosen.rows;
  const auto is_row_at = [&](int index) {
    const long role = chooser.role_at(index);
    return role == ROLE_SYSTEM_ROW || role == ROLE_SYSTEM_LISTITEM ||
           role == ROLE_SYSTEM_OUTLINEITEM || role == ROLE_SYSTEM_CHECKBUTTON ||
           role == ROLE_SYSTEM_CELL;
  };
  while (rows.size() > 0 && child_count - rows.end < max_scroll_bars && !is_row_at(rows.end - 1))
    --rows.end;
  const auto add = [&](Span indexes) {
    for (int index = indexes.begin; index < indexes.end; ++index) chosen.wanted.insert(index);
  };
  add({0, rows.begin});
  if (rows.size() <= few_rows) {
    add(rows);
    return chosen;
  }
  const std::string prefix = msaa_child_key(key, 0).erase(msaa_child_key(key, 0).size() - 1);
  const bool is_target = request.target && request.target->key == key;
  const bool holds_target = request.target && request.target->key.starts_with(prefix);
  if (holds_target) {
    const auto index = parse_integer(split(request.target->key.substr(prefix.size()), '/').front());
    if (index && *index >= 0 && *index < rows.end) chosen.wanted.insert(static_cast<int>(*index));
  }
  if (request.cells && (!request.texts_only || is_target || holds_target)) {
    const Span asked = clamped(request.cells->rows, rows.size());
    add({asked.begin + rows.begin, asked.end + rows.begin});
  }
  if (request.texts_only) return chosen;
  // Rows can be pinned to the top. The scroll bar gives an estimate of where the other rows are.
  const double above = share_scrolled_away({host, heartbeat.deadline()}).value_or(0);
  const int top = rows.begin + std::max(0, static_cast<int>(rows.size() * above) - 2);
  const bool has_first =
      chooser.add_shown_rows(chosen.wanted, {rows.begin, rows.begin + 1}, rows.end);
  if (has_first && top == rows.begin) return chosen;
  if (!chooser.add_shown_rows(chosen.wanted, {top, top + few_rows}, rows.end) && !has_first)
    chooser.add_shown_rows(chosen.wanted, {rows.begin, max_rows_passed}, rows.end);
  return chosen;
}

}  // namespace deskhand::win
