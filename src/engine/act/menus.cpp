#include "engine/act/menus.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/input/automatic.hpp"
#include "engine/act/input/keyboard.hpp"
#include "engine/act/input/pointer.hpp"
#include "engine/act/perform.hpp"
#include "engine/act/plan.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/trait.hpp"
#include "view/menus.hpp"
#include "view/name_match.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

using Path = std::vector<std::string>;

std::string quoted_path(const Path& path) { return quote(elide_middle(join(path, " > "), 160)); }

struct MenuItem {
  const WindowSnapshot* snapshot = nullptr;
  NodeIndex node = no_node;

  const Node& control() const { return snapshot->tree()[node]; }
  const std::string& name() const { return snapshot->named.names[node]; }
};

/// Holds a window's menus as they were last read, and remembers which menus this command opened.
/// A `MenuItem` is valid until the next menu is opened or closed.
class Menus {
 public:
  Menus(Session& session, ChosenWindow chosen) : session_(session), chosen_(std::move(chosen)) {}

  void read(bool with_shortcuts) {
    with_shortcuts_ = with_shortcuts;
    const ReadRequest request{
        .reach = Reach::ClosedMenus, .menus_only = true, .with_shortcuts = with_shortcuts};
    snapshots_ = {session_.read(chosen_.window, request)};
    if (opened_.empty()) return;
    for (const Window& window : session_.windows({.process = chosen_.window.process})) {
      if (window.kind == WindowKind::Popup && may_belong_to(window, chosen_.window))
        snapshots_.push_back(session_.read(window, {.with_shortcuts = with_shortcuts}));
    }
  }

  /// Returns the items of the menu at `path`, or of the menu bar if the path is empty.
  std::vector<MenuItem> items_in(const Path& path) const {
    if (path.empty())
      return named_items(snapshots_.front(), top_menu_items(snapshots_.front().tree()));
    const std::optional<MenuItem> opener = find(path);
    if (!opener) return {};
    std::vector<MenuItem> items =
        named_items(*opener->snapshot, menu_items_in(opener->snapshot->tree(), opener->node));
    // Some toolkits show a menu's items only in a popup, which may lie inside the window.
    const auto menu = std::ranges::find(opened_, path, &OpenedMenu::path);
    return items.empty() && menu != opened_.end() ? items_that_appeared(menu) : items;
  }

  std::optional<MenuItem> find(const Path& path) const {
    const WantedName wanted(path.back());
    std::vector<MenuItem> items = items_in({path.begin(), path.end() - 1});
    const auto distance = [&](const MenuItem& item) { return wanted.distance(item.name(), true); };
    std::erase_if(items, [&](const MenuItem& item) { return !distance(item); });
    if (!items.empty()) {
      const std::optional<int> least = distance(std::ranges::min(items, {}, distance));
      std::erase_if(items, [&](const MenuItem& item) { return distance(item) != least; });
    }
    if (items.size() <= 1) return items.empty() ? std::nullopt : std::optional(items.front());
    throw Error(Code::Ambiguous, formatted("{} menu items are {}", items.size(), quoted_path(path)),
                "`find` gives their refs, for `click`");
  }

  MenuItem require(const Path& path) const {
    if (const std::optional<MenuItem> item = find(path)) return *item;
    std::vector<std::string> names;
    for (const MenuItem& item : items_in({path.begin(), path.end() - 1}))
      names.push_back(quote(elide_middle(item.name(), 40)));
    throw Error(Code::NotFound,
                formatted("{} has no menu item {}", short_label(chosen_.window), quoted_path(path)),
                names.empty() ? "`menu` alone lists the commands"
                              : elide_middle("there are " + join(names, ", "), 1000));
  }

