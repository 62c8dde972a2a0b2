#include "platform/windows/accessibility/uia/reader.hpp"

#include <algorithm>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/windows/accessibility/uia/grids.hpp"
#include "platform/windows/accessibility/uia/nodes.hpp"
#include "model/trait.hpp"

namespace deskhand::win {
namespace {

/// What a part's ancestors decide for it.
struct Setting {
  bool scrolls = false;
  bool in_closed_menu = false;
  /// Leads back to a virtual row: the container's key and the row's name, on lines of their own.
  std::string way_back;
};

struct RowCount {
  std::set<int> grid_rows;
  std::size_t rows = 0;
  std::size_t shown = 0;
  int size_of_set = 0;

  void add(const Fetched& container) {
    for (const Fetched& child : container.children) {
      const Facts facts(child.element.get());
      if (const auto row = facts.get<double>(UIA_GridItemRowPropertyId)) {
        grid_rows.insert(static_cast<int>(*row));
      } else if (row_roles.has(facts.role()) || facts.role() == Role::Custom) {
        ++rows;
        if (!facts.is(UIA_IsOffscreenPropertyId)) ++shown;
        if (facts.role() == Role::ListItem)
          size_of_set = std::max(size_of_set, facts.integer(UIA_SizeOfSetPropertyId));
      }
      if (facts.role() == Role::Group || facts.role() == Role::TreeItem) add(child);
    }
  }
};

/// Rows are missing from a big container, and from one that makes them only when they are shown.
std::size_t unread_rows(const Fetched& container, const Facts& facts) {
  if (!container.is_partial && !facts.is(UIA_IsItemContainerPatternAvailablePropertyId)) return 0;
  RowCount count;
  count.add(container);
  const std::size_t read = count.rows + count.grid_rows.size();
  auto total = static_cast<std::size_t>(
      std::max({0, facts.integer(UIA_GridRowCountPropertyId), count.size_of_set}));
  if (const double percent = facts.get<double>(UIA_ScrollVerticalViewSizePropertyId).value_or(0);
      total == 0 && percent > 0) {
    // Rows that are half shown make the estimate too high.
    const auto estimate =
        static_cast<std::size_t>(std::min(1e9, static_cast<double>(count.shown) * 100 / percent));
    if (estimate > read + (read / 3) + 1) total = estimate;
  }
  return total - std::min(total, read);
}

class UiaReader {
 public:
  UiaReader(UiaReading& reading, Fetcher& fetcher, const ReadRequest& request, bool minimized)
      : reading_(reading), fetcher_(fetcher), request_(request), minimized_(minimized) {}

  Part convert(Fetched& fetched, Setting setting, const std::string& fallback_key,
               bool is_root = false) {
    IUIAutomationElement* element = fetched.element.get();
    const Facts facts(element);
    Part part = part_of(facts);
    Node& node = part.node;
    if (node.locator.key.empty() || reading_.elements.contains(node.locator.key)) {
      node.locator.key = fallback_key;
      node.traits.set(Trait::LocatorMayRecur);
    }
    reading_.elements.emplace(node.locator.key, share(element));
    place(node, setting);
    const std::optional<CellPosition> margin =
        collection_roles.has(node.role) ? sheet_margin(fetched) : std::nullopt;
    node.traits.set(Trait::Sheet, margin.has_value());
    if (collection_roles.has(node.role))
      add_asked_cells(node, fetched, margin.value_or(CellPosition{}));
    if (collection_roles.has(node.role) || node.role == Role::ComboBox) add_far_rows(node, fetched);
    if (setting.way_back.ends_with('\n') && row_roles.has(node.role)) setting.way_back += node.name;
    node.locator.route += setting.way_back;
    if (facts.is(UIA_IsItemContainerPatternAvailablePropertyId) && node.unread > 0)
      setting.way_back = formatted("\n{}\n", node.locator.key);
    setting.scrolls = setting.scrolls || node.actions.has(Action::Scroll) ||
                      collection_roles.has(node.role) || node.role == Role::Document;
    setting.in_closed_menu =
        setting.in_closed_menu || ((node.role == Role::ComboBox || node.role == Role::MenuItem) &&
                                   !node.states.has(State::Expanded));

    for (Fetched& child : fetched.children) {
      if (!is_apart(Facts(child.element.get()), is_root)) {
        part.parts.push_back(
            convert(child, setting, formatted("p{}.{}", node.locator.key, part.parts.size())));
      }
    }
    if (collection_roles.has(node.role)) finish_rows(part, margin.value_or(CellPosition{}));
    node.traits.set(Trait::Hypertext, node.role == Role::Document && has_content(part) &&
                                          facts.is(UIA_IsTextPatternAvailablePropertyId));
    // Providers cut the Value of a long text, and give all of it only through the Text pattern.
    constexpr std::size_t may_be_cut = 4000;
    const bool lacks_value = !node.value || node.value_length >= may_be_cut;
    if (lacks_value && !node.states.has_any({State::Password, State::Offscreen}))
      fetch_value(part, element);
    return part;
  }

 private:
  /// The frame is the window system's. A dialog is listed under its owner, and is a window of its
  /// own.
  static bool is_apart(const Facts& child, bool of_root) {
    if (child.handle() != nullptr && !has_style(child.handle(), WS_CHILD) &&
        GetAncestor(child.handle(), GA_ROOT) == child.handle()) {
      return child.role() == Role::Window && has_style(child.handle(), WS_CAPTION);
    }
    return of_root && (child.role() == Role::TitleBar ||
                       child.text(UIA_AutomationIdPropertyId) == "SystemMenuBar");
  }

