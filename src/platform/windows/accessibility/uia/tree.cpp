#include "platform/windows/accessibility/uia/tree.hpp"

#include <algorithm>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"
#include "platform/windows/accessibility/uia/frameworks/frameworks.hpp"
#include "platform/windows/accessibility/uia/grids.hpp"
#include "platform/windows/accessibility/uia/nodes.hpp"
#include "platform/windows/accessibility/uia/text/rich_text.hpp"

namespace deskhand::win {
namespace {

/// What a node inherits from its ancestors.
struct AncestorState {
  bool scrolls = false;
  bool in_closed_menu = false;
  bool in_target = false;
  /// The node is in a popup window that UI Automation lists under the popup's owner.
  bool in_popup = false;
  HWND host = nullptr;
  IUIAutomationElement* combo_box = nullptr;
  IUIAutomationElement* container = nullptr;
  /// The part of the desktop in which the node can be seen, if that is known.
  std::optional<Rect> clip;
  /// This text is appended to the node's route, so that a later read can find a virtual row again.
  /// It holds the container's key and the row's name, each after a line feed.
  std::string route_suffix;
};

struct RowCount {
  std::set<int> grid_rows;
  std::size_t rows = 0;
  std::size_t shown = 0;
  int size_of_set = 0;

  void add(const FetchedElement& container) {
    for (const FetchedElement& child : container.children) {
      const CachedProperties properties(child.element.get());
      if (const auto row = properties.get<double>(UIA_GridItemRowPropertyId)) {
        grid_rows.insert(static_cast<int>(*row));
      } else if (row_roles.has(properties.role()) ||
                 (properties.role() == Role::Custom && !is_header_row(child))) {
        ++rows;
        if (!properties.is(UIA_IsOffscreenPropertyId)) ++shown;
        if (properties.role() == Role::ListItem)
          size_of_set = std::max(size_of_set, properties.integer(UIA_SizeOfSetPropertyId));
      }
      if (properties.role() == Role::Group || properties.role() == Role::TreeItem) add(child);
    }
  }
};

/// Returns how many rows were not fetched. Rows are missing from a big container, and from a
/// virtual container, which creates rows only when they are shown. If rows were skipped and nothing
/// tells how many, the result is 1, so that no search counts as complete.
std::size_t unread_rows(const FetchedElement& container, const CachedProperties& properties,
                        Reach reach) {
  RowCount count;
  count.add(container);
  const std::size_t read = count.rows + count.grid_rows.size();
  auto total = static_cast<std::size_t>(
      std::max({0, properties.integer(UIA_GridRowCountPropertyId), count.size_of_set}));
  if (!container.is_partial && !properties.is(UIA_IsItemContainerPatternAvailablePropertyId)) {
    // A web page's virtual list shows only in its counts. A count may include a row of headers.
    return read > 0 && total > read + 1 ? total - read : 0;
  }
  if (const double percent =
          properties.get<double>(UIA_ScrollVerticalViewSizePropertyId).value_or(0);
      total == 0 && percent > 0) {
    // A view ignores an estimate close to the number read, because partly visible rows make the
    // estimate too high. A search cannot rule those rows out.
    const auto estimate =
        static_cast<std::size_t>(std::min(1e9, static_cast<double>(count.shown) * 100 / percent));
    if (reach != Reach::OnScreen || estimate > read + (read / 3) + 1) total = estimate;
  }
  if (total <= read) return container.has_skipped_rows ? 1 : 0;
  return total - read;
}

/// No property tells whether an Edit takes several lines, so its text and its height decide.
bool seems_multiline(const Node& field) {
  if (field.value && field.value->find('\n') != std::string::npos) return true;
  if (!field.bounds) return false;
  // A one-line field of WinUI is 60 units high if it has a header.
  constexpr int max_height_of_one_line = 64;
  const UINT dpi =
      dpi_of(MonitorFromPoint({field.bounds->x, field.bounds->y}, MONITOR_DEFAULTTONEAREST));
  return field.bounds->height >
         MulDiv(max_height_of_one_line, static_cast<int>(dpi), USER_DEFAULT_SCREEN_DPI);
}

bool is_top_level(HWND window) {
  return window != nullptr && !has_style(window, WS_CHILD) &&
         GetAncestor(window, GA_ROOT) == window;
}

class TreeBuilder {
 public:
  TreeBuilder(UiaTree& tree, Fetcher& fetcher, const ReadRequest& request, bool minimized)
      : tree_(tree), fetcher_(fetcher), request_(request), minimized_(minimized) {}

