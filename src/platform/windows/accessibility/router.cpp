#include "platform/windows/accessibility/router.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "os/windows/processes.hpp"
#include "platform/windows/accessibility/action_names.hpp"
#include "platform/windows/accessibility/java/reader.hpp"
#include "platform/windows/accessibility/merge.hpp"
#include "platform/windows/accessibility/msaa/reader.hpp"
#include "platform/windows/accessibility/uia/reader.hpp"
#include "platform/windows/accessibility/win32/controls.hpp"
#include "platform/windows/accessibility/win32/date_picker.hpp"
#include "platform/windows/accessibility/win32/reader.hpp"
#include "platform/windows/accessibility/win32/selection.hpp"
#include "platform/windows/accessibility/win32/text.hpp"
#include "platform/windows/accessibility/win32/witnesses.hpp"
#include "platform/windows/accessibility/winforms.hpp"
#include "platform/windows/delivery.hpp"

namespace deskhand::win {
namespace {

std::vector<std::unique_ptr<Reader>> readers_in_order(const Context& context) {
  std::vector<std::unique_ptr<Reader>> readers;
  readers.push_back(make_java_reader());
  readers.push_back(make_uia_reader(context));
  readers.push_back(make_msaa_reader());
  readers.push_back(make_message_reader());
  return readers;
}

bool holds_chromium(HWND window) {
  return class_of(window).starts_with("Chrome_WidgetWin") ||
         std::ranges::any_of(children_of(window), [](HWND child) {
           return IsWindowVisible(child) != FALSE && holds_chromium(child);
         });
}

/// Returns true for a browser, an Electron program, and a program that hosts WebView2.
bool is_chromium(const Window& window) {
  return window.kind == WindowKind::Main && holds_chromium(window_of(window));
}

bool has_node(const RawNode& raw, bool (*test)(const Node&)) {
  return test(raw.node) || std::ranges::any_of(raw.children, [&](const RawNode& inner) {
           return has_node(inner, test);
         });
}

/// Wine's UI Automation gives the roles of controls, and none of their actions.
bool has_only_inert_controls(const RawNode& root) {
  return has_node(root, is_control) &&
         !has_node(root, [](const Node& node) { return !node.actions.empty(); });
}

RawNode* find_node(RawNode& raw, const std::string& key) {
  if (raw.node.native_id.key == key) return &raw;
  for (RawNode& inner : raw.children) {
    if (RawNode* found = find_node(inner, key)) return found;
  }
  return nullptr;
}

/// The text that the latest `read_text` gave, to which the offsets of an edit refer.
struct SeenText {
  std::string key;
  Reader* reader = nullptr;
  std::string text;
};

/// What the router keeps of its latest read of a window.
struct LatestRead {
  Reader* reader = nullptr;
  MessageTexts message_texts;
  /// Maps a node's key to its `RawNode::pointer_area`.
  std::unordered_map<std::string, Rect> pointer_areas;

  void collect_pointer_areas(const RawNode& raw) {
    if (raw.pointer_area) pointer_areas.emplace(raw.node.native_id.key, *raw.pointer_area);
    for (const RawNode& inner : raw.children) collect_pointer_areas(inner);
  }
};

void require_no_nul(std::string_view text) {
  if (text.find('\0') != std::string_view::npos)
    throw Error(Code::BadArgument, "the text has a NUL in it", "leave that character out");
}

std::optional<RichText> text_if_offered(Reader& reader, const Window& window, const Node& node,
                                        TextDetail detail, Deadline deadline) {
  try {
    return reader.read_text(window, node, detail, deadline);
  } catch (const Error& error) {
    if (error.code != Code::Unsupported) throw;
    return std::nullopt;
  }
}

/// Takes the runs and the blocks of another reading of the same text, which may end with one more
/// line break.
void take_formats(RichText& rich, std::optional<RichText> other) {
  if (!other || other->runs.empty() ||
      (other->text != rich.text && other->text != rich.text + '\n'))
    return;
  const std::size_t length = character_count(rich.text);
  const auto shorten = [&](TextSpan& span) {
    span = {std::min(span.begin, length), std::min(span.end, length)};
  };
  rich.runs = std::move(other->runs);
  rich.blocks = std::move(other->blocks);
  for (TextRun& run : rich.runs) shorten(run.span);
  for (TextBlock& block : rich.blocks) shorten(block.span);
}

class Router : public Accessibility {
 public:
  explicit Router(const Context& context) : readers_(readers_in_order(context)) {}

