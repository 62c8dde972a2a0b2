#include "engine/act/edit/focus.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "engine/act/input/keyboard.hpp"
#include "engine/act/input/pointer.hpp"
#include "engine/act/perform.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

constexpr Roles text_field_roles{Role::Edit, Role::Spinner};

ResolvedTarget other_control(const ResolvedTarget& field, NodeIndex node) {
  return {.snapshot = field.snapshot, .node = node, .ref = field.ref, .listed = field.listed};
}

bool is_in_reach(const Node& node) {
  return !node.states.has_any({State::Disabled, State::Offscreen}) &&
         !node.traits.has(Trait::Hidden);
}

/// Returns the popover or the dialog inside the window that holds the node, or else node 0. A
/// popover closes when the focus leaves it.
NodeIndex focus_scope(const Tree& tree, NodeIndex node) {
  while (node != 0 && tree[node].role != Role::Window && !tree[node].traits.has(Trait::Floating))
    node = tree[node].parent;
  return node;
}

/// Returns the node to focus so that `earlier` has the focus again. Focusing a row would select the
/// row, so its list is focused. WinForms checks a radio button that gets the focus.
NodeIndex node_to_return_to(const ResolvedTarget& field, const NativeId& earlier) {
  const Tree& tree = field.snapshot.tree();
  const NodeIndex node = field.snapshot.find(earlier);
  if (node == no_node || tree[node].states.has(State::Disabled) ||
      tree[node].traits.has(Trait::Hidden) ||
      focus_scope(tree, node) != focus_scope(tree, field.node) ||
      (tree[node].role == Role::RadioButton && !tree[node].states.has(State::Checked)))
    return no_node;
  return row_roles.has(tree[node].role) || tree[node].column
             ? tree.enclosing(node, collection_roles)
             : node;
}

/// Returns the controls that can hold the focus for a moment without any effect, best first. WPF
/// does not end an edit when the focus goes into a tool bar.
std::vector<NodeIndex> resting_places(const ResolvedTarget& field) {
  const Tree& tree = field.snapshot.tree();
  const NodeIndex scope = focus_scope(tree, field.node);
  const NodeIndex whole = whole_field(tree, field.node);
  const NodeIndex page = tree.enclosing(tree[whole].parent, {Role::Document});
  const Roles avoided{Role::ToolBar,    Role::MenuBar,  Role::Menu,     Role::TitleBar,
                      Role::ScrollBar,  Role::ComboBox, Role::Spinner,  Role::TabItem,
                      Role::Table,      Role::Tree,     Role::DataGrid, Role::List,
                      Role::SplitButton};
  std::vector<NodeIndex> places;
  for (NodeIndex node = scope + 1; tree.is_within(node, scope); ++node) {
    if (!Roles{Role::Button, Role::CheckBox, Role::Edit}.has(tree[node].role) ||
        !is_in_reach(tree[node]) || tree.is_within(node, whole) || focus_scope(tree, node) != scope)
      continue;
    const NodeIndex holder = tree.enclosing(node, avoided);
    if (holder == no_node || (tree.is_within(whole, holder) && tree[holder].role != Role::ToolBar))
      places.push_back(node);
  }
  // Another field comes last, because leaving that field again may make the program check it.
  std::ranges::sort(places, {}, [&](NodeIndex node) {
    return std::pair(tree[node].role == Role::Edit,
                     node > whole ? (node - whole) * 2 : ((whole - node) * 2) + 1);
  });
  if (page != no_node && page > scope) places.insert(places.begin(), page);
  constexpr std::size_t max_places = 3;
  places.resize(std::min(places.size(), max_places));
  return places;
}

/// Returns the control that Tab or Shift+Tab is likely to reach, or `no_node` if there is none.
NodeIndex next_tab_stop(const Tree& tree, NodeIndex from, bool forward) {
  const NodeIndex whole = whole_field(tree, from);
  for (std::size_t step = 1; step < tree.size(); ++step) {
    const NodeIndex node = (forward ? whole + step : whole + tree.size() - step) % tree.size();
    const bool is_stop = is_control(tree[node]) || collection_roles.has(tree[node].role);
    if (is_stop && !tree[node].states.has(State::Disabled) && !tree.is_within(node, whole) &&
        !tree.is_within(whole, node) &&
        tree.enclosing(node, {Role::MenuBar, Role::Menu, Role::TitleBar}) == no_node)
      return node;
  }
  return no_node;
}