  RawNode convert(FetchedElement& fetched, AncestorState inherited, const std::string& fallback_key,
                  bool is_root = false) {
    IUIAutomationElement* element = fetched.element.get();
    const CachedProperties properties(element);
    RawNode raw = raw_node_of(properties);
    fix_node(raw, fetched);
    Node& node = raw.node;
    if (node.native_id.key.empty() || tree_.elements.contains(node.native_id.key)) {
      node.native_id.key = fallback_key;
      node.traits.set(Trait::NativeIdMayRecur);
    }
    if (raw.handle != nullptr) inherited.host = raw.handle;
    inherited.in_target =
        inherited.in_target || (request_.target && request_.target->key == node.native_id.key);
    tree_.elements.emplace(
        node.native_id.key,
        KeptElement{share(element), inherited.host, inherited.combo_box, inherited.container});
    if (properties.is(UIA_IsSelectionPatternAvailablePropertyId)) inherited.container = element;
    if (node.role == Role::ComboBox && node.states.has(State::Expanded))
      inherited.combo_box = element;
    tree_.lacks_offscreen = tree_.lacks_offscreen || fetched.lacks_offscreen;
    node.traits.set(Trait::HasOffscreenChild, fetched.lacks_offscreen);
    if (ignores_scrolling(properties) && !minimized_) clip(raw, inherited.clip);
    if (fetched.is_scrolled_away) node.states.set(State::Offscreen);
    set_visibility(node, inherited);
    const std::optional<CellPosition> margin =
        collection_roles.has(node.role) ? sheet_margin(fetched) : std::nullopt;
    node.traits.set(Trait::Sheet, margin.has_value());
    if (collection_roles.has(node.role))
      add_asked_cells(node, fetched, margin.value_or(CellPosition{}));
    if (collection_roles.has(node.role) || node.role == Role::ComboBox)
      add_far_rows(node, fetched, !request_.target || inherited.in_target);
    if (inherited.route_suffix.ends_with('\n') && row_roles.has(node.role))
      inherited.route_suffix += node.name;
    node.native_id.route += inherited.route_suffix;
    if (node.traits.has(Trait::LooksUpRows))
      inherited.route_suffix = formatted("\n{}\n", node.native_id.key);
    inherited.scrolls = inherited.scrolls || node.actions.has(Action::Scroll) ||
                        collection_roles.has(node.role) || node.role == Role::Document;
    inherited.in_closed_menu =
        inherited.in_closed_menu || ((node.role == Role::ComboBox || node.role == Role::MenuItem) &&
                                     !node.states.has(State::Expanded));

    convert_children(raw, fetched, inherited, is_root);
    fix_subtree(raw, properties);
    if (collection_roles.has(node.role)) finish_rows(raw, margin.value_or(CellPosition{}));
    node.traits.set(Trait::Hypertext, node.role == Role::Document && has_content(raw) &&
                                          properties.is(UIA_IsTextPatternAvailablePropertyId));
    // Word and other editors have elements only for parts of their text.
    node.traits.set(Trait::TextBeyondChildren, node.traits.has(Trait::Hypertext));
    if (!node.states.has(State::Password) && !fetcher_.has_timed_out()) add_texts(raw, element);
    if (node.role == Role::Edit && seems_multiline(node)) node.traits.set(Trait::Multiline);
    return raw;
  }