  Tree read(const Window& window, const ReadRequest& request, Deadline deadline) override {
    HWND handle = window_of(window);
    for (const auto& reader : readers_) reader->forget(window);
    LatestRead& latest = latest_[window.window_handle] = {};
    std::optional<RawNode> root;
    try {
      root = read_raw_tree(window, request, deadline, latest);
    } catch (const Error&) {
      // A window that has gone makes calls fail in many ways, of which none is the cause.
      if (IsWindow(handle) != FALSE) throw;
    }
    if (!root || IsWindowVisible(handle) == FALSE) return {};
    merge_menu_bar(*root, handle, request);
    if (!is_access_denied(window.process.pid)) {
      shape_date_pickers(*root, deadline);
      add_selected_texts(*root, request, deadline);
    }
    mark_bound_controls(*root);
    if (RawNode* target = request.with_description && request.target
                              ? find_node(*root, request.target->key)
                              : nullptr)
      add_description(window, target->node, deadline);
    collect_message_texts(*root, latest.message_texts);
    latest.collect_pointer_areas(*root);
    root->node.name = window.title;
    Tree tree = tree_of(*std::move(root), request);
    tree.still_loading =
        is_chromium(window) && std::ranges::none_of(tree.nodes, [](const Node& node) {
          return node.role == Role::Document && !node.children.empty();
        });
    tree.source = latest.reader->name();
    return tree;
  }

  std::vector<bool> exist(const Window& window, std::span<const NativeId> native_ids,
                          Deadline /*deadline*/) override {
    std::vector<bool> alive;
    for (const NativeId& native_id : native_ids)
      alive.push_back(owner_of(native_id).exists(window, native_id));
    return alive;
  }

  std::string read_value(const Window& window, const Node& node, Deadline deadline) override {
    return owner_of(node.native_id).read_value(window, node, deadline);
  }

  /// Messages come first, because only they can replace a part of an edit control's text.
  RichText read_text(const Window& window, const Node& node, TextDetail detail,
                     Deadline deadline) override {
    Reader* reader = &message_reader();
    std::optional<RichText> rich = text_if_offered(*reader, window, node, detail, deadline);
    Reader& other = reader_of_tree(window, node);
    if (!rich) {
      reader = &other;
      rich = other.read_text(window, node, detail, deadline);
    } else if (detail != TextDetail::Plain && node.traits.has(Trait::Formatted) &&
               &other != reader) {
      take_formats(*rich, text_if_offered(other, window, node, detail, deadline));
    }
    seen_ = {node.native_id.key, reader, rich->text};
    return *std::move(rich);
  }

  DeliveryTiming edit_text(const Window& window, const Node& node, const TextEdit& edit,
                           Deadline deadline) override {
    require_access(window);
    require_no_nul(edit.replacement);
    if (seen_.key != node.native_id.key || edit.span.end > character_count(seen_.text))
      throw changed_before_sending();
    return seen_.reader->edit_text(window, node, edit,
                                   std::string(slice(seen_.text, 0, edit.span.end)), deadline);
  }

  std::optional<std::vector<CellRange>> selected_cells(const Window& window, const Node& node,
                                                       Deadline deadline) override {
    if (is_standard_list(node, deadline))
      return message_reader().selected_cells(window, node, deadline);
    return owner_of(node.native_id).selected_cells(window, node, deadline);
  }

  std::vector<std::string> native_actions(const Window& window, const Node& node,
                                          Deadline deadline) override {
    std::vector<std::string> names;
    for (StandardAction& action : standard_actions_of(node))
      names.push_back(std::move(action.name));
    for (Reader* reader : readers_of(node)) {
      for (std::string& name : reader->native_actions(window, node, deadline)) {
        if (std::ranges::find(names, name) == names.end()) names.push_back(std::move(name));
      }
    }
    return names;
  }

  DeliveryTiming perform(const Window& window, const Node& node, Operation operation,
                         std::string_view value, std::span<const NativeId> witnesses,
                         Deadline deadline) override {
    require_access(window);
    require_no_nul(value);
    if (operation == Operation::RunNativeAction) {
      for (const StandardAction& action : standard_actions_of(node)) {
        if (action.name == value)
          return perform(window, node, action.operation, {}, witnesses, deadline);
      }
    }
    Reader* reader =
        before_sending([&] { return &performer_of(window, node, operation, value, deadline); });
    const auto send = [&] {
      return reader->perform(
          window, node, operation, value, [&] { check_witnesses(window, witnesses, deadline); },
          deadline);
    };
    if (operation != Operation::Focus) return send();
    return focus_keeping_selection({control_window_of(node), deadline}, send);
  }

  Scrolled scroll(const Window& window, const Tree& tree, NodeIndex node, ScrollBy amount,
                  Deadline deadline) override {
    require_access(window);
    for (; node != no_node; node = tree[node].parent) {
      // The message reader can scroll any control that has a window with scroll bars.
      for (Reader* reader : readers_of(tree[node])) {
        if (const auto scrolled = reader->scroll(window, tree[node], amount, deadline))
          return *scrolled;
      }
    }
    throw nothing_to_scroll().or_headed();
  }