/// Returns whether the field takes up most of its window, as the document of an editor does.
bool fills_window(const Node& field, const Window& window) {
  const auto area = [](const Rect& rect) { return std::int64_t{rect.width} * rect.height; };
  return field.bounds && window.rect && area(*field.bounds) * 2 > area(*window.rect);
}

/// A list may select a row when Tab enters the list.
bool may_select_row(const Tree& tree, NodeIndex from, NodeIndex stop) {
  if (stop == no_node) return false;
  const NodeIndex list = tree.enclosing(stop, collection_roles);
  return list != no_node && (!tree.is_within(from, list) || row_roles.has(tree[stop].role));
}

class FocusMover {
 public:
  FocusMover(Session& session, ResolvedTarget field, FocusTools tools)
      : session_(session), field_(std::move(field)), tools_(tools) {}

  Via enter() {
    if (ask_for_focus(field_.node, {}) != Answer::Refused) return Via::Invoke;
    if (!tools_.pointer) throw only_by_real_input(field_, "focused");
    click_into(field_.node);
    if (!wait_for(session_.timing.activation, holds_focus))
      throw only_by_real_input(field_, "focused");
    return Via::Pointer;
  }

  bool leave(const NativeId& earlier) {
    return (tools_.prefers_tab && leave_by_tab(earlier)) || leave_quietly(earlier);
  }

  void return_to(const NativeId& earlier) {
    const bool is_to_field = earlier.key == field_.control().native_id.key;
    if (!is_to_field) read_other_controls();
    const NodeIndex node = node_to_return_to(field_, earlier);
    if (is_gone_ || node == no_node || has_focus(node)) return;
    const NativeId place = tree()[node].native_id;
    if (ask_for_focus(node, keep_caret) == Answer::Refused) {
      read_other_controls();
      walk_to(place);
      return;
    }
    // The reply's view shows the focus, and a browser's tree takes a moment to show the move.
    const auto has_arrived = [&](const ResolvedTarget& now) {
      const NodeIndex focused = focused_control(now.snapshot.tree());
      const NodeIndex wanted = now.snapshot.find(place);
      return wanted == no_node ||
             (focused != no_node &&
              now.snapshot.tree().is_within(focused, whole_field(now.snapshot.tree(), wanted)));
    };
    wait_for(patience(), has_arrived, {.target_only = is_to_field});
  }

 private:
  enum class Answer : std::uint8_t { Sent, Refused };

  const Tree& tree() const { return field_.snapshot.tree(); }
  Duration patience() const { return session_.timing.first_change + lag_; }

  bool has_focus(NodeIndex node) const {
    const NodeIndex focused = focused_control(tree());
    return focused != no_node && tree().is_within(focused, whole_field(tree(), node));
  }

  bool wait_for(Duration time, const std::function<bool(const ResolvedTarget&)>& test,
                const ReadRequest& request = {}) {
    std::optional<ResolvedTarget> now = watch_control(session_, field_, time, test, request);
    is_gone_ = !now;
    if (now) field_ = std::move(*now);
    return !is_gone_ && test(field_);
  }

  /// A field that closes when it loses the focus has been left too.
  bool wait_until_left() {
    const auto has_left = [](const ResolvedTarget& now) { return !holds_focus(now); };
    if (wait_for(patience(), has_left, {.target_only = true}) || is_gone_) return true;
    read_other_controls();
    return is_gone_ || has_left(field_);
  }

  void read_other_controls() {
    if (!is_gone_ && tree().has_only_target) wait_for({}, holds_focus);
  }