 private:
  /// The items of an open menu or list can be both under their opener and in a popup window. Popups
  /// are converted last, so that their copies are the ones to be left out.
  void convert_children(RawNode& raw, FetchedElement& fetched, AncestorState inherited,
                        bool is_root) {
    std::ranges::stable_partition(fetched.children, [](const FetchedElement& child) {
      return !is_top_level(child.properties().handle());
    });
    for (FetchedElement& child : fetched.children) {
      const CachedProperties properties = child.properties();
      inherited.in_popup = inherited.in_popup || is_top_level(properties.handle());
      if (is_excluded(properties, is_root) ||
          (inherited.in_popup && tree_.elements.contains(key_of_element(properties))))
        continue;
      raw.children.push_back(convert(
          child, inherited, formatted("p{}.{}", raw.node.native_id.key, raw.children.size())));
    }
  }

  /// Returns whether the child is left out of the tree. The title bar and the system menu belong to
  /// the window system, and in a Store app's frame the title bar is a Window. A dialog is a window
  /// of its own, although UI Automation lists it under its owner.
  static bool is_excluded(const CachedProperties& child, bool of_root) {
    if (is_top_level(child.handle()))
      return child.role() == Role::Window && has_style(child.handle(), WS_CAPTION);
    const std::string id = child.text(UIA_AutomationIdPropertyId);
    return of_root && (child.role() == Role::TitleBar || id == "SystemMenuBar" ||
                       (child.role() == Role::Window && id == "TitleBar"));
  }

  /// Marks the node as off screen if it lies outside `area`, and narrows `area` for the node's
  /// children.
  static void clip(RawNode& raw, std::optional<Rect>& area) {
    Node& node = raw.node;
    if (is_top_level(raw.handle) || node.role == Role::Window) area.reset();
    if (area && node.bounds) {
      const Rect shown = intersection(*area, *node.bounds);
      if (shown.empty()) {
        node.states.set(State::Offscreen);
      } else if (!shown.same_size(*node.bounds)) {
        raw.pointer_area = shown;
      }
    }
    // What these controls open lies in a popup, which nothing clips.
    if (node.states.has(State::Expanded) && node.role != Role::TreeItem &&
        node.role != Role::Group) {
      area.reset();
    } else if (node.bounds && (raw.handle != nullptr || node.actions.has(Action::Scroll))) {
      area = area ? intersection(*area, *node.bounds) : node.bounds;
    }
  }

  /// UI Automation reports "offscreen" for an element that is scrolled away, hidden or in a closed
  /// menu. This function distinguishes the three cases.
  void set_visibility(Node& node, const AncestorState& inherited) const {
    if (minimized_) node.states.set(State::Offscreen, false);
    const bool is_option = node.role == Role::MenuItem || node.role == Role::ListItem;
    const bool is_offscreen = node.states.has(State::Offscreen);
    node.traits.set(Trait::InClosedMenu, inherited.in_closed_menu && (is_option || is_offscreen));
    node.traits.set(Trait::Hidden, is_offscreen && !node.bounds && !inherited.scrolls &&
                                       !inherited.in_closed_menu && is_control(node));
  }

  void add_asked_cells(Node& grid, FetchedElement& fetched, CellPosition margin) {
    const CachedProperties properties(fetched.element.get());
    if (grid.role != Role::Table && grid.role != Role::DataGrid) {
      RowCount count;
      count.add(fetched);
      const bool is_grouped =
          std::ranges::any_of(fetched.children, [](const FetchedElement& child) {
            return CachedProperties(child.element.get()).role() == Role::Group;
          });
      grid.row_count = is_grouped ? 0 : count.size_of_set;
      return;
    }
    grid.row_count = std::max(0, properties.integer(UIA_GridRowCountPropertyId) - margin.row);
    grid.column_count =
        std::max(0, properties.integer(UIA_GridColumnCountPropertyId) - margin.column);
    if (unread_rows(fetched, properties, request_.reach) == 0 || fetcher_.has_timed_out()) return;
    const auto add = [&](Span rows, const std::optional<Span>& asked) {
      rows = clamped(rows, grid.row_count);
      // Except in a sheet, the whole row is fetched, because the row's other cells are part of the
      // identity of a cell's ref.
      const bool takes_all =
          grid.column_count <= max_whole_row_columns && !grid.traits.has(Trait::Sheet);
      const Span columns =
          clamped(asked && !takes_all ? *asked : Span{0, max_whole_row_columns}, grid.column_count);
      fetcher_.add_cells(fetched, {rows.begin + margin.row, rows.end + margin.row},
                         {columns.begin + margin.column, columns.end + margin.column});
    };
    const bool is_other_grid =
        request_.texts_only && request_.target && request_.target->key != grid.native_id.key;
    if (request_.cells && !is_other_grid) add(request_.cells->rows, request_.cells->columns);
    if (!request_.may_scroll && properties.is(UIA_IsItemContainerPatternAvailablePropertyId))
      return;
    if (const auto cell = request_.target ? cell_in_route(grid, *request_.target) : std::nullopt)
      add({cell->row, cell->row + 1}, Span{cell->column, cell->column + 1});
  }

