#include "platform/linux/atspi/read/walk.hpp"

#include <algorithm>
#include <memory>

#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"
#include "platform/linux/atspi/read/rows.hpp"
#include "platform/linux/atspi/read/visibility.hpp"

namespace deskhand::atspi {
namespace {

constexpr std::size_t deepest_level = 200;

void read_properties(RawNode& raw, Reply& reply) {
  if (!reply.enter('a')) return;
  while (reply.enter('e')) {
    const std::string property = reply.text();
    if (reply.enter('v')) {
      if (property == "Name") raw.name = reply.text();
      if (property == "Description") raw.description = reply.text();
      if (property == "AccessibleId") {
        raw.id = reply.text();
        raw.knows_id = true;
      }
      if (property == "ChildCount") raw.child_count = reply.integer();
      reply.leave();
    }
    reply.leave();
  }
}

/// Calls `done` after the last of the handlers that it has wrapped.
class Join {
 public:
  explicit Join(std::function<void()> done) : shared_(std::make_shared<Shared>()) {
    shared_->done = std::move(done);
  }
  Pipeline::Handler operator()(Pipeline::Handler handler) const {
    ++shared_->left;
    return [shared = shared_, handler = std::move(handler)](Reply& reply) {
      handler(reply);
      if (--shared->left == 0) shared->done();
    };
  }
  bool is_idle() const { return shared_->left == 0; }