  Answer ask_for_focus(NodeIndex node, std::string_view value) {
    const Preparation preparation(session_.sent_mark());
    try {
      lag_ = session_.accessibility()
                 .perform(field_.snapshot.window, tree()[node], Operation::Focus, value, {},
                          session_.deadline)
                 .lag;
    } catch (const Error& error) {
      if (error.code != Code::NotInvokable) throw;
      return Answer::Refused;
    }
    return Answer::Sent;
  }

  /// The click goes near the start of the text, because a spin box has buttons at its other end.
  void click_into(NodeIndex node) {
    const Preparation preparation(session_.sent_mark());
    ResolvedTarget control = other_control(field_, node);
    if (control.control().role == Role::Spinner) {
      PointerTarget pointer = expose(session_, control, Raise::Never);
      const Rect bounds = control.control().bounds.value_or(Rect{});
      constexpr int margin = 8;
      if (bounds.width > bounds.height * 2) pointer.point.x -= (bounds.width / 2) - margin;
      control.pointer = pointer;
    }
    click_on(session_, control);
  }

  bool can_click(NodeIndex node) const {
    return tools_.pointer && node != no_node && text_field_roles.has(tree()[node].role) &&
           is_in_reach(tree()[node]);
  }

  bool leave_quietly(const NativeId& earlier) {
    std::vector<NativeId> places;
    const NodeIndex back = node_to_return_to(field_, earlier);
    const bool is_elsewhere = back != no_node && !has_focus(back);
    if (is_elsewhere) places.push_back(tree()[back].native_id);
    for (const NodeIndex node : resting_places(field_)) places.push_back(tree()[node].native_id);
    bool was_sent = false;
    for (const NativeId& place : places) {
      const NodeIndex node = field_.snapshot.find(place);
      if (node == no_node || ask_for_focus(node, keep_caret) == Answer::Refused) continue;
      was_sent = true;
      if (wait_until_left()) return true;
    }
    if (!was_sent && is_elsewhere && can_click(back) &&
        try_step(session_, [&] { click_into(back); }) && wait_until_left())
      return true;
    return !tools_.prefers_tab && leave_by_tab(earlier);
  }

  /// Tab would be a character in a field with several lines. Ctrl+Tab leaves such a field, unless
  /// the window has pages to turn. An editor such as KWrite types Ctrl+Tab into its document too.
  std::optional<Chord> tab_from(NodeIndex node, bool forward) const {
    if (session_.input_lease.expired()) return std::nullopt;
    Chord chord{{}, NamedKey::Tab};
    chord.modifiers.set(NamedKey::Shift, !forward);
    if (!tree()[node].traits.has(Trait::Multiline)) return chord;
    if (fills_window(tree()[node], field_.snapshot.window)) return std::nullopt;
    chord.modifiers.set(NamedKey::Control);
    const bool has_pages = std::ranges::any_of(tree().nodes, [](const Node& each) {
      return Roles{Role::Tab, Role::TabItem, Role::Document}.has(each.role);
    });
    return has_pages || next_tab_stop(tree(), node, forward) == no_node ? std::nullopt
                                                                        : std::optional(chord);
  }

  void press(const Chord& chord) {
    press_keys(session_, field_.snapshot.window, {chord}, FocusMay::NotBeTaken);
  }

  bool leave_by_tab(const NativeId& earlier) {
    const NodeIndex back = node_to_return_to(field_, earlier);
    const bool is_back_before = back != no_node && back < field_.node;
    for (const bool forward : {!is_back_before, is_back_before}) {
      const NodeIndex stop = next_tab_stop(tree(), field_.node, forward);
      const std::optional<Chord> tab = tab_from(field_.node, forward);
      if (!tab || may_select_row(tree(), field_.node, stop)) continue;
      press(*tab);
      // In a window with no other control, Tab leaves the field and enters the field again.
      if (stop == no_node) return true;
      was_forward_ = forward;
      return wait_until_left();
    }
    return false;
  }

