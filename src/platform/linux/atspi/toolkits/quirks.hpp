// The ways in which a toolkit differs from the AT-SPI standard, as data and hooks.
//
// The defaults describe a toolkit that follows the standard. Each toolkit's file in this folder
// changes the fields that its toolkit needs, and gives the reason and the affected versions there.
// The code outside this folder reads these fields and never asks which toolkit it is talking to.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/cells.hpp"
#include "model/context.hpp"
#include "model/node.hpp"
#include "model/window.hpp"
#include "platform/accessibility.hpp"
#include "platform/linux/atspi/protocol.hpp"
#include "platform/linux/atspi/read/desktop_mapping.hpp"
#include "platform/linux/atspi/read/raw_node.hpp"

namespace deskhand::atspi {

class CallBatch;
class TextMap;

/// Whether the headings, lists and tables of a document are wanted beside its text.
enum class Structure : std::uint8_t { Skipped, Read };

/// When one `Cache.GetItems` call is faster than asking each object.
enum class CacheUse : std::uint8_t { Never, ForSearches, Always };

/// What it means when a widget has no width or no height.
enum class EmptyExtents : std::uint8_t { SayNothing, HiddenOutsideRows, Hidden };

/// Which object represents the item that opens a menu.
enum class MenuOpener : std::uint8_t { TheMenuItself, ItemWithChildren, None };

/// Which cells of a table keep their object from one request to the next.
enum class StableCells : std::uint8_t { None, ExceptHeadersAndTrees, All };

/// The children of a list that were read, by index. A child that gave no object is null.
using ChildrenByIndex = std::map<std::int32_t, RawNode*>;

/// A child's row number is its index plus `shift`. That is certain only for the `indexes`.
struct RowNumbering {
  std::int32_t shift = 0;
  Span indexes;
};

/// What a read is for, and who asked for it.
struct ReadSetting {
  const Window& window;
  const ReadRequest& request;
  const Context& context;
};

/// The paragraphs of a document before and after one paragraph, in reading order.
struct ParagraphsAround {
  std::vector<Object> before;
  std::vector<Object> after;
  /// This many paragraphs gave no text although they may have some. More may lie beyond them.
  std::size_t unread = 0;
};

using NodeTest = bool (*)(const RawNode& raw);
inline bool never(const RawNode& /*raw*/) { return false; }

/// Returns whether the role leaves open what the object's action does.
bool may_have_custom_action(const RawNode& raw);

/// A hook that is null here is optional, and its caller then follows the standard.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the fields are grouped by subject.
struct Quirks {
  // The connection.

  /// The program may offer its own socket, which is faster than the bus.
  bool has_direct_socket = true;
  /// An action's handler may run a dialog's event loop inside the call that carried the action.
  bool runs_dialogs_inside_calls = false;
  /// A context menu is an X11 window that belongs to no accessibility tree.
  bool context_menus_have_no_tree = false;

  // Which calls the walk makes.

  CacheUse cache_use = CacheUse::Never;
  /// `GetItems` takes quadratic time in a container's children, and then freezes the program.
  bool cache_is_quadratic = false;
  /// If this is false, the walk asks for each property separately.
  bool supports_get_all = true;
  /// Controls and labels have ids that are worth a call where `GetAll` did not bring them.
  bool has_ids = false;
  /// Layout boxes have no interface of interest, so the walk does not ask them.
  bool boxes_have_no_interfaces = false;
  /// A box that is its parent's only child is neither sorted nor clipped, so it needs no extents.
  bool lone_boxes_need_no_extents = false;
  /// All cells of a column have the same role and interfaces, so the walk asks only the first cell.
  bool columns_have_one_cell_class = false;
  /// The states alone show what is off screen, so the walk asks no extents there.
  bool states_show_what_is_offscreen = false;
  /// Names already include their labels, so the walk asks for no relations.
  bool names_include_labels = false;
  /// The children of a spin button are controls. Otherwise they only repeat the spin button.
  bool spin_buttons_have_parts = false;
  /// The children of a named button only repeat its name.
  bool named_buttons_are_leaves = false;
  /// The items of a menu in a menu bar show only while that menu is SELECTED.
  bool open_menus_are_selected = false;
  /// An object can be described without its siblings, so `ReadRequest::target_only` is honoured.
  bool reads_target_alone = false;
  /// The old object of a sheet's blank cell reports a text that the cell gets. See `BlankCells`.
  bool old_cells_show_new_text = false;
  /// Returns whether the walk must ask for the name of the object's first action.
  NodeTest needs_action_name = may_have_custom_action;
  /// Returns whether the walk must ask for the object's relations, although it needs no label.
  NodeTest needs_relations = never;
  /// Returns whether the walk must pass over an object that claims to be showing.
  NodeTest is_never_shown = never;