  /// Returns the item at `path`. If the item is missing or disabled, the menus on the way are
  /// opened, because many programs update a menu only when it opens.
  MenuItem reach(const Path& path) {
    // An item that seems enabled may be out of date too, so menus are updated where that is free.
    for (auto end = path.begin() + 1; end != path.end() && update({path.begin(), end});) ++end;
    const std::optional<MenuItem> item = find(path);
    const auto is_usable = [&] {
      return !item->control().states.has(State::Disabled) &&
             !(is_headed(session_) && item->control().states.has(State::Offscreen));
    };
    if (item && is_usable()) return *item;
    for (auto end = path.begin() + 1; end != path.end(); ++end) open({path.begin(), end});
    return require(path);
  }

  void open(const Path& path) {
    const Preparation preparation(session_.sent_mark());
    const ResolvedTarget opener = resolved(require(path));
    const Node& node = opener.control();
    require_usable(opener);
    if (node.states.has(State::Expanded) ||
        std::ranges::find(opened_, path, &OpenedMenu::path) != opened_.end())
      return;
    if (!is_headed(session_) && update(path)) return;
    if (!opens_menu(node) && node.actions.has(Action::Invoke))
      throw Error(Code::NotFound,
                  formatted("{} is a command, and opens no menu", quoted_path(path)),
                  "end the path there");
    Keys shown_before = shown_keys();
    if (is_headed(session_)) {
      click_on(session_, opener);
    } else if (!node.actions.has(Action::Expand) || !try_perform(opener, Operation::Expand)) {
      throw only_by_real_input(opener, "opened");
    }
    opened_.push_back({path, std::move(shown_before)});
    poll_until(session_, [&] {
      read(with_shortcuts_);
      return std::ranges::any_of(items_in(path), [](const MenuItem& item) {
        return !item.control().states.has(State::Offscreen);
      });
    });
  }

  void close() {
    const Preparation preparation(session_.sent_mark());
    while (!opened_.empty()) {
      const std::optional<MenuItem> opener = find(opened_.back().path);
      const bool has_closed = opener && try_perform(resolved(*opener), Operation::Collapse);
      if (!has_closed && session_.context.input == InputPolicy::Headless) {
        session_.notes.push_back(formatted("the menu {} stays open, since only Escape closes it",
                                           quoted_path(opened_.back().path)));
      } else if (!has_closed) {
        // An open menu grabs the whole desktop's input, which disturbs more than one key does.
        press_keys(session_, snapshots_.back().window, {Chord{{}, NamedKey::Escape}});
      }
      opened_.pop_back();
    }
  }

  /// A shared menu bar works on the window in front, so the window comes forward where it may.
  void turn_shared_bar_to_window() {
    if (chosen_.window.focused ||
        !items_in({}).front().control().traits.has(Trait::InSharedMenuBar) ||
        (!is_headed(session_) && !is_real_input_automatic(session_)))
      return;
    bring_to_front(session_, chosen_.window);
    chosen_ = choose_window(session_, chosen_.window.ref);
    read(with_shortcuts_);
  }

  bool has_opened() const { return !opened_.empty(); }
  /// Call this after an item was pressed, because the press closes the menus.
  void forget_opened() { opened_.clear(); }

  ResolvedTarget resolved(const MenuItem& item) const {
    return {.snapshot = *item.snapshot,
            .node = item.node,
            .ref = issue_ref(session_, *item.snapshot, item.node).ref,
            .listed = chosen_.listed};
  }

  static bool opens_menu(const Node& node) {
    return node.actions.has(Action::Expand) || (node.actions.empty() && !node.children.empty());
  }

 private:
  using Keys = std::set<std::string>;

  struct OpenedMenu {
    Path path;
    /// The native keys of the nodes that were shown before this menu opened.
    Keys shown_before;
  };

  Keys shown_keys() const {
    Keys keys;
    for (const WindowSnapshot& snapshot : snapshots_) {
      for (const Node& node : snapshot.tree().nodes) {
        if (!node.states.has(State::Offscreen)) keys.insert(node.native_id.key);
      }
    }
    return keys;
  }