  void finish_rows(RawNode& grid, CellPosition margin) {
    number_rows(grid, margin);
    Node& node = grid.node;
    tree_.elements.at(node.native_id.key).layout = GridLayout::of(grid, margin);
    if (request_.with_formulas && request_.cells && node.traits.has(Trait::Sheet))
      add_formulas(grid, *request_.cells);
    for (const RawNode& row : grid.children) {
      // A row that `number_rows` created has no element, so actions use the row's first cell.
      if (row.node.traits.has(Trait::SelectionNotReported)) {
        const KeptElement& cell = tree_.elements.at(row.children.front().node.native_id.key);
        tree_.elements.emplace(
            row.node.native_id.key,
            KeptElement{share(cell.element.get()), cell.host, nullptr, cell.container});
      }
      if (row.node.row && node.role == Role::List && node.unread > 0 && node.row_count > 0 &&
          node.actions.has(Action::Scroll))
        node.traits.set(Trait::RowsOnDemand);
    }
  }

  void add_far_rows(Node& container, FetchedElement& fetched, bool is_searched) {
    const CachedProperties properties(fetched.element.get());
    container.unread = unread_rows(fetched, properties, request_.reach);
    // A lookup compares only the names that the program gives, which may not be what the rows show.
    if (container.unread == 0 || !properties.is(UIA_IsItemContainerPatternAvailablePropertyId) ||
        fetcher_.has_timed_out() || std::ranges::any_of(fetched.children, has_filler_name))
      return;
    container.traits.set(Trait::LooksUpRows);
    const std::string route_suffix = formatted("{}\n{}\n", uia_route, container.native_id.key);
    if (request_.may_scroll && request_.target &&
        request_.target->route.starts_with(route_suffix)) {
      add_rows_named(container, fetched, request_.target->route.substr(route_suffix.size()));
    }
    if (request_.row_name.empty() || !is_searched) return;
    const std::optional<std::size_t> found = add_rows_named(container, fetched, request_.row_name);
    // If no row has the name, another cell of some row may still have that text.
    container.traits.set(Trait::SearchedByName,
                         found && (*found > 0 || container.column_count <= 1));
  }

  /// Returns how many rows have the name, or nothing if the lookup has failed.
  std::optional<std::size_t> add_rows_named(Node& container, FetchedElement& fetched,
                                            const std::string& name) {
    std::optional<std::vector<FetchedElement>> rows =
        name.empty() ? std::nullopt : fetcher_.rows_named(fetched.element.get(), name);
    if (!rows) return std::nullopt;
    const std::size_t first_added = fetched.children.size();
    for (FetchedElement& row : *rows) {
      const std::vector<int> id = CachedProperties(row.element.get()).runtime_id();
      if (std::ranges::any_of(fetched.children, [&](const FetchedElement& known) {
            return CachedProperties(known.element.get()).runtime_id() == id;
          }))
        continue;
      fetched.children.push_back(std::move(row));
      container.unread -= std::min<std::size_t>(container.unread, 1);
    }
    if (fetched.children.size() > first_added) fetcher_.note_scrolling(fetched, first_added);
    return rows->size();
  }