  /// Returns children that exist although their parent does not list them. The listed children of
  /// `raw` have been read.
  std::vector<Object> (*find_unlisted_children)(CallBatch& batch, const RawNode& raw) = nullptr;

  /// These queue the calls for details that only this toolkit needs.
  std::vector<void (*)(CallBatch& batch, RawNode& raw)> fetch_own_details;
  /// Runs after the walk, and reads the controls that the toolkit builds from several objects.
  void (*read_composites)(CallBatch& batch, std::deque<RawNode>& raw_nodes,
                          const ReadSetting& setting) = nullptr;

  // Visibility.

  /// The first rule that returns a value decides an object's visibility. A rule may use only the
  /// object's states and its ancestors, because its role may not be known yet.
  std::vector<std::optional<Visibility> (*)(const RawNode& raw)> visibility_rules;
  /// These correct the extents, clip or visibility of an object once its extents are known.
  std::vector<void (*)(RawNode& raw)> geometry_fixes;
  /// A hidden widget has the states of a widget that is scrolled away, and a size of 1x1 at most.
  bool hidden_widgets_look_scrolled_away = false;
  /// A container that has no box of its own lacks SHOWING, also while its children are showing.
  bool boxless_containers_lack_showing = false;
  /// A table cell that is scrolled away lacks the VISIBLE state.
  bool offscreen_cells_lack_visible = false;
  /// Every widget clips its children. Otherwise only scrolling containers do.
  bool every_widget_clips = false;
  EmptyExtents empty_extents = EmptyExtents::SayNothing;
  /// Returns whether the walk must ask `Component.Contains` to learn if the widget is mapped.
  NodeTest may_have_stale_extents = never;

  // Coordinates.

  Coordinates coordinates = Coordinates::Screen;
  /// The window reports no usable extents, and everything in it reports desktop pixels.
  bool window_extents_are_missing = false;
  /// The scale from the toolkit's pixels to the desktop's pixels need not be a whole number.
  bool has_fractional_scale = false;
  /// Positions count from the centre of the real window, because their origin is not reliable.
  bool aligns_on_window_centre = false;
  /// Returns whether the object is a popover: a popup window that is part of its parent's tree.
  bool (*is_popover)(AtspiRole role, std::string_view name) = [](AtspiRole, std::string_view) {
    return false;
  };
  /// `Component.GetLayer` tells a popover that `is_popover` does not know.
  bool popovers_report_their_layer = false;
  /// Returns the mapping for the content of a popover, or nothing if its position is unknown.
  std::optional<DesktopMapping> (*map_popover)(const DesktopMapping& outer, const Window& window,
                                               const Rect& popover) = nullptr;
  /// `is_popover` can miss a popover, whose content is then not where it claims to be.
  bool may_miss_popovers = false;
  /// Reads a reply to `GetAttributes`, and returns whether the program draws that widget itself.
  /// Such a widget has other coordinates than the toolkit's widgets in the same window.
  bool (*is_self_drawn)(Reply& attributes) = nullptr;
  /// Returns the mapping for the self-drawn widgets in `root_pane`.
  DesktopMapping (*map_self_drawn)(const DesktopMapping& outer, const Window& window,
                                   const Rect& root_pane) =
      [](const DesktopMapping& outer, const Window&, const Rect&) { return outer; };
  /// `GetAccessibleAtPoint` is only a guess, so a long list is searched by its children's extents.
  bool hit_test_is_approximate = false;
  /// A position leaves out the padding of the widget's ancestors. See read/padding.hpp.
  bool positions_omit_padding = false;

  // Lists and tables.

