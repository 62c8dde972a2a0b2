#include "platform/linux/atspi/toolkits/libreoffice_drop_down.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/policy.hpp"
#include "os/files.hpp"
#include "platform/linux/private_desktop/record.hpp"

namespace deskhand::atspi::libreoffice {
namespace {

struct DropDown {
  RawNode* box = nullptr;
  RawNode* entry = nullptr;
  RawNode* original = nullptr;
  RawNode* button = nullptr;

  bool is_open() const { return button->atspi_states.has(AtspiState::Checked); }
  bool has_entry() const { return entry->atspi_states.has(AtspiState::Visible); }
};

/// The roles from the popup window down to the table. Each object is the first child of the last.
constexpr std::array popup_roles{AtspiRole::Window, AtspiRole::Panel, AtspiRole::ScrollPane,
                                 AtspiRole::Table};

/// Remembers for all commands which table belongs to which button. A table can be found only while
/// its list is open, but it goes on reporting the choice after the list has closed.
class KnownLists {
 public:
  KnownLists(const Context& context, const Window& window)
      : folder_(state_folder(context, "drop-downs")),
        path_(formatted("{}/{}-{}", folder_, window.process.pid, window.process.start)) {
    load();
  }

  /// The result is a null object if the list was looked for in vain.
  std::optional<Object> of(const Object& button) const {
    const auto found = tables_.find(button.key());
    if (found == tables_.end()) return std::nullopt;
    return Object::from_key(found->second);
  }

  void add(const Object& button, const Object& list) {
    constexpr std::size_t max_files = 200;
    if (const std::vector<std::string> names = file_names(folder_); names.size() > max_files) {
      for (const std::string& name : names) remove_file(formatted("{}/{}", folder_, name));
    }
    tables_[button.key()] = list.key();
    append_to_file(path_, formatted("{} {}\n", button.key(), list.key()), "");
  }

  /// Two commands that open lists at once could take each other's list.
  std::unique_ptr<FileLock> lock(Deadline deadline) {
    std::unique_ptr<FileLock> held = lock_file(path_ + ".lock", deadline);
    load();
    return held;
  }

 private:
  void load() {
    constexpr std::size_t max_size = 16 << 20;
    const std::string content = read_file(path_, max_size).value_or("");
    for (const std::string_view line : split(content, '\n')) {
      const std::vector<std::string_view> keys = split(line, ' ');
      if (keys.size() == 2) tables_[std::string(keys.front())] = keys.back();
    }
  }