  /// Returns the items of the menu or popup that appeared when `menu` was opened, and before any
  /// later menu was opened.
  std::vector<MenuItem> items_that_appeared(std::vector<OpenedMenu>::const_iterator menu) const {
    const auto later = menu + 1;
    const auto is_new = [&](const MenuItem& item) {
      const std::string& key = item.control().native_id.key;
      return !item.control().states.has(State::Offscreen) && !menu->shown_before.contains(key) &&
             (later == opened_.end() || later->shown_before.contains(key));
    };
    for (const WindowSnapshot& snapshot : snapshots_) {
      const Tree& tree = snapshot.tree();
      // A submenu can lie inside its parent menu, so the innermost menus are tried first.
      for (NodeIndex node = tree.size(); node-- > 0;) {
        if (tree[node].role != Role::Menu && (node != 0 || &snapshot == &snapshots_.front()))
          continue;
        std::vector<MenuItem> items = named_items(snapshot, menu_items_in(tree, node));
        if (std::ranges::any_of(items, is_new)) return items;
      }
    }
    return {};
  }

  static std::vector<MenuItem> named_items(const WindowSnapshot& snapshot,
                                           const std::vector<NodeIndex>& nodes) {
    std::vector<MenuItem> items;
    for (const NodeIndex node : nodes) {
      if (!snapshot.named.names[node].empty()) items.push_back({&snapshot, node});
    }
    return items;
  }

  /// Asks the program to update a menu without showing it. Returns false if the program cannot.
  bool update(const Path& path) {
    const Preparation preparation(session_.sent_mark());
    const std::optional<MenuItem> opener = find(path);
    if (!opener || !try_perform(resolved(*opener), Operation::UpdateMenu)) return false;
    read(with_shortcuts_);
    return true;
  }

  bool try_perform(const ResolvedTarget& item, Operation operation) {
    try {
      session_.deadline.sleep(perform(session_, item, operation).hold);
      return true;
    } catch (const Error& error) {
      if (error.code != Code::NotInvokable) throw;
      return false;
    }
  }

  Session& session_;
  ChosenWindow chosen_;
  bool with_shortcuts_ = false;
  /// The window's snapshot comes first, and then the snapshots of its popups, front to back.
  std::vector<WindowSnapshot> snapshots_;
  std::vector<OpenedMenu> opened_;
};

void add_commands(const MenuItem& item, Path path, std::vector<MenuCommand>& commands) {
  const Node& node = item.control();
  path.push_back(elide_middle(item.name(), 120));
  const std::vector<NodeIndex> inner = menu_items_in(item.snapshot->tree(), item.node);
  const States shown =
      node.states.without({State::Offscreen, State::Focused, State::Expanded, State::Collapsed});
  commands.push_back(
      {path, node.shortcut, shown, !inner.empty() || node.actions.has(Action::Expand)});
  for (const NodeIndex child : inner) {
    if (!item.snapshot->named.names[child].empty())
      add_commands({item.snapshot, child}, path, commands);
  }
}

void fit_commands(MenuListing& listing, std::size_t budget) {
  constexpr std::size_t room_for_marks = 18;
  std::vector<MenuCommand>& commands = listing.commands;
  const std::size_t all = commands.size();
  const auto size = [&] {
    std::size_t bytes = 0;
    for (const MenuCommand& command : commands)
      bytes += quote(command.path.back()).size() + command.shortcut.size() +
               (2 * command.path.size()) + room_for_marks;
    return bytes;
  };
  while (!commands.empty() && size() > budget) {
    const std::size_t deepest = std::ranges::max(commands, {}, [](const MenuCommand& command) {
                                  return command.path.size();
                                }).path.size();
    std::erase_if(commands, [&](const MenuCommand& command) {
      return command.path.size() == deepest && deepest > listing.given + 1;
    });
    if (deepest <= listing.given + 1) commands.pop_back();
  }
  listing.omitted = all - commands.size();
}