 private:
  struct Shared {
    std::function<void()> done;
    int left = 0;
  };
  std::shared_ptr<Shared> shared_;
};

/// GTK 4.8 does not say which widgets are mapped, but one that is not contains no point.
void check_mapping(CallBatch& batch, RawNode& raw, const Join& join) {
  const Point centre = raw.extents.value_or(Rect{}).centre();
  batch.call(raw.object, component, "Contains",
             join([&raw](Reply& reply) { raw.unmapped = !reply.failed() && !reply.boolean(); }),
             "iiu", centre.x, centre.y, batch.program.coordinates());
}

/// `like` is of the same class, and was asked earlier, so its answers come first.
void fetch_basics(CallBatch& batch, RawNode& raw, const RawNode& like, const Join& join) {
  const Object& object = raw.object;
  if (&like != &raw) {
    batch.call(object, properties, "GetAll", join([&raw, &like](Reply& reply) {
                 raw.atspi_role = like.atspi_role;
                 raw.interfaces = like.interfaces;
                 read_properties(raw, reply);
               }),
               "s", accessible);
    return;
  }
  const auto fetch_interfaces = [&batch, &raw, join] {
    batch.call(raw.object, accessible, "GetInterfaces",
               join([&raw](Reply& reply) { raw.interfaces = read_interfaces(reply); }));
  };
  // Half of LibreOffice's objects are boxes, which offer nothing.
  const bool asks_by_kind = batch.program.toolkit == Toolkit::Office;
  batch.call(object, accessible, "GetRole",
             join([&raw, asks_by_kind, fetch_interfaces](Reply& reply) {
               raw.atspi_role = read_role(reply);
               if (asks_by_kind && !is_one_of(raw.atspi_role, AtspiRole::Filler, AtspiRole::Panel,
                                              AtspiRole::Separator, AtspiRole::ScrollBar))
                 fetch_interfaces();
             }));
  if (!asks_by_kind) fetch_interfaces();
  if (batch.program.toolkit == Toolkit::Qt) {
    // Properties.GetAll crashes Qt 5 programs.
    batch.get(object, accessible, "Name", join(into(raw.name)));
    batch.get(object, accessible, "ChildCount", join(into(raw.child_count)));
  } else {
    batch.call(object, properties, "GetAll",
               join([&raw](Reply& reply) { read_properties(raw, reply); }), "s", accessible);
  }
}

}  // namespace

Walk::Walk(CallBatch& batch, const Object& window, const ReadRequest& request)
    : batch_(batch), request_(request), cache_(batch, request) {
  if (request.target) {
    wanted_cell_ = cell_place_of(*request.target);
    lineage_ =
        batch.lineages({wanted_cell_ ? wanted_cell_->table : object_of(*request.target)}).front();
  }
  raw_nodes_.emplace_back().object = window;
  seen_.insert(window.key());
  visit(root());
  batch.wait();
  while (!put_off_.empty()) {
    RawNode& raw = *put_off_.back();
    put_off_.pop_back();
    RowReader(*this, raw).read();
    batch.wait();
  }
}

bool Walk::is_in_reach(const RawNode& raw) const {
  if (raw.parent == nullptr || raw.wanted) return true;
  // What is in a row goes with the row, and so does what is in a target that is out of reach.
  if (raw.in_row && raw.visibility <= Visibility::ScrolledAway) return true;
  if (raw.visibility <= raw.parent->visibility && raw.parent->below_target) return true;
  return static_cast<int>(raw.visibility) <= static_cast<int>(request_.reach);
}

RawNode* Walk::add_child(RawNode& parent, const Object& object) {
  if (raw_nodes_.size() >= request_.max_nodes || parent.depth >= deepest_level) {
    cut_short_ = true;
    return nullptr;
  }
  RawNode& raw = raw_nodes_.emplace_back();
  raw.object = object;
  raw.parent = &parent;
  raw.depth = parent.depth + 1;
  raw.visibility = parent.visibility;
  raw.unmapped = parent.unmapped;
  raw.in_document = parent.in_document || is_document(parent.atspi_role);
  raw.in_row = parent.in_row || parent.table_row ||
               is_one_of(parent.atspi_role, AtspiRole::ListItem, AtspiRole::TableRow);
  raw.in_button =
      parent.in_button || is_one_of(parent.atspi_role, AtspiRole::PushButton, AtspiRole::CheckBox);
  raw.in_scroller =
      parent.in_scroller || is_one_of(parent.atspi_role, AtspiRole::ScrollPane, AtspiRole::Viewport,
                                      AtspiRole::DocumentWeb, AtspiRole::DocumentFrame,
                                      AtspiRole::DocumentText, AtspiRole::List, AtspiRole::Tree);
  parent.children.push_back(&raw);
  return &raw;
}

void Walk::visit(RawNode& raw) {
  raw.wanted = std::ranges::find(lineage_, raw.object) != lineage_.end();
  raw.below_target = (raw.wanted && raw.object == lineage_.front() && !wanted_cell_) ||
                     (raw.parent != nullptr && raw.parent->below_target);

  if (const CachedItem* cached = cache_.item_of_object(raw.object)) {
    static_cast<CachedItem&>(raw) = *cached;
    on_state(raw);
    return;
  }
  batch_.call(raw.object, accessible, "GetState", [this, &raw](Reply& reply) {
    raw.atspi_states = read_states(reply);
    on_state(raw);
  });
}

void Walk::on_state(RawNode& raw) {
  const Toolkit toolkit = batch_.program.toolkit;
  raw.visibility = visibility_by_state(raw, toolkit);
  if (raw.atspi_states.has(AtspiState::Defunct)) return;
  if (!is_in_reach(raw)) {
    // Only its size tells a hidden GTK 3 widget from one that a view should say is scrolled away.
    if (!is_gtk3(toolkit) || raw.visibility != Visibility::ScrolledAway) return;
    batch_.call(
        raw.object, component, "GetExtents",
        [&raw](Reply& reply) {
          raw.extents = reply.rect();
          refine_visibility(raw, Toolkit::Gtk3);
        },
        "u", batch_.program.coordinates());
    return;
  }
  const Join join([this, &raw] { on_item(raw); });
  const bool is_cached = cache_.item_of_object(raw.object) != nullptr;
  if (!is_cached) fetch_basics(batch_, raw, first_of_class(raw), join);
  const bool is_button_face =
      is_cached && raw.in_button && raw.child_count == 0 &&
      is_one_of(raw.atspi_role, AtspiRole::Label, AtspiRole::Filler, AtspiRole::Image);
  // A browser's states tell where a thing is, and its children come in reading order.
  const bool needs_extents =
      !is_browser(toolkit) || request_.exact_bounds || raw.visibility == Visibility::OnScreen;
  if (toolkit == Toolkit::Office && request_.exact_bounds) {
    batch_.call(raw.object, accessible, "GetAttributes",
                [&raw](Reply& reply) { raw.is_office_widget = !read_is_gtk_widget(reply); });
  }
  // A box that is alone in its parent is neither sorted nor cut off.
  const bool is_lone_box = is_cached && toolkit == Toolkit::Gtk3 && !request_.exact_bounds &&
                           raw.atspi_role == AtspiRole::Filler && raw.parent != nullptr &&
                           raw.parent->child_count == 1 && !raw.in_scroller;
  if (raw.visibility <= Visibility::ScrolledAway && !is_button_face && !is_lone_box &&
      !raw.unmapped && needs_extents) {
    batch_.call(raw.object, component, "GetExtents", join([this, &raw, join](Reply& reply) {
                  raw.extents = reply.rect();
                  if (may_keep_old_extents(raw, batch_.program.toolkit))
                    check_mapping(batch_, raw, join);
                }),
                "u", batch_.program.coordinates());
  }
  if (join.is_idle()) on_item(raw);
}

/// In GTK 3, a column's renderers decide the class of all its cells.
const RawNode& Walk::first_of_class(RawNode& raw) {
  if (batch_.program.toolkit != Toolkit::Gtk3 || !raw.column || raw.parent == nullptr) return raw;
  const bool is_header = !raw.parent->table_row;
  const RawNode* grid = is_header ? raw.parent : raw.parent->parent;
  return *first_cells_.try_emplace({grid, is_header ? -1 : *raw.column}, &raw).first->second;
}

void Walk::on_item(RawNode& raw) {
  refine_visibility(raw, batch_.program.toolkit);
  if (!is_in_reach(raw) || is_left_out(raw)) return;
  raw.kept = true;
  const Toolkit toolkit = batch_.program.toolkit;
  fetch_details(batch_, raw);
  if (request_.with_shortcuts) fetch_shortcut(batch_, raw);
  if (RowReader::is_needed(raw, toolkit, request_)) {
    put_off_.push_back(&raw);
  } else if (is_text_block(raw, toolkit)) {
    fetch_block(batch_, raw, [this, &raw] { descend(raw); });
  } else {
    descend(raw);
  }
}

bool Walk::is_left_out(const RawNode& raw) const {
  if (raw.parent == nullptr || raw.wanted) return false;
  // LibreOffice 7.4 keeps a menu bar of its own, which it never shows, beside GTK's.
  if (batch_.program.toolkit == Toolkit::Office && raw.atspi_role == AtspiRole::MenuBar &&
      raw.parent->atspi_role == AtspiRole::RootPane)
    return true;
  return request_.menus_only &&
         (is_document(raw.atspi_role) ||
          is_one_of(raw.atspi_role, AtspiRole::DocumentSpreadsheet, AtspiRole::Table,
                    AtspiRole::TreeTable, AtspiRole::List));
}

void Walk::descend(RawNode& raw) {
  const Toolkit toolkit = batch_.program.toolkit;
  // What is in these only repeats them.
  const bool is_leaf =
      raw.atspi_role == AtspiRole::ScrollBar ||
      (raw.atspi_role == AtspiRole::SpinButton && is_foreign(toolkit)) ||
      (is_browser(toolkit) && raw.atspi_role == AtspiRole::PushButton && !raw.name.empty());
  if (raw.child_count <= 0 || is_leaf) return;
  if (request_.texts_only && !raw.below_target && raw.wanted) {
    visit_child(raw, wanted_child(raw));
    return;
  }
  if (const auto children = cache_.children_of(raw.object, raw.child_count)) {
    for (const Object& child : *children) visit_child(raw, child);
    return;
  }
  batch_.call(raw.object, accessible, "GetChildren", [this, &raw](Reply& reply) {
    for (const Object& child : reply.objects()) visit_child(raw, child);
  });
}

RawNode* Walk::visit_child(RawNode& parent, const Object& object) {
  // An object met twice would make a cycle, or two controls of one.
  if (object.is_null() || !seen_.insert(object.key()).second) return nullptr;
  RawNode* child = add_child(parent, object);
  if (child != nullptr) visit(*child);
  return child;
}

Object Walk::wanted_child(const RawNode& raw) const {
  const auto self = std::ranges::find(lineage_, raw.object);
  return self == lineage_.end() || self == lineage_.begin() ? Object{} : *(self - 1);
}

}  // namespace deskhand::atspi