  void add_texts(RawNode& raw, IUIAutomationElement* element) {
    const CachedProperties properties(element);
    Node& node = raw.node;
    // Providers truncate the Value of a long text. Only the Text pattern gives the whole text.
    constexpr std::size_t may_be_cut = 4000;
    const std::string native_value = properties.text(UIA_ValueValuePropertyId);
    // The Value of a rich editor may hold only a placeholder for each paragraph.
    const bool has_placeholders = native_value.find("\xEF\xBF\xBC") != std::string::npos;
    const bool lacks_value = !node.value || native_value.size() >= may_be_cut || has_placeholders;
    const bool is_target = request_.target && request_.target->key == node.native_id.key;
    if (lacks_value &&
        (!node.states.has(State::Offscreen) || request_.reach != Reach::OnScreen || is_target))
      fetch_value(raw, element);
    if (!properties.is(UIA_IsTextPatternAvailablePropertyId) ||
        !Roles{Role::Edit, Role::Document}.has(node.role))
      return;
    node.traits.set(Trait::Formatted,
                    node.role == Role::Edit &&
                        (has_placeholders ||
                         node.traits.has_any({Trait::NeedsTyping, Trait::NativeRoleIsDocument})));
    if (is_target || node.states.has(State::Focused))
      node.selected_text = fetcher_.selected_text(element);
  }

  void add_formulas(RawNode& sheet, const CellRange& range) {
    for (RawNode& row : sheet.children) {
      if (!row.node.row || !range.rows.contains(*row.node.row)) continue;
      for (RawNode& cell : row.children) {
        if (range.columns && !range.columns->contains(cell.node.column.value_or(-1))) continue;
        const std::string formula =
            fetcher_.formula_of(tree_.elements.at(cell.node.native_id.key).element.get());
        if (!formula.empty()) set_value(cell.node, formula);
      }
    }
  }

  /// Fetches the values that a cache cannot hold: a document's text and a combo box's selection.
  void fetch_value(RawNode& raw, IUIAutomationElement* element) {
    const CachedProperties properties(element);
    Node& node = raw.node;
    std::optional<std::string> value;
    const bool is_plain_text =
        node.role == Role::Edit || (node.role == Role::Document && !has_content(raw));
    if (is_terminal(properties)) {
      // The value is the screen. `read` and searches also get the lines that have scrolled away.
      node.role = Role::Document;
      node.traits.set(Trait::Terminal);
      node.traits.set(Trait::Hypertext);
      node.traits.set(Trait::TextBeyondChildren);
      value =
          NativeText(wide(fetcher_.visible_text(element).value_or("")), TextTrim::Padding).plain();
    } else if (is_plain_text && properties.is(UIA_IsTextPatternAvailablePropertyId)) {
      value = fetcher_.document_text(element, max_document_length);
      if (value) value = NativeText(wide(*value), trim_for(node, properties)).plain();
    }
    if (node.role == Role::ComboBox && properties.is(UIA_IsSelectionPatternAvailablePropertyId))
      value = fetcher_.selection_of(element);
    if (value) set_value(node, *value);
  }

  UiaTree& tree_;
  Fetcher& fetcher_;
  const ReadRequest& request_;
  bool minimized_;
};

}  // namespace

void read_through_uia(UiaTree& tree, const Automation& automation, HWND window,
                      const ReadRequest& request, Heartbeat& heartbeat, Duration time) {
  Fetcher fetcher(automation, request, heartbeat, time);
  UiaElement top = fetcher.fetch_window(window);
  if (!top) return;
  FetchedElement fetched = fetcher.fetch(std::move(top));
  tree.root = TreeBuilder(tree, fetcher, request, IsIconic(window) != FALSE)
                  .convert(fetched, {}, key_of(window), true);
  tree.root.node.native_id = {key_of(window), {}};
  tree.cut_short = fetcher.cut_short();
  tree.root.has_scrolled = fetcher.has_scrolled();
}

}  // namespace deskhand::win
