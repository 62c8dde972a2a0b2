#include "engine/act/files/dialog_controls.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/files/namesakes.hpp"
#include "engine/act/input/automatic.hpp"
#include "engine/act/locks.hpp"
#include "engine/act/perform.hpp"
#include "engine/policy/user_files.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/trait.hpp"
#include "platform/conventions.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

/// Gives a session another input policy until the end of the scope. The caller did not ask for the
/// step, so its notes are dropped, and a trace does not see it.
class InnerStep {
 public:
  InnerStep(Session& session, InputPolicy policy)
      : session_(session),
        outer_policy_(std::exchange(session.context.input, policy)),
        observer_(std::exchange(session.observer, nullptr)),
        notes_(session.notes.size()) {}
  InnerStep(const InnerStep&) = delete;
  InnerStep& operator=(const InnerStep&) = delete;
  ~InnerStep() {
    session_.context.input = outer_policy_;
    session_.observer = observer_;
    session_.notes.resize(notes_);
  }

 private:
  Session& session_;
  InputPolicy outer_policy_;
  ActionObserver* observer_;
  std::size_t notes_;
};

bool is_hebrew_or_arabic(char32_t letter) { return letter >= U'\u0590' && letter <= U'\u06FF'; }

Chord location_shortcut() { return {{NamedKey::Control}, U'l'}; }

}  // namespace

FileDialogControls::FileDialogControls(Session& session, WindowSnapshot snapshot,
                                       std::optional<FileDialog> parts)
    : session_(session),
      snapshot_(std::move(snapshot)),
      parts_(parts),
      may_use_real_input_(is_headed(session) || is_real_input_automatic(session)) {}

FileUse FileDialogControls::use() const {
  if (parts_) return parts_->use;
  return says_open(window().title) ? FileUse::Reads : FileUse::Unknown;
}

bool FileDialogControls::refuses_new_files(const std::string& existing) {
  if (!parts_ || parts_->accept == no_node || parts_->field == no_node) return false;
  const std::string earlier = node_at(parts_->field).value.value_or("");
  set_text(existing);
  if (!can_accept()) return false;
  set_text(path_in(folder_of(existing), formatted("{}", wall_time())));
  if (!can_accept()) return true;
  set_text(earlier);
  return false;
}

void FileDialogControls::enter(const std::vector<std::string>& paths) {
  if (paths.size() > 1 && has_layout(FileDialog::Layout::CommonIds)) {
    // Wine's classic dialog takes a list of names even if its program has asked for one file.
    if (std::ranges::any_of(snapshot_.tree().nodes,
                            [](const Node& node) { return node.traits.has(Trait::SelectsOneRow); }))
      throw Error(Code::Failed, formatted("{} takes only one file", short_label(window())),
                  "give only one path");
    // The dialog takes several names only from the folder that it shows.
    set_text(folder_of(paths.front()));
    accept();
    read();
    std::vector<std::string> names;
    names.reserve(paths.size());
    for (const std::string& path : paths) names.push_back(formatted("\"{}\"", file_name_of(path)));
    set_text(join(names, " "));
  } else if (paths.size() > 1) {
    select_rows(paths);
  } else if (has_layout(FileDialog::Layout::GoToSheet)) {
    enter_through_sheet(paths.front());
  } else if (parts_) {
    show_field();
    set_text(paths.front());
  } else {
    require_real_input_for("has no accessibility tree");
    // Delete removes what the field has added as a completion.
    press(window(), {location_shortcut(), {{NamedKey::Control}, U'a'}});
    run(InputPolicy::WhereNeeded,
        {.action = action::Type{keystrokes_for(paths.front())}, .window = window().ref});
    press(window(), {{{}, NamedKey::Delete}});
  }
}