  std::optional<Point> clickable_point(const Window& window, const Node& node,
                                       Deadline deadline) override {
    const auto& areas = latest_[window.window_handle].pointer_areas;
    if (const auto area = areas.find(node.native_id.key); area != areas.end())
      return area->second.centre();
    return owner_of(node.native_id).clickable_point(window, node, deadline);
  }

  std::unique_ptr<ChangeWatch> watch(const Window& window, Deadline deadline) override {
    Reader* reader = latest_[window.window_handle].reader;
    return (reader != nullptr ? reader : &message_reader())->watch(window, deadline);
  }

  std::string explain_empty(const Window& window) override {
    for (const auto& reader : readers_) {
      if (std::optional<std::string> reason = reader->explain_empty(window)) return *reason;
    }
    const std::string program = quote_if_needed(window.process_name);
    if (window.state == WindowState::Minimized &&
        class_of(window_of(window)) == "ApplicationFrameWindow") {
      return formatted("a Store app has no controls while it is minimized: `windows restore {}`",
                       window.ref.text());
    }
    if (is_chromium(window)) {
      return formatted(
          "{} is still loading its tree, which it builds once it is asked and while it is not "
          "covered: `wait` for a control, or start it with --force-renderer-accessibility",
          program);
    }
    return formatted(
        "{} shows no controls here: it is still loading (`wait` for one), or draws them itself; "
        "`key` and `type` still reach it",
        program);
  }

 private:
  Reader& owner_of(const NativeId& native_id) const {
    return **std::ranges::find_if(readers_,
                                  [&](const auto& reader) { return reader->owns(native_id); });
  }

  Reader& message_reader() const { return *readers_.back(); }

  /// Returns the node's owner, and then the message reader, which can reach any node that has a
  /// window.
  std::vector<Reader*> readers_of(const Node& node) const {
    Reader* owner = &owner_of(node.native_id);
    if (owner == &message_reader()) return {owner};
    return {owner, &message_reader()};
  }

  /// The reader of a tree still knows a control that it has left to the message reader.
  Reader& reader_of_tree(const Window& window, const Node& node) {
    Reader& owner = owner_of(node.native_id);
    Reader* latest = latest_[window.window_handle].reader;
    return &owner == &message_reader() && latest != nullptr ? *latest : owner;
  }

  Reader& performer_of(const Window& window, const Node& node, Operation operation,
                       std::string_view value, Deadline deadline) const {
    if ((operation == Operation::SelectCells && is_standard_list(node, deadline)) ||
        (operation == Operation::SetValue && is_date_picker(control_window_of(node))))
      return message_reader();
    if (operation != Operation::RunNativeAction) return owner_of(node.native_id);
    for (Reader* reader : readers_of(node)) {
      const std::vector<std::string> names = reader->native_actions(window, node, deadline);
      if (std::ranges::find(names, value) != names.end()) return *reader;
    }
    throw changed_before_sending();
  }

  void add_description(const Window& window, Node& node, Deadline deadline) {
    for (Reader* reader : {&reader_of_tree(window, node), &message_reader()}) {
      if (node.description.empty()) node.description = reader->describe(window, node, deadline);
    }
  }

  /// Returns the first tree whose controls can be operated. Otherwise returns a tree with content,
  /// or else the first tree that is not empty.
  std::optional<RawNode> read_raw_tree(const Window& window, const ReadRequest& request,
                                       Deadline deadline, LatestRead& latest) const {
    std::optional<RawNode> root;
    for (const auto method : {&Reader::read, &Reader::read_patiently}) {
      for (const auto& reader : readers_) {
        std::optional<RawNode> found = ((*reader).*method)(window, request, deadline);
        if (!found) continue;
        const bool is_usable = has_content(*found) && !has_only_inert_controls(*found);
        if (!is_usable && root && has_content(*root)) continue;
        // A Java window may have nothing but its menu bar, which no later reader sees.
        if (root && !root->children.empty() && !has_content(*found)) continue;
        root = std::move(found);
        latest.reader = reader.get();
        if (is_usable) return root;
      }
      if (root && has_content(*root)) break;
    }
    return root;
  }

  /// A witness is checked by message where that is possible, because a message is the fastest call.
  void check_witnesses(const Window& window, std::span<const NativeId> witnesses,
                       Deadline deadline) {
    std::map<Reader*, std::vector<NativeId>> by_reader;
    for (const NativeId& witness :
         check_by_message(witnesses, latest_[window.window_handle].message_texts, deadline))
      by_reader[&owner_of(witness)].push_back(witness);
    for (const auto& [reader, owned] : by_reader) reader->check_witnesses(window, owned, deadline);
  }

  std::vector<std::unique_ptr<Reader>> readers_;
  /// The keys are window handles.
  std::map<std::uint64_t, LatestRead> latest_;
  SeenText seen_;
};

}  // namespace

std::unique_ptr<Accessibility> make_accessibility(const Context& context) {
  return std::make_unique<Router>(context);
}

}  // namespace deskhand::win
