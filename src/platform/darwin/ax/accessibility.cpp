#include "platform/darwin/ax/accessibility.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "platform/darwin/ax/act/clickable_point.hpp"
#include "platform/darwin/ax/act/perform.hpp"
#include "platform/darwin/ax/act/scroll.hpp"
#include "platform/darwin/ax/native_id.hpp"
#include "platform/darwin/ax/read/chromium.hpp"
#include "platform/darwin/ax/read/node.hpp"
#include "platform/darwin/ax/read/walk.hpp"
#include "platform/darwin/ax/text.hpp"
#include "platform/darwin/ax/watch.hpp"
#include "platform/darwin/launching/processes.hpp"
#include "platform/darwin/permissions.hpp"

namespace deskhand::mac {
namespace {

/// Chromium shows an empty page until it is asked for the real page.
bool has_page(const Tree& tree) {
  return std::ranges::any_of(tree.nodes, [&](const Node& node) {
    return node.parent != no_node && tree[node.parent].role == Role::Document;
  });
}

class AxAccessibility : public Accessibility {
 public:
  explicit AxAccessibility(MacWindows& windows) : windows_(windows) {}

  Tree read(const Window& window, const ReadRequest& request, Deadline deadline) override {
    const AxElement root = root_of(window, deadline);
    const auto walk = [&] {
      return walk_window(root, window, request,
                         [&](const AxElement& element) { return windows_.is_root(element); });
    };
    WalkResult result = walk();
    const bool is_whole = !request.menus_only && !request.texts_only && !request.target_only &&
                          !result.tree.cut_short;
    if (root && is_whole && window.kind == WindowKind::Main && !has_page(result.tree) &&
        ask_for_pages(window, deadline)) {
      // Chrome waits for two seconds before it obeys.
      const Deadline patience = deadline.within(std::min(Duration{4000}, deadline.remaining() / 2));
      while (!has_page(result.tree) && !patience.passed()) {
        patience.sleep(Duration{100});
        result = walk();
      }
      result.tree.still_loading = result.tree.still_loading || !has_page(result.tree);
    }
    if (!is_still_running(window.process)) return {};
    constexpr std::size_t max_windows = 16;
    if (latest_reads_.size() >= max_windows) latest_reads_.clear();
    latest_reads_[key_of(window)] = std::move(result.seen);
    return std::move(result.tree);
  }

  // Without a token, an element is known only by its place. Whatever is there now need not be it.
  std::vector<bool> exist(const Window& window, std::span<const NativeId> native_ids,
                          Deadline deadline) override {
    const AxElement root = root_of(window, deadline);
    std::vector<bool> alive;
    for (const NativeId& native_id : native_ids)
      alive.push_back(root && !locate(native_id, root).role().empty());
    return alive;
  }

  std::string read_value(const Window& window, const Node& node, Deadline deadline) override {
    return utf16_to_utf8(units_of_field(element_of(window, node.native_id, deadline)));
  }

  RichText read_text(const Window& window, const Node& node, TextDetail detail,
                     Deadline deadline) override {
    if (!Roles{Role::Edit, Role::ComboBox, Role::Text}.has(node.role)) throw no_text_interface();
    const AxElement field = element_of(window, node.native_id, deadline);
    latest_text_ = units_of_field(field);
    return rich_text_of_field(field, latest_text_, detail);
  }

  DeliveryTiming edit_text(const Window& window, const Node& node, const TextEdit& edit,
                           Deadline deadline) override {
    if (edit.kind == TextEdit::Kind::Replace && node.traits.has(Trait::NeedsTyping))
      throw program_refused("notices an edit of this text only if it is typed");
    return edit_field(element_of(window, node.native_id, deadline), latest_text_, edit);
  }

  std::optional<std::vector<CellRange>> selected_cells(const Window& window, const Node& node,
                                                       Deadline deadline) override {
    constexpr std::int32_t max_rows = 5000;
    const AxElement table = element_of(window, node.native_id, deadline);
    if (table.count("AXSelectedRows").value_or(max_rows) >= max_rows) return std::nullopt;
    std::vector<CellRange> ranges;
    for (const AxElement& row : table.elements("AXSelectedRows")) {
      const double index = row.attribute("AXIndex").number().value_or(-1);
      if (index < 0 || index >= last_row) return std::nullopt;
      ranges.push_back({{static_cast<std::int32_t>(index), static_cast<std::int32_t>(index) + 1}});
    }
    return ranges;
  }