void FileDialogControls::accept() {
  if (!parts_) {
    click_corner();
    return;
  }
  // A dialog checks the path a moment after the edit, and only then enables its button.
  const bool is_enabled = poll_until(session_, [&] {
    if (!can_accept()) read();
    return can_accept();
  });
  if (!is_enabled) {
    throw Error(Code::Disabled, formatted("{} does not accept this path", short_label(window())),
                "it may want an existing file, a folder or another type of file: see `snapshot`");
  }
  if (parts().accept != no_node) {
    click(snapshot_, parts().accept);
  } else if (!try_invoke(0)) {
    // A window's own action would have pressed its default button.
    require_real_input_for("does not tell which of its buttons accepts");
    run(InputPolicy::WhereNeeded,
        {.action = action::Keys{{{{}, NamedKey::Enter}}},
         .target = has_layout(FileDialog::Layout::NameField)
                       ? std::optional(query_for(snapshot_, parts().field))
                       : std::nullopt,
         .window = window().ref});
  }
}

bool FileDialogControls::accept_again(const std::string& path) {
  if (showed_completions_) {
    click_corner();
    return true;
  }
  if (!parts_ || !parts_->may_need_second_press) return false;
  read();
  const std::string text = node_at(parts().field).value.value_or("");
  if (!text.empty() && text != file_name_of(path) && text != path) return false;
  accept();
  return true;
}

bool FileDialogControls::agree_to_replace(const Window& question, const std::string& name) {
  if (!parts_) {
    // The only question of such a dialog is whether to replace the file, and Replace is the
    // default.
    press(question, {{{}, NamedKey::Enter}});
    return true;
  }
  const WindowSnapshot asked = session_.read(question);
  const NodeIndex button = replace_button(asked.named, parts_->layout);
  // Wine's question does not name the file, and has the title of the dialog.
  const bool is_about_file =
      contains_ignoring_case(message_in(asked.named), one_line(name)) ||
      (has_layout(FileDialog::Layout::CommonIds) && question.title == window().title);
  if (button == no_node || !is_about_file) return false;
  click(asked, button);
  return true;
}

bool FileDialogControls::is_disabled() {
  if (!has_layout(FileDialog::Layout::LocationBar)) return false;
  const WindowSnapshot now = session_.read(window());
  const std::optional<FileDialog> found = recognise_file_dialog(now.named);
  return found && found->field != no_node && now.tree()[found->field].states.has(State::Disabled);
}

const FileDialog& FileDialogControls::parts() const {
  if (parts_) return *parts_;
  throw Error(
      Code::Unsupported,
      formatted("{} has no accessibility tree, so it takes only one path", short_label(window())),
      "choose the files one at a time");
}

void FileDialogControls::read() {
  WindowSnapshot now = session_.read(window());
  const std::optional<FileDialog> found = recognise_file_dialog(now.named);
  if (!found) {
    throw Error(Code::Failed,
                formatted("{} closed before it had the whole answer", short_label(window())),
                "see what the program did with `snapshot`");
  }
  snapshot_ = std::move(now);
  parts_ = found;
}

bool FileDialogControls::can_accept() const {
  return parts().accept == no_node || !node_at(parts().accept).states.has(State::Disabled);
}

/// A dialog with a location bar reads its field only while the field has the dialog's focus, and
/// otherwise takes the selected row. The request for the bar also ends a search, whose field would
/// be mistaken for the bar.
void FileDialogControls::show_field() {
  const auto has_field = [&] {
    read();
    return parts().field != no_node;
  };
  const bool is_ready =
      use() == FileUse::Writes && (node_at(parts().field).states.has(State::Focused) ||
                                   (!window().focused && !may_use_real_input_));
  if (has_layout(FileDialog::Layout::LocationBar) && !is_ready && !try_invoke(parts().chooser)) {
    require_real_input_for("shows its field for a path only after Ctrl+L");

    // GTK 2 ignores the shortcut until it shows a folder, so Alt+Home first goes to the home
    // folder.
    press(window(), {{{NamedKey::Alt}, NamedKey::Home}, location_shortcut()});
    // The shortcut hides a bar that has the focus.
    if (!poll_for(session_, session_.timing.max_settle_time, has_field))
      press(window(), {location_shortcut()});
  }
  if (poll_until(session_, has_field)) return;
  throw Error(Code::NotFound, formatted("{} shows no field for a path", short_label(window())),
              "`snapshot` lists its controls");
}