  /// Every table has cells and no rows, also without the MANAGES_DESCENDANTS state.
  bool tables_have_only_cells = false;
  /// Returns whether the table has only cells, whose names are their addresses and not their texts.
  NodeTest has_cells_named_by_address = never;
  /// Returns whether the Table interface of a list only describes how its items are laid out.
  NodeTest has_items_despite_table = never;
  StableCells stable_cells = StableCells::None;
  /// Rows can be selected although they lack the SELECTABLE state.
  bool rows_lack_selectable = false;
  /// The actions of a cell activate, expand and collapse its row.
  bool cells_act_for_rows = false;
  /// All headers of a table are one widget, which describes the header that was asked for last.
  bool headers_share_one_widget = false;
  /// Each row that the walk makes up gets these traits, unless the row is in a combo box.
  Traits row_traits;
  /// Returns whether the list has objects for only some rows, and reuses them as it scrolls.
  NodeTest recycles_rows = never;
  /// Numbers the rows of such a list and sets its counts. It is required with `recycles_rows`.
  RowNumbering (*number_recycled_rows)(CallBatch& batch, RawNode& list,
                                       const ChildrenByIndex& children) = nullptr;

  // Text and values.

  /// `read_value` can give the whole text of a document.
  bool has_hypertext_documents = false;
  /// A paragraph, heading or cell in a document gives its text with a mark for each child.
  bool has_text_blocks = false;
  /// The children of such a block also include the runs of its own text.
  bool lists_text_runs_as_children = false;
  /// Returns the whole text of a document, or nothing if the standard way must be used.
  std::optional<TextMap> (*map_document)(CallBatch& batch, const Object& document,
                                         Structure structure) = nullptr;
  /// Returns a new object for a source of `map_document`, whose first object no longer has the
  /// text.
  Object (*go_to_paragraph)(CallBatch& batch, const Object& document, std::size_t source) = nullptr;
  /// `GetText` leaves out pictures and hidden characters, which the offsets count.
  bool omits_pictures_from_text = false;
  /// Inserting this character starts a new paragraph.
  char32_t paragraph_break = U'\n';
  /// The length that `InsertText` takes counts UTF-16 units, and not bytes.
  bool insertion_length_counts_utf16 = false;
  /// `GetSelection` takes offsets in characters for offsets in UTF-16 units, and converts them
  /// again.
  bool converts_selection_twice = false;
  /// A text attribute rounds each part of a colour down to nothing or all, so it is of no use.
  bool truncates_colors = false;
  /// If this is set, the children of a text document are only its parts on screen. The hook finds
  /// the other paragraphs, starting from a paragraph on screen.
  ParagraphsAround (*find_paragraphs)(CallBatch& batch, const Object& start) = nullptr;
  /// The "valuetext" attribute of a spin button is more current than its text.
  bool prefers_value_text = false;
  /// The Selection interface of a combo box gives its choice.
  bool combo_box_reports_choice = true;
  /// Where a combo box has no Selection interface, the list inside it has that interface.
  bool combo_box_list_reports_choice = false;
  /// `GetKeyBinding` gives a readable shortcut such as "Ctrl+S", and not ATK's three fields.
  bool has_plain_key_bindings = false;
  /// Reads the shortcut of a menu item from a reply to `GetAttributes`.
  std::string (*shortcut_in_attributes)(Reply& attributes) = nullptr;

  // From objects to nodes.

  /// These run on all objects after the walk, and before the first node is made.
  std::vector<void (*)(std::deque<RawNode>& raw_nodes)> walk_fixes;
  /// Returns the role of an object for which the standard mapping is wrong.
  std::optional<Role> (*override_role)(const RawNode& raw) = nullptr;
  /// These correct a node that was made by the standard rules. Made-up rows do not pass here.
  std::vector<void (*)(const RawNode& raw, Node& node)> node_fixes;
  /// Returns whether the object's name is a placeholder that no person sees.
  NodeTest has_placeholder_name = never;
  MenuOpener menu_opener = MenuOpener::TheMenuItself;
  /// Children come in the order of their creation, so they must be sorted into reading order.
  bool children_need_sorting = false;
  /// An object can have the Action interface and no action.
  bool action_interface_may_be_empty = false;
  /// An object of any role can be invoked if its first action is "click".
  bool any_role_may_be_clickable = true;
  /// `SetTextContents` reports success and changes nothing.
  bool ignores_set_text = false;
  /// `SetTextContents` garbles a character beyond U+FFFF, and loses the text after it.
  bool garbles_astral_characters = false;
  /// Setting the value of a spin button reports success and changes nothing.
  bool ignores_set_number = false;
  /// A main window is still loading until it has a web document with content.
  bool main_window_shows_a_page = false;