  std::string folder_;
  std::string path_;
  std::map<std::string, std::string> tables_;
};

/// The walk has only the states of a hidden object, so the role of GTK's own box is asked here.
std::vector<DropDown> find_drop_downs(CallBatch& batch, std::deque<RawNode>& raw_nodes) {
  std::vector<DropDown> found;
  for (RawNode& raw : raw_nodes) {
    if (!raw.kept || raw.atspi_role != AtspiRole::Filler || raw.children.size() != 3) continue;
    const DropDown parts{&raw, raw.children[0], raw.children[1], raw.children[2]};
    if (parts.button->atspi_role != AtspiRole::ToggleButton ||
        parts.original->atspi_states.has(AtspiState::Visible) ||
        !parts.entry->atspi_states.has(AtspiState::SingleLine))
      continue;
    RawNode& original = *found.emplace_back(parts).original;
    batch.call(original.object, accessible, "GetRole", into(original.atspi_role));
    batch.get(original.object, accessible, "Name", into(original.name));
    batch.get(original.object, accessible, "Description", into(original.description));
    batch.call(original.object, accessible, "GetRelationSet", [&batch, &original](Reply& reply) {
      const std::vector<Object> labels = read_related(reply, Relation::LabelledBy);
      if (!labels.empty()) batch.get(labels.front(), accessible, "Name", into(original.label));
    });
  }
  batch.wait();
  std::erase_if(found, [](const DropDown& drop_down) {
    return drop_down.original->atspi_role != AtspiRole::ComboBox;
  });
  return found;
}

void become_combo_box(const DropDown& drop_down) {
  RawNode& box = *drop_down.box;
  box.atspi_role = AtspiRole::ComboBox;
  box.interfaces = {Interface::Action, Interface::Selection};
  box.name = drop_down.original->name;
  box.label = drop_down.original->label;
  box.description = drop_down.original->description;
  box.atspi_states = drop_down.button->atspi_states.without({AtspiState::Checked});
  box.atspi_states.set(AtspiState::Expanded, drop_down.is_open());
  if (drop_down.has_entry()) box.content = drop_down.entry->content;
  drop_down.button->kept = false;
}

/// Returns the table of a drop-down's popup window, or a null object for any other window.
Object table_in_popup(CallBatch& batch, Object object) {
  for (const AtspiRole wanted : popup_roles) {
    AtspiRole atspi_role = AtspiRole::Invalid;
    Object child;
    batch.call(object, accessible, "GetRole", into(atspi_role));
    if (wanted != AtspiRole::Table)
      batch.call(object, accessible, "GetChildAtIndex", into(child), "i", 0);
    batch.wait();
    if (atspi_role != wanted) return {};
    if (wanted != AtspiRole::Table) object = std::move(child);
  }
  return object;
}

void fetch_windows(CallBatch& batch, std::vector<Object>& windows) {
  batch.call({batch.program.bus_name, root_path}, accessible, "GetChildren",
             [&windows](Reply& reply) { windows = reply.objects(); });
}

/// Returns the table of the only list among the windows, or a null object.
Object only_list_among(CallBatch& batch, const std::vector<Object>& windows) {
  std::vector<Object> lists;
  for (const Object& window : windows) {
    if (Object list = table_in_popup(batch, window); !list.is_null())
      lists.push_back(std::move(list));
  }
  return lists.size() == 1 ? lists.front() : Object{};
}

/// Opens and closes the list in one go, and returns its table. The choice and the focus stay.
Object glance_at_list(CallBatch& batch, const Object& button) {
  std::vector<Object> windows;
  batch.call(button, action, "DoAction", {}, "i", 0);
  fetch_windows(batch, windows);
  batch.call(button, action, "DoAction", {}, "i", 0);
  batch.wait();
  return only_list_among(batch, windows);
}

/// An open list takes the keyboard for an instant, and would close any other popup. A glance is
/// therefore allowed only where no person works, and while nothing else is open.
bool may_glance(CallBatch& batch, const std::deque<RawNode>& raw_nodes,
                const ReadSetting& setting) {
  const Environment& environment = setting.context.environment;
  const bool shows_menu = std::ranges::any_of(raw_nodes, [](const RawNode& raw) {
    return raw.atspi_role == AtspiRole::Menu && raw.atspi_states.has(AtspiState::Selected);
  });
  if (!is_private_desktop(environment) || policy_of(environment).read_only || shows_menu ||
      !setting.window.popups.empty() || setting.window.behind_modal)
    return false;
  std::vector<Object> windows;
  fetch_windows(batch, windows);
  batch.wait();
  bool has_popup = false;
  for (const Object& window : windows) {
    batch.call(window, accessible, "GetRole", [&has_popup](Reply& reply) {
      has_popup = has_popup || read_role(reply) == AtspiRole::Window;
    });
  }
  batch.wait();
  return !has_popup;
}

/// Sets `shown` to a cell's text. A cell that also has a picture keeps its text in a child.
void fetch_cell_text(CallBatch& batch, const Object& cell, std::string& shown) {
  batch.get(cell, accessible, "Name", [&batch, cell, &shown](Reply& name) {
    if (shown.empty()) shown = name.text();
    if (!shown.empty()) return;
    batch.call(cell, accessible, "GetChildren", [&batch, &shown](Reply& reply) {
      for (const Object& part : reply.objects()) {
        batch.get(part, accessible, "Name", [&shown](Reply& part_name) {
          if (shown.empty()) shown = part_name.text();
        });
      }
    });
  });
}

void fetch_choice(CallBatch& batch, const Object& list, RawNode& box) {
  batch.call(
      list, selection, "GetSelectedChild",
      [&batch, &box](Reply& reply) {
        if (!reply.failed()) fetch_cell_text(batch, reply.object(), box.content.emplace());
      },
      "i", 0);
}

void add_options(CallBatch& batch, std::deque<RawNode>& raw_nodes, RawNode& box,
                 const Object& list) {
  constexpr std::int32_t max_options = 5000;
  std::int32_t count = 0;
  batch.get(list, table, "NRows", into(count));
  batch.wait();
  std::vector<RawNode> options(static_cast<std::size_t>(std::clamp(count, 0, max_options)));
  box.unread = static_cast<std::size_t>(std::max(0, count - max_options));
  for (std::size_t index = 0; index < options.size(); ++index) {
    batch.call(
        list, table, "GetAccessibleAt",
        [&batch, &option = options[index]](Reply& reply) {
          option.object = reply.object();
          fetch_cell_text(batch, option.object, option.name);
        },
        "ii", static_cast<int>(index), 0);
  }
  batch.wait();
  // A separator has no text, and the recently used fonts are listed twice.
  std::set<std::string> names{""};
  for (RawNode& option : options) {
    if (!names.insert(option.name).second) continue;
    option.atspi_role = AtspiRole::MenuItem;
    option.atspi_states = {AtspiState::Enabled};
    option.interfaces = {Interface::Action};
    option.alias = option.object.key() + "#option";
    option.parent = &box;
    option.visibility = Visibility::InClosedMenu;
    option.kept = true;
    box.children.push_back(&raw_nodes.emplace_back(std::move(option)));
  }
}

/// Finds the tables that are not known yet: of the open list, or else by a glance at each list.
void learn_lists(CallBatch& batch, const std::deque<RawNode>& raw_nodes,
                 const std::vector<DropDown>& drop_downs, const ReadSetting& setting,
                 KnownLists& known) {
  if (const auto open = std::ranges::find_if(drop_downs, &DropDown::is_open);
      open != drop_downs.end()) {
    if (!known.of(open->button->object).value_or(Object{}).is_null()) return;
    std::vector<Object> windows;
    fetch_windows(batch, windows);
    batch.wait();
    if (const Object list = only_list_among(batch, windows); !list.is_null())
      known.add(open->button->object, list);
    return;
  }
  const auto needs_glance = [&](const DropDown& drop_down) {
    return !drop_down.has_entry() && drop_down.box->visibility == Visibility::OnScreen &&
           drop_down.button->atspi_states.has(AtspiState::Sensitive) &&
           !known.of(drop_down.button->object);
  };
  if (setting.request.menus_only || std::ranges::none_of(drop_downs, needs_glance)) return;
  const std::unique_ptr<FileLock> lock = known.lock(batch.deadline);
  if (!lock || !may_glance(batch, raw_nodes, setting)) return;
  for (const DropDown& drop_down : drop_downs) {
    if (needs_glance(drop_down))
      known.add(drop_down.button->object, glance_at_list(batch, drop_down.button->object));
  }
}

}  // namespace

void read_drop_downs(CallBatch& batch, std::deque<RawNode>& raw_nodes, const ReadSetting& setting) {
  const std::vector<DropDown> drop_downs = find_drop_downs(batch, raw_nodes);
  if (drop_downs.empty()) return;
  KnownLists known(setting.context, setting.window);
  learn_lists(batch, raw_nodes, drop_downs, setting, known);
  for (const DropDown& drop_down : drop_downs) {
    become_combo_box(drop_down);
    const Object list = known.of(drop_down.button->object).value_or(Object{});
    if (list.is_null()) continue;
    // The selection of an open list follows the pointer, and is not the choice.
    if (!drop_down.is_open() && !drop_down.has_entry()) fetch_choice(batch, list, *drop_down.box);
    if (drop_down.is_open() && drop_down.box->wanted && setting.request.reach == Reach::ClosedMenus)
      add_options(batch, raw_nodes, *drop_down.box, list);
  }
  batch.wait();
}

Object find_drop_down_button(CallBatch& batch, const Object& combo_box) {
  AtspiRole atspi_role = AtspiRole::Invalid;
  Object button;
  batch.call(combo_box, accessible, "GetRole", into(atspi_role));
  batch.wait();
  if (atspi_role != AtspiRole::Filler) return {};
  batch.call(combo_box, accessible, "GetChildAtIndex", into(button), "i", 2);
  batch.wait();
  return button;
}

bool is_drop_down_option(CallBatch& batch, const Object& cell) {
  const std::vector<Object> lineage = batch.lineages({cell}).front();
  // The lineage also has the cell and the program's root.
  return lineage.size() == popup_roles.size() + 2 &&
         table_in_popup(batch, lineage[popup_roles.size()]) == lineage[1];
}

}  // namespace deskhand::atspi::libreoffice