  /// UI Automation has one word for scrolled away, hidden, and in a closed menu.
  void place(Node& node, const Setting& setting) const {
    if (minimized_) node.states.set(State::Offscreen, false);
    const bool is_option = node.role == Role::MenuItem || node.role == Role::ListItem;
    const bool is_away = node.states.has(State::Offscreen);
    node.traits.set(Trait::InClosedMenu, setting.in_closed_menu && (is_option || is_away));
    node.traits.set(Trait::Hidden, is_away && !node.bounds && !setting.scrolls &&
                                       !setting.in_closed_menu && is_control(node));
  }

  void add_asked_cells(Node& grid, Fetched& fetched, CellPosition margin) {
    const Facts facts(fetched.element.get());
    if (grid.role != Role::Table && grid.role != Role::DataGrid) {
      RowCount count;
      count.add(fetched);
      const bool is_grouped = std::ranges::any_of(fetched.children, [](const Fetched& child) {
        return Facts(child.element.get()).role() == Role::Group;
      });
      grid.row_count = is_grouped ? 0 : count.size_of_set;
      return;
    }
    grid.row_count = std::max(0, facts.integer(UIA_GridRowCountPropertyId) - margin.row);
    grid.column_count = std::max(0, facts.integer(UIA_GridColumnCountPropertyId) - margin.column);
    if (unread_rows(fetched, facts) == 0) return;
    const auto add = [&](Span rows, const std::optional<Span>& asked) {
      rows = clamped(rows, grid.row_count);
      // But in a sheet, the rest of its row is part of what a cell's ref stands for.
      const bool takes_all =
          grid.column_count <= widest_whole_row && !grid.traits.has(Trait::Sheet);
      const Span columns =
          clamped(asked && !takes_all ? *asked : Span{0, widest_whole_row}, grid.column_count);
      fetcher_.add_cells(fetched, {rows.begin + margin.row, rows.end + margin.row},
                         {columns.begin + margin.column, columns.end + margin.column});
    };
    const bool is_other_grid =
        request_.texts_only && request_.target && request_.target->key != grid.locator.key;
    if (request_.cells && !is_other_grid) add(request_.cells->rows, request_.cells->columns);
    if (const auto cell = request_.target ? cell_on_way_back(grid, *request_.target) : std::nullopt)
      add({cell->row, cell->row + 1}, Span{cell->column, cell->column + 1});
  }

  void finish_rows(Part& grid, CellPosition margin) {
    number_rows(grid, margin);
    Node& node = grid.node;
    for (const Part& row : grid.parts) {
      // A row that we made is worked through its first cell.
      if (row.node.traits.has(Trait::SelectionUntold))
        reading_.elements.emplace(
            row.node.locator.key,
            share(reading_.elements.at(row.parts.front().node.locator.key).get()));
      if (row.node.row && node.role == Role::List && node.unread > 0 && node.row_count > 0 &&
          node.actions.has(Action::Scroll))
        node.traits.set(Trait::RowsOnDemand);
    }
  }

  void add_far_rows(Node& container, Fetched& fetched) {
    const Facts facts(fetched.element.get());
    container.unread = unread_rows(fetched, facts);
    if (container.unread == 0 || !facts.is(UIA_IsItemContainerPatternAvailablePropertyId)) return;
    const std::string way_back = formatted("{}\n{}\n", uia_route, container.locator.key);
    if (request_.target && request_.target->route.starts_with(way_back)) {
      add_rows_named(container, fetched, request_.target->route.substr(way_back.size()));
    }
    if (!request_.row_name.empty())
      container.traits.set(Trait::SearchedByName,
                           add_rows_named(container, fetched, request_.row_name));
  }

  bool add_rows_named(Node& container, Fetched& fetched, const std::string& name) {
    std::optional<std::vector<Fetched>> rows =
        name.empty() ? std::nullopt : fetcher_.rows_named(fetched.element.get(), name);
    if (!rows) return false;
    for (Fetched& row : *rows) {
      const std::vector<int> id = Facts(row.element.get()).runtime_id();
      if (std::ranges::any_of(fetched.children, [&](const Fetched& known) {
            return Facts(known.element.get()).runtime_id() == id;
          }))
        continue;
      fetched.children.push_back(std::move(row));
      container.unread -= std::min<std::size_t>(container.unread, 1);
    }
    return true;
  }

  /// The few values that no cache holds.
  void fetch_value(Part& part, IUIAutomationElement* element) {
    const Facts facts(element);
    Node& node = part.node;
    std::optional<std::string> value;
    const bool is_plain_text =
        node.role == Role::Edit || (node.role == Role::Document && !has_content(part));
    if (is_plain_text && facts.is(UIA_IsTextPatternAvailablePropertyId))
      value = fetcher_.document_text(element, longest_document);
    if (node.role == Role::ComboBox && facts.is(UIA_IsSelectionPatternAvailablePropertyId))
      value = fetcher_.selection_of(element);
    if (value) set_value(node, *value);
  }

  UiaReading& reading_;
  Fetcher& fetcher_;
  const ReadRequest& request_;
  bool minimized_;
};

}  // namespace

void read_through_uia(UiaReading& reading, const Automation& automation, HWND window,
                      const ReadRequest& request, Pulse& pulse) {
  Fetcher fetcher(automation, request, pulse);
  UiaElement top = fetcher.first_contact(window);
  if (!top) return;
  Fetched fetched = fetcher.fetch(std::move(top));
  reading.root = UiaReader(reading, fetcher, request, IsIconic(window) != FALSE)
                     .convert(fetched, {}, key_of(window), true);
  reading.root.node.locator = {key_of(window), {}};
  reading.cut_short = fetcher.cut_short();
}

}  // namespace deskhand::win