  /// Reaches a control without accessibility. The walk passes no field and no list, because a
  /// program may act when the focus passes through them.
  void walk_to(const NativeId& place) {
    constexpr int max_steps = 12;
    for (int step = 0; step < max_steps; ++step) {
      const NodeIndex from = focused_control(tree());
      const NodeIndex to = field_.snapshot.find(place);
      if (from == no_node || to == no_node || has_focus(to)) return;
      const bool undoes_tab = step == 0 && was_forward_ && to == field_.node;
      const bool forward = undoes_tab ? !*was_forward_ : to > from;
      const NodeIndex stop = next_tab_stop(tree(), from, forward);
      const bool is_next = undoes_tab || (stop != no_node && tree().is_within(stop, to));
      if (!is_next && can_click(to)) {
        click_into(to);
        return;
      }
      const std::optional<Chord> tab = tab_from(from, forward);
      const bool is_in_the_way =
          !is_next && (stop == no_node || may_select_row(tree(), from, stop) ||
                       (field_roles.has(tree()[stop].role) && stop != field_.node));
      if (!tab || is_in_the_way) return;
      const std::string was = tree()[from].native_id.key;
      press(*tab);
      const auto has_moved = [&](const ResolvedTarget& now) {
        const NodeIndex focused = focused_control(now.snapshot.tree());
        return focused != no_node && now.snapshot.tree()[focused].native_id.key != was;
      };
      if (!wait_for(patience(), has_moved)) return;
    }
  }

  Session& session_;
  /// The latest reading of the field. It has the window's other controls too, except after the
  /// focus has left the field.
  ResolvedTarget field_;
  FocusTools tools_;
  Duration lag_{0};
  bool is_gone_ = false;
  /// The direction of the Tab that left the field.
  std::optional<bool> was_forward_;
};

}  // namespace

NodeIndex focused_control(const Tree& tree) {
  for (NodeIndex node = tree.size(); node-- > 1;) {
    if (tree[node].states.has(State::Focused)) return node;
  }
  return no_node;
}

NodeIndex whole_field(const Tree& tree, NodeIndex field) {
  const NodeIndex box = tree.enclosing(field, {Role::ComboBox, Role::Spinner});
  return box == no_node ? field : box;
}

bool holds_focus(const ResolvedTarget& field) {
  const Tree& tree = field.snapshot.tree();
  const NodeIndex whole = whole_field(tree, field.node);
  for (NodeIndex node = whole; tree.is_within(node, whole); ++node) {
    if (tree[node].states.has(State::Focused)) return true;
  }
  return false;
}

bool try_step(Session& session, const std::function<void()>& step) {
  try {
    step();
    return true;
  } catch (const Error&) {
    session.deadline.check();
    return false;
  }
}

std::optional<ResolvedTarget> watch_control(Session& session, const ResolvedTarget& control,
                                            Duration patience,
                                            const std::function<bool(const ResolvedTarget&)>& test,
                                            const ReadRequest& request) {
  const Deadline limit = session.deadline.within(patience);
  for (;;) {
    const bool is_last = limit.passed();
    std::optional<ResolvedTarget> now;
    if (!try_step(session, [&] { now = reread(session, control, request); }) ||
        now->control().traits.has(Trait::Hidden))
      return std::nullopt;
    if (test(*now) || is_last) return now;
    limit.sleep(session.timing.quiet);
  }
}

Via enter_field(Session& session, const ResolvedTarget& field, FocusTools tools) {
  return FocusMover(session, field, tools).enter();
}

std::optional<Clock::time_point> leave_field(Session& session, const ResolvedTarget& field,
                                             const NativeId& earlier, FocusTools tools) {
  FocusMover mover(session, field, tools);
  bool has_left = false;
  try_step(session, [&] { has_left = mover.leave(earlier); });
  if (!has_left) return std::nullopt;
  const Clock::time_point left_at = Clock::now();
  try_step(session, [&] { mover.return_to(earlier); });
  return left_at;
}

void return_focus(Session& session, const ResolvedTarget& field, const NativeId& earlier,
                  FocusTools tools) {
  try_step(session, [&] { FocusMover(session, field, tools).return_to(earlier); });
}

}  // namespace deskhand
