#include "platform/windows/accessibility/router.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/refusals.hpp"
#include "platform/windows/accessibility/java/reader.hpp"
#include "platform/windows/accessibility/merge.hpp"
#include "platform/windows/accessibility/msaa/reader.hpp"
#include "platform/windows/accessibility/uia/reader.hpp"
#include "platform/windows/accessibility/win32/reader.hpp"
#include "platform/windows/accessibility/win32/witnesses.hpp"
#include "platform/windows/accessibility/winforms.hpp"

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
    mark_bound_controls(*root);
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

  RichText read_text(const Window& window, const Node& node, TextDetail detail,
                     Deadline deadline) override {
    return owner_of(node.native_id).read_text(window, node, detail, deadline);
  }

  DeliveryTiming edit_text(const Window& window, const Node& node, const TextEdit& edit,
                           Deadline deadline) override {
    return owner_of(node.native_id).edit_text(window, node, edit, {}, deadline);
  }

  std::optional<std::vector<CellRange>> selected_cells(const Window& window, const Node& node,
                                                       Deadline deadline) override {
    return owner_of(node.native_id).selected_cells(window, node, deadline);
  }

  std::vector<std::string> native_actions(const Window& window, const Node& node,
                                          Deadline deadline) override {
    return owner_of(node.native_id).native_actions(window, node, deadline);
  }

  DeliveryTiming perform(const Window& window, const Node& node, Operation operation,
                         std::string_view value, std::span<const NativeId> witnesses,
                         Deadline deadline) override {
    require_access(window);
    if (value.find('\0') != std::string_view::npos)
      throw Error(Code::BadArgument, "the text has a NUL in it", "leave that character out");
    return owner_of(node.native_id)
        .perform(
            window, node, operation, value, [&] { check_witnesses(window, witnesses, deadline); },
            deadline);
  }

  Scrolled scroll(const Window& window, const Tree& tree, NodeIndex node, ScrollBy amount,
                  Deadline deadline) override {
    require_access(window);
    for (; node != no_node; node = tree[node].parent) {
      // The message reader can scroll any control that has a window with scroll bars.
      for (const auto& reader : readers_) {
        if (!reader->owns(tree[node].native_id)) continue;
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
    return (reader != nullptr ? reader : readers_.back().get())->watch(window, deadline);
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
};

}  // namespace

std::unique_ptr<Accessibility> make_accessibility(const Context& context) {
  return std::make_unique<Router>(context);
}

}  // namespace deskhand::win