  std::vector<std::string> native_actions(const Window& window, const Node& node,
                                          Deadline deadline) override {
    std::vector<std::string> names;
    for (const auto& [name, native] :
         native_actions_of(element_of(window, node.native_id, deadline)))
      names.push_back(name);
    return names;
  }

  DeliveryTiming perform(const Window& window, const Node& node, Operation operation,
                         std::string_view value, std::span<const NativeId> witnesses,
                         Deadline deadline) override {
    const AxElement element = element_of(window, node.native_id, deadline);
    const SeenElements& seen = latest_reads_[key_of(window)];
    bool is_sent = false;
    const auto take_last_look = [&] {
      // The item would work on another window of the program.
      if (node.traits.has(Trait::InSharedMenuBar) && operation != Operation::Collapse &&
          root_of(window, deadline).attribute("AXMain").flag() == false) {
        throw Error(
            Code::NotInvokable,
            "the menu bar works on the program's front window, which is another window",
            formatted("bring this window forward with `windows focus {}`", window.ref.text()));
      }
      for (const NativeId& witness : witnesses) {
        const auto found = seen.find(witness.key);
        if (found != seen.end() &&
            identifying_text_now(element.sibling(found->second.element)) != found->second.text)
          throw changed_before_sending();
      }
      is_sent = true;
    };
    const auto own = seen.find(node.native_id.key);
    try {
      return perform_on({element, node, own != seen.end() && own->second.in_page, take_last_look},
                        operation, value);
    } catch (Error& error) {
      if (is_sent) throw std::move(error).after_delivery();
      if (operation == Operation::ScrollIntoView) throw;
      throw std::move(error).before_delivery();
    }
  }

  Scrolled scroll(const Window& window, const Tree& tree, NodeIndex node, ScrollBy amount,
                  Deadline deadline) override {
    return scroll_around(element_of(window, tree[node].native_id, deadline), amount);
  }

  std::optional<Point> clickable_point(const Window& window, const Node& node,
                                       Deadline deadline) override {
    if (node.native_id.key.find(custom_action_mark) != std::string::npos) return std::nullopt;
    return point_that_hits(element_of(window, node.native_id, deadline), node, window.process.pid);
  }

  std::unique_ptr<ChangeWatch> watch(const Window& window, Deadline deadline) override {
    return watch_program(window.process.pid, deadline);
  }

  std::string explain_empty(const Window& window) override {
    const std::string remedy =
        is_granted(Permission::ScreenRecording)
            ? ""
            : formatted(
                  "; some releases of macOS also hide controls unless {} may record the screen",
                  responsible_name());
    return formatted(
        "{} shows no controls here: it is still loading (`wait` for one), or draws them itself{}",
        quote_if_needed(window.process_name), remedy);
  }

 private:
  static std::string key_of(const Window& window) {
    return formatted("{} {}", window.process.pid, window.native_id.key);
  }

  AxElement root_of(const Window& window, Deadline deadline) {
    require_granted(Permission::Accessibility);
    require_unlocked();
    return windows_.root_of(window, deadline);
  }

  AxElement element_of(const Window& window, const NativeId& native_id, Deadline deadline) {
    const AxElement root = root_of(window, deadline);
    const SeenElements& seen = latest_reads_[key_of(window)];
    const auto found = seen.find(native_id.key);
    AxElement element =
        found == seen.end() ? locate(native_id, root) : root.sibling(found->second.element);
    if (!root || !element) throw changed_before_sending();
    return element;
  }

  MacWindows& windows_;
  /// The elements of the latest read of each window.
  std::map<std::string, SeenElements> latest_reads_;
  std::u16string latest_text_;
};

}  // namespace

std::unique_ptr<Accessibility> make_accessibility(MacWindows& windows) {
  return std::make_unique<AxAccessibility>(windows);
}

}  // namespace deskhand::mac