/// The text is set and not typed where that is possible, because typing starts a completion.
void FileDialogControls::set_text(const std::string& text) {
  const Node& field = node_at(parts().field);
  const bool is_typed =
      field.traits.has(Trait::NeedsTyping) || field.traits.has(Trait::EchoesSetValue);
  if (is_typed) require_real_input_for("takes a path only from the keyboard");
  run(is_typed ? InputPolicy::WhereNeeded : InputPolicy::Headless,
      {.action = action::Fill{text}, .target = query_for(snapshot_, parts().field)});
  read();
  const std::string held =
      parts().field == no_node ? "" : node_at(parts().field).value.value_or("");
  if (held == text || held == path_in(text, "")) return;
  throw Error(Code::Failed,
              formatted("{} changed the path to {}, so its button was not pressed",
                        short_label(window()), quote(elide_middle(held, 200))),
              "its filter may hide the file: see `snapshot`");
}

/// The sheet completes a path, so a file counts as entered only once its row is selected.
void FileDialogControls::enter_through_sheet(const std::string& path) {
  const std::string name = file_name_of(path);
  if (use() == FileUse::Writes) {
    go_to(path_in(folder_of(path), ""));
    set_text(name);
    return;
  }
  const bool is_folder = kind_of_file(path) == FileKind::Folder;
  go_to(is_folder ? path_in(path, "") : path);
  const auto is_selected = [&] {
    read();
    const Tree& tree = snapshot_.tree();
    for (NodeIndex node = 1; node < tree.size(); ++node) {
      // The dialog may hide the extension.
      const std::string shown =
          fold_spelling(tree[node].value.value_or(snapshot_.named.names[node]));
      const NodeIndex row = tree[node].row || !tree[node].column ? tree.enclosing(node, row_roles)
                                                                 : tree[node].parent;
      if (row != no_node && tree[row].states.has(State::Selected) &&
          (shown == fold_spelling(name) || shown == fold_spelling(name.substr(0, name.rfind('.')))))
        return true;
    }
    return false;
  };
  if (is_folder || poll_until(session_, is_selected)) return;
  throw Error(Code::Failed,
              formatted("{} did not select {}, so its button was not pressed",
                        short_label(window()), quote(name)),
              "its filter may exclude the file: see `snapshot`");
}

void FileDialogControls::go_to(const std::string& path) {
  require_real_input_for("takes a path only after Cmd+Shift+G");
  const auto open_sheet = [&]() -> std::optional<Window> {
    for (const Window& other : session_.windows({.process = window().process})) {
      if (other.kind == WindowKind::Dialog && other.owner_handle == window().window_handle)
        return other;
    }
    return std::nullopt;
  };
  press(window(), {{{shortcut_modifier(), NamedKey::Shift}, U'g'}});
  std::optional<TargetQuery> field;
  const bool has_field = poll_until(session_, [&] {
    const std::optional<Window> sheet = open_sheet();
    const WindowSnapshot shown = sheet ? session_.read(*sheet) : WindowSnapshot{};
    const auto found = std::ranges::find_if(
        shown.tree().nodes, [](const Node& node) { return node.actions.has(Action::Fill); });
    if (found != shown.tree().nodes.end()) field = query_for(shown, shown.find(found->native_id));
    return field.has_value();
  });
  if (!has_field) {
    throw Error(Code::NotFound, formatted("{} shows no field for a path", short_label(window())),
                "`snapshot` lists its controls");
  }
  run(InputPolicy::Headed, {.action = action::Fill{path, EditEnd::Submit}, .target = field});
  if (!poll_until(session_, [&] { return !open_sheet(); })) {
    throw Error(
        Code::Failed,
        formatted("{} did not go to {}", short_label(window()), quote(elide_middle(path, 200))),
        "its sheet for a path is still open: see `snapshot`");
  }
  read();
}