MenuListing list_menu(Menus& menus, const Window& window, const MenuRequest& request) {
  const Path& path = request.path;
  MenuListing listing{.window = window, .given = path.size()};
  if (!path.empty() && menus.items_in(path).empty()) menus.open(path);
  Path names;
  for (auto end = path.begin(); end != path.end();)
    names.push_back(menus.require({path.begin(), ++end}).name());
  for (const MenuItem& item : menus.items_in(path)) add_commands(item, names, listing.commands);
  menus.close();
  fit_commands(listing, request.budget);
  return listing;
}

/// Opens and lists each top menu, if the toolkit makes a menu's items only when the menu opens.
void list_lazy_menus(Session& session, Menus& menus, MenuListing& listing,
                     const MenuRequest& request) {
  if (std::ranges::any_of(listing.commands,
                          [](const MenuCommand& command) { return command.path.size() > 1; }) ||
      listing.omitted > 0)
    return;
  for (const MenuCommand& top : std::exchange(listing.commands, {})) {
    listing.commands.push_back(top);
    if ((!top.opens_menu && !is_headed(session)) || top.states.has(State::Disabled)) continue;
    menus.read(true);
    const MenuListing inner =
        list_menu(menus, listing.window, {.path = top.path, .budget = request.budget});
    listing.commands.insert(listing.commands.end(), inner.commands.begin(), inner.commands.end());
  }
  fit_commands(listing, request.budget);
}

Outcome run_command(Session& session, Menus& menus, const MenuItem& item,
                    const MenuRequest& request) {
  const ResolvedTarget target = menus.resolved(item);
  require_usable(target);
  if (const Plan plan = plan_action(action::Click{}, target, session.context); plan.refusal) {
    // The pointer reaches an item only in an open menu, so real input must start from the menu bar.
    throw Error(*plan.refusal);
  }
  // The caller named the item by its present name, so an earlier name must not make it stale.
  const Element element = target.element();
  mark_printed(session, target.snapshot, {&element, 1});
  Outcome outcome = act(session, {.action = action::Click{},
                                  .target = TargetQuery{.target = target.ref},
                                  .report = request.report,
                                  .budget = request.budget,
                                  .has_opened_menus = menus.has_opened()});
  if (menus.has_opened())
    std::erase_if(outcome.closed,
                  [](const Window& window) { return window.kind == WindowKind::Popup; });
  menus.forget_opened();
  return outcome;
}

std::variant<Outcome, MenuListing> run_or_list(Session& session, const MenuRequest& request) {
  const ChosenWindow chosen = choose_window(session, request.window);
  Menus menus(session, chosen);
  menus.read(request.path.empty());
  if (menus.items_in({}).empty()) {
    throw Error(Code::NotFound, formatted("{} has no menu bar", short_label(chosen.window)),
                "its commands may be behind a button: see `snapshot`");
  }
  const std::size_t sent_before = session.sent_mark().count;
  try {
    if (request.path.empty()) {
      MenuListing listing = list_menu(menus, chosen.window, request);
      list_lazy_menus(session, menus, listing, request);
      return listing;
    }
    require_unblocked(chosen.window, chosen.listed);
    menus.turn_shared_bar_to_window();
    const MenuItem item = menus.reach(request.path);
    if (!Menus::opens_menu(item.control()) && menus.items_in(request.path).empty())
      return run_command(session, menus, item, request);
    menus.read(true);
    return list_menu(menus, chosen.window, request);
  } catch (const Error& error) {
    // A program that may be busy with the command, or that is silent, is sent nothing more.
    if (session.sent_mark().count == sent_before && error.retry_safe &&
        error.code != Code::Unresponsive && error.code != Code::Timeout)
      menus.close();
    throw;
  }
}

}  // namespace

std::variant<Outcome, MenuListing> use_menu(Session& session, const MenuRequest& request) {
  std::variant<Outcome, MenuListing> result;
  with_automatic_real_input(session, [&] { result = run_or_list(session, request); });
  return result;
}

}  // namespace deskhand