  // Actions.

  /// See `Trait::TakesPastedRows`.
  bool takes_pasted_rows = false;
  /// How long a control stays pressed. A second press within that time would be lost.
  Duration button_hold{0};
  Duration check_box_hold{0};
  /// How long a program may take to release a toggle button that it uses as a plain button.
  Duration toggle_button_release{0};
  /// How long the program may take to show what belongs to a newly selected item.
  Duration selection_hold{0};
  /// How much later than an action the tree may show its effect.
  Duration tree_lag{0};
  /// Returns the button that opens a combo box, where the combo box itself has no action. For
  /// any other combo box it returns a null object.
  Object (*find_combo_box_button)(CallBatch& batch, const Object& combo_box) = nullptr;
  /// Returns whether the cell is an option that is chosen by giving it the focus and activating it.
  bool (*is_option_cell)(CallBatch& batch, const Object& cell) = nullptr;
  /// Returns whether none of a button's actions, whose names are in lower case, does what a click
  /// does.
  bool (*lacks_click_action)(const std::vector<std::string>& actions) = nullptr;
  /// The name of a button's only action is in the program's language.
  bool translates_action_names = false;
  /// A check box that has children is a group, and its box is in the title at its top.
  bool check_box_may_be_group = false;
  /// A second press closes an open menu. Otherwise its parent's selection is cleared.
  bool press_closes_menu = false;
  /// An item is selected by its action. Otherwise its parent's Selection interface is used.
  bool selects_by_action = false;
  /// Turns the index of a row in its list into the index that `SelectChild` takes, or refuses.
  std::int32_t (*index_for_selection)(CallBatch& batch, const Object& list,
                                      std::int32_t index) = nullptr;

  /// Selecting toggles an item according to its state in a tree that lags, so an item must not be
  /// deselected and selected again.
  bool selects_by_toggling = false;
  /// An option is selected through its combo box, and not through the list that holds it.
  bool selects_through_combo_box = false;
  /// A table cannot select a row, and selecting a cell selects that cell's row.
  bool selects_rows_by_cell = false;
  /// Where a table refuses to select a row, the "toggle" action of a cell selects it.
  bool cell_toggle_selects_row = false;
  /// If this is not empty, `GrabFocus` never works, and this is the message of the refusal.
  std::string_view focus_refusal;
  /// A spin button takes the focus itself, and its text field then gets no keys.
  bool spin_buttons_need_click_for_focus = false;
  /// `GrabFocus` selects all the text of a field.
  bool focus_selects_all_text = false;
  /// Performs an operation on a cell or row of a spreadsheet. Every toolkit has this hook.
  DeliveryTiming (*perform_on_sheet)(CallBatch& batch, const Node& node, Operation operation,
                                     const std::string& new_value) = nullptr;

  /// Gives each cell of a sheet that has a formula that formula as its content. Every toolkit has
  /// this hook.
  void (*read_formulas)(CallBatch& batch, std::deque<RawNode>& raw_nodes,
                        bool keeps_focus) = nullptr;

  /// Returns the current cell of a sheet, which the sheet does not count as selected. Every toolkit
  /// has this hook.
  std::optional<CellRange> (*find_cursor)(CallBatch& batch, const Object& sheet) = nullptr;

  // Scrolling.

  /// `Component.ScrollTo` is worth trying before the scroll bars.
  bool supports_scroll_to = true;
  /// A container has no scroll bars, and scrolls by actions such as "scrollDown".
  bool scrolls_by_actions = false;
  /// Any widget may have scroll bars, and each bar is wrapped in a widget of its own.
  bool has_wrapped_scroll_bars = false;
  /// Lists, trees and tables do not expose their scroll bars.
  bool item_views_hide_scroll_bars = false;
  /// A vertical scroll bar with a step of 1 counts lines, and not pixels.
  bool scroll_bars_may_count_lines = false;
  /// The first child of a scroll bar holds its value.
  bool scroll_bar_child_has_value = false;
  /// A node that the walk gave no bounds reports stale extents, so nothing can scroll to it.
  bool scrolling_needs_bounds = false;
  /// How long the toolkit takes to lay out its content after a scroll.
  Duration scroll_hold{0};
};

}  // namespace deskhand::atspi