/// The rows are selected as a person selects them, because a dialog that wants one file would take
/// a list of names in its field for one name.
void FileDialogControls::select_rows(const std::vector<std::string>& paths) {
  if (parts().files == no_node) {
    throw Error(
        Code::Unsupported,
        formatted("{} does not tell its files, so it takes only one path", short_label(window())),
        "choose the files one at a time");
  }
  require_real_input_for("takes several files only from the pointer");
  if (has_layout(FileDialog::Layout::GoToSheet)) {
    go_to(path_in(folder_of(paths.front()), ""));
  } else {
    show_field();
    set_text(path_in(folder_of(paths.front()), ""));
    accept();
    read();
  }
  const ElementRef list = issue_ref(session_, snapshot_, parts().files).ref;
  const auto row_of = [&](const std::string& path) {
    return TargetQuery{
        .target = Selector{Selector::Kind::LiteralName, row_roles, file_name_of(path)}, .in = list};
  };
  for (const std::string& path : paths) {
    Gesture gesture;
    gesture.modifiers.set(shortcut_modifier(), &path != &paths.front());
    run(InputPolicy::Headed, {.action = action::Click{gesture}, .target = row_of(path)});
  }
  for (const std::string& path : paths) {
    const ResolvedTarget row = resolve(session_, row_of(path), Purpose::Read);
    if (row.control().states.has(State::Selected) &&
        row.element().name == one_line(file_name_of(path)))
      continue;
    throw Error(Code::Failed,
                formatted("{} did not keep {} selected, so its button was not pressed",
                          short_label(window()), quote(file_name_of(path))),
                "it may take only one file");
  }
  read();
}

/// The accepting button is at the end of the bottom edge, or of the header bar. Enter is of no use,
/// because Chromium makes Cancel the default, and the access key depends on the language.
void FileDialogControls::click_corner() {
  constexpr int from_side = 40;
  constexpr int from_edge = 24;
  const Window now = choose_window(session_, window().ref).window;
  // A click only closes a list of completions. Escape would hide the location bar too.
  showed_completions_ = !now.popups.empty();
  const Rect area = now.rect.value_or(Rect{});
  const bool is_mirrored = std::ranges::any_of(decode_utf8(now.title), is_hebrew_or_arabic);
  run(InputPolicy::WhereNeeded,
      {.action = action::Click{},
       .target = TargetQuery{
           .target = parse_target(formatted(
               "{}@{},{}", now.ref.text(), is_mirrored ? from_side : area.width - from_side,
               now.has_header_bar ? from_edge : area.height - from_edge))}});
}

TargetQuery FileDialogControls::query_for(const WindowSnapshot& snapshot, NodeIndex node) {
  // A dialog may rename its button as the path changes, which must not make the ref stale.
  const Element element = issue_current_ref(session_, snapshot, node);
  mark_printed(session_, snapshot, {&element, 1});
  return {.target = element.ref};
}

void FileDialogControls::run(InputPolicy policy, ActionRequest request) {
  const InnerStep step(session_, policy);
  request.report = Report::Quiet;
  const Via used = act(session_, request).via;
  if (used == Via::Keyboard || used == Via::Pointer) via_ = std::max(via_, used);
}

void FileDialogControls::click(const WindowSnapshot& snapshot, NodeIndex button) {
  run(may_use_real_input_ ? InputPolicy::WhereNeeded : InputPolicy::Headless,
      {.action = action::Click{}, .target = query_for(snapshot, button)});
}

/// Runs the action of a node that views do not show as a button. Returns false if it has none.
bool FileDialogControls::try_invoke(NodeIndex node) {
  ActionLocks locks(session_);
  locks.lock_program(window());
  try {
    session_.deadline.sleep(
        perform(session_, {.snapshot = snapshot_, .node = node}, Operation::Invoke).hold);
    return true;
  } catch (const Error& error) {
    if (error.code != Code::NotInvokable) throw;
    return false;
  }
}

void FileDialogControls::press(const Window& receiver, std::vector<Chord> keys) {
  run(InputPolicy::WhereNeeded, {.action = action::Keys{std::move(keys)}, .window = receiver.ref});
}

void FileDialogControls::require_real_input_for(std::string_view reason) const {
  if (may_use_real_input_) return;
  throw Error(Code::NotInvokable, formatted("{} {}", short_label(window()), reason)).or_headed();
}

}  // namespace deskhand
