#include "platform/linux/atspi/read/walk.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "model/trait.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"
#include "platform/linux/atspi/read/paged_document.hpp"
#include "platform/linux/atspi/read/rows.hpp"
#include "platform/linux/atspi/read/visibility.hpp"

namespace deskhand::atspi {
namespace {

constexpr std::size_t max_walk_depth = 200;

void read_properties(RawNode& raw, Reply& reply) {
  raw.is_gone = reply.failed();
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

/// A browser's destroyed object goes on answering for a while, but has no name.
bool may_be_gone(const RawNode& raw) {
  return raw.is_gone || raw.atspi_states.has(AtspiState::Defunct) ||
         (raw.in_document && raw.name.empty() && raw.child_count == 0 &&
          (raw.atspi_role == AtspiRole::Static || is_pressable(raw.atspi_role) ||
           (raw.kept && raw.atspi_role == AtspiRole::Invalid)));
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

/// A widget that is not mapped contains no point, not even its own centre.
void check_mapping(CallBatch& batch, RawNode& raw, const Join& join) {
  const Point centre = raw.extents.value_or(Rect{}).centre();
  batch.call(raw.object, component, "Contains",
             join([&raw](Reply& reply) { raw.unmapped = !reply.failed() && !reply.boolean(); }),
             "iiu", centre.x, centre.y, batch.program.coordinates());
}

/// Asks for the role, interfaces and properties. If `like` is another object, it has the same role
/// and interfaces as `raw`. It was asked earlier, so its answers arrive first.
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
  const bool asks_role_first = batch.quirks.boxes_have_no_interfaces;
  batch.call(
      object, accessible, "GetRole", join([&raw, asks_role_first, fetch_interfaces](Reply& reply) {
        raw.atspi_role = read_role(reply);
        if (asks_role_first && !is_one_of(raw.atspi_role, AtspiRole::Filler, AtspiRole::Panel,
                                          AtspiRole::Separator, AtspiRole::ScrollBar))
          fetch_interfaces();
      }));
  if (!asks_role_first) fetch_interfaces();
  if (batch.quirks.supports_get_all) {
    batch.call(object, properties, "GetAll",
               join([&raw](Reply& reply) { read_properties(raw, reply); }), "s", accessible);
  } else {
    batch.get(object, accessible, "Name", join(into(raw.name)));
    batch.get(object, accessible, "ChildCount", join(into(raw.child_count)));
  }
}

}  // namespace

Walk::Walk(CallBatch& batch, const Object& window, const ReadRequest& request)
    : batch_(batch), request_(request), cache_(batch, window, request) {
  if (request.target) {
    wanted_cell_ = cell_position_of(*request.target);
    lineage_ =
        batch.lineages({wanted_cell_ ? wanted_cell_->table : object_of(*request.target)}).front();
    // A row or a text that has no object of its own is made from its neighbours.
    has_only_target_ = request.target_only && batch.quirks.reads_target_alone &&
                       request.target->route.empty() && !wanted_cell_ &&
                       std::ranges::find(lineage_, window) != lineage_.end();
  }
  raw_nodes_.emplace_back().object = window;
  seen_.insert(window.key());
  visit(root());
  batch.wait();
  for (read_replacements(); !deferred_.empty() || read_unlisted_children(); read_replacements()) {
    if (deferred_.empty()) continue;
    RawNode& raw = *deferred_.back();
    deferred_.pop_back();
    if (PagedDocumentReader::is_needed(raw, batch.quirks)) {
      PagedDocumentReader(*this, raw).read();
      continue;
    }
    RowReader(*this, raw).read();
  }
  complete_long_names();
  cache_.learn_from(raw_nodes_);
}

void Walk::read_replacements() {
  constexpr int max_rounds = 4;
  for (int round = 0; round < max_rounds && checked_ < raw_nodes_.size(); ++round) {
    std::unordered_set<const RawNode*> asked;
    for (const std::size_t end = raw_nodes_.size(); checked_ < end; ++checked_) {
      const RawNode& raw = raw_nodes_[checked_];
      if (may_be_gone(raw)) list_children_again(*raw.parent, asked);
    }
    batch_.wait();
  }
}

void Walk::list_children_again(RawNode& parent, std::unordered_set<const RawNode*>& asked) {
  if (!parent.has_listed_children || !asked.insert(&parent).second) return;
  batch_.call(parent.object, accessible, "GetChildren", [this, &parent, &asked](Reply& reply) {
    std::map<std::string, RawNode*> earlier;
    for (RawNode* child : std::exchange(parent.children, {})) earlier[child->object.key()] = child;
    for (const Object& child : reply.objects()) {
      if (const auto known = earlier.extract(child.key())) {
        parent.children.push_back(known.mapped());
      } else {
        visit_child(parent, child);
      }
    }
    for (const auto& [key, child] : earlier) child->kept = false;
    // The parent may have been replaced together with its children.
    if (parent.children.empty() && parent.parent != nullptr)
      list_children_again(*parent.parent, asked);
  });
}

bool Walk::read_unlisted_children() {
  if (batch_.quirks.find_unlisted_children == nullptr) return false;
  const std::size_t end = raw_nodes_.size();
  for (; searched_ < end; ++searched_) {
    RawNode& raw = raw_nodes_[searched_];
    if (!raw.kept) continue;
    std::vector<Object> unlisted;
    if (!request_.texts_only) unlisted = batch_.quirks.find_unlisted_children(batch_, raw);
    // The way to the target is known without a search, also where its neighbours were not read.
    const Object wanted = wanted_child(raw);
    if (!wanted.is_null() && !seen_.contains(wanted.key())) unlisted.push_back(wanted);
    if (unlisted.empty()) continue;
    for (const Object& child : unlisted) visit_child(raw, child);
    batch_.wait();
    std::ranges::stable_sort(
        raw.children, {}, [](const RawNode* child) { return child->extents.value_or(Rect{}).y; });
  }
  return raw_nodes_.size() > end;
}

void Walk::complete_long_names() {
  for (RawNode& raw : raw_nodes_) {
    if (raw.content_length <= max_node_value_length || is_text_field(raw) || raw.is_block) continue;
    raw.content = fetch_text(batch_, raw.object);
    raw.content_length = 0;
  }
}

bool Walk::is_in_reach(const RawNode& raw) const {
  if (raw.parent == nullptr || raw.wanted) return true;
  // The content of a row is read with the row. The content of the target is read with the target.
  if (raw.in_row && raw.visibility <= Visibility::ScrolledAway) return true;
  if (raw.visibility <= raw.parent->visibility && raw.parent->below_target) return true;
  return static_cast<int>(raw.visibility) <= static_cast<int>(request_.reach);
}

RawNode* Walk::add_child(RawNode& parent, const Object& object) {
  if (raw_nodes_.size() >= request_.max_nodes || parent.depth >= max_walk_depth) {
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
  const Quirks& quirks = batch_.quirks;
  raw.visibility = visibility_by_state(raw, quirks);
  if (raw.atspi_states.has(AtspiState::Defunct)) return;
  if (!quirks.boxless_containers_lack_showing || raw.visibility != Visibility::ScrolledAway ||
      raw.parent->visibility != Visibility::OnScreen || !raw.parent->clip) {
    on_visibility(raw);
    return;
  }
  batch_.call(
      raw.object, component, "GetExtents",
      [this, &raw](Reply& reply) {
        if (intersection(reply.rect().value_or(Rect{}), raw.parent->clip.value_or(Rect{}))
                .empty()) {
          on_visibility(raw);
        } else {
          look_for_showing_child(raw);
        }
      },
      "u", batch_.program.coordinates());
}

void Walk::look_for_showing_child(RawNode& raw) {
  const Join join([this, &raw] { on_visibility(raw); });
  batch_.call(raw.object, accessible, "GetChildren", join([this, &raw, join](Reply& reply) {
                for (const Object& child : reply.objects()) {
                  batch_.call(child, accessible, "GetState", join([&raw](Reply& states) {
                                if (read_states(states).has(AtspiState::Showing))
                                  raw.visibility = Visibility::OnScreen;
                              }));
                }
              }));
}

void Walk::on_visibility(RawNode& raw) {
  const Quirks& quirks = batch_.quirks;
  if (!is_in_reach(raw)) {
    // A view notes that widgets are scrolled away, so a hidden widget must not count as such.
    if (!quirks.hidden_widgets_look_scrolled_away || raw.visibility != Visibility::ScrolledAway)
      return;
    batch_.call(
        raw.object, component, "GetExtents",
        [this, &raw](Reply& reply) {
          raw.extents = reply.rect();
          refine_visibility(raw, batch_.quirks);
        },
        "u", batch_.program.coordinates());
    return;
  }
  const Join join([this, &raw] { look_for_popover(raw); });
  const bool is_cached = cache_.item_of_object(raw.object) != nullptr;
  if (!is_cached) fetch_basics(batch_, raw, first_cell_of_class(raw), join);
  const bool is_button_face =
      is_cached && raw.in_button && raw.child_count == 0 &&
      is_one_of(raw.atspi_role, AtspiRole::Label, AtspiRole::Filler, AtspiRole::Image);
  const bool needs_extents = !quirks.states_show_what_is_offscreen || request_.exact_bounds ||
                             raw.visibility == Visibility::OnScreen;
  if (quirks.is_self_drawn != nullptr && request_.exact_bounds) {
    batch_.call(raw.object, accessible, "GetAttributes", [this, &raw](Reply& reply) {
      raw.is_self_drawn = batch_.quirks.is_self_drawn(reply);
    });
  }
  const bool is_lone_box = is_cached && quirks.lone_boxes_need_no_extents &&
                           !request_.exact_bounds && raw.atspi_role == AtspiRole::Filler &&
                           raw.parent != nullptr && raw.parent->child_count == 1 &&
                           !raw.in_scroller;
  if (raw.visibility <= Visibility::ScrolledAway && !is_button_face && !is_lone_box &&
      !raw.unmapped && needs_extents) {
    batch_.call(raw.object, component, "GetExtents", join([this, &raw, join](Reply& reply) {
                  raw.extents = reply.rect();
                  if (batch_.quirks.may_have_stale_extents(raw)) check_mapping(batch_, raw, join);
                }),
                "u", batch_.program.coordinates());
  }
  if (join.is_idle()) look_for_popover(raw);
}

/// Returns an earlier cell that has the same role and interfaces, or else `raw` itself.
const RawNode& Walk::first_cell_of_class(RawNode& raw) {
  if (!batch_.quirks.columns_have_one_cell_class || !raw.column || raw.parent == nullptr)
    return raw;
  const bool is_header = !raw.parent->table_row;
  const RawNode* grid = is_header ? raw.parent : raw.parent->parent;
  return *first_cells_.try_emplace({grid, is_header ? -1 : *raw.column}, &raw).first->second;
}

void Walk::look_for_popover(RawNode& raw) {
  const Quirks& quirks = batch_.quirks;
  raw.is_popover = quirks.is_popover(raw.atspi_role, raw.name);
  // A popover has no role of its own, but it has the action that presses its default button.
  const bool may_be_popover = quirks.popovers_report_their_layer && !raw.is_popover &&
                              raw.child_count > 0 && raw.interfaces.has(Interface::Action) &&
                              is_one_of(raw.atspi_role, AtspiRole::Panel, AtspiRole::Filler,
                                        AtspiRole::Grouping, AtspiRole::ListBox, AtspiRole::Dialog);
  if (!may_be_popover) {
    on_basics(raw);
    return;
  }
  batch_.call(raw.object, component, "GetLayer", [this, &raw](Reply& reply) {
    raw.is_popover = is_popup_layer(reply);
    on_basics(raw);
  });
}

void Walk::on_basics(RawNode& raw) {
  refine_visibility(raw, batch_.quirks);
  if (!is_in_reach(raw) || is_left_out(raw)) return;
  raw.kept = true;
  fetch_details(batch_, raw);
  if (request_.with_description && raw.wanted)
    batch_.get(raw.object, accessible, "Description", into(raw.description));
  if (request_.with_shortcuts) fetch_shortcut(batch_, raw);
  // A heading in an editor is a part of the text, and says nothing about the paragraph after it.
  if (raw.atspi_role == AtspiRole::Heading && raw.atspi_states.has(AtspiState::Editable))
    raw.traits.set(Trait::NotALabel);
  if (only_leads_to_target(raw)) {
    visit_child(raw, wanted_child(raw));
  } else if (PagedDocumentReader::is_needed(raw, batch_.quirks)) {
    deferred_.push_back(&raw);
    descend(raw);
  } else if (RowReader::is_needed(raw, batch_.quirks, request_)) {
    deferred_.push_back(&raw);
  } else if (is_text_block(raw, batch_.quirks)) {
    fetch_block(batch_, raw, [this, &raw] { descend(raw); });
  } else {
    descend(raw);
  }
}

bool Walk::only_leads_to_target(const RawNode& raw) const {
  // The focus of a combo box or a spin box may be on any of its parts.
  return has_only_target_ && raw.wanted && !raw.below_target &&
         !is_one_of(raw.atspi_role, AtspiRole::ComboBox, AtspiRole::SpinButton);
}

bool Walk::is_closed_top_menu(const RawNode& raw) const {
  return batch_.quirks.open_menus_are_selected && raw.atspi_role == AtspiRole::Menu &&
         raw.parent != nullptr && raw.parent->atspi_role == AtspiRole::MenuBar &&
         !raw.atspi_states.has(AtspiState::Selected);
}

bool Walk::is_left_out(const RawNode& raw) const {
  if (raw.parent == nullptr || raw.wanted) return false;
  if (batch_.quirks.is_never_shown(raw)) return true;
  return request_.menus_only &&
         (is_document(raw.atspi_role) ||
          is_one_of(raw.atspi_role, AtspiRole::DocumentSpreadsheet, AtspiRole::Table,
                    AtspiRole::TreeTable, AtspiRole::List));
}

void Walk::descend(RawNode& raw) {
  const Quirks& quirks = batch_.quirks;
  // The children of these objects only repeat their parent.
  const bool is_leaf =
      raw.atspi_role == AtspiRole::ScrollBar ||
      (raw.atspi_role == AtspiRole::SpinButton && !quirks.spin_buttons_have_parts) ||
      (quirks.named_buttons_are_leaves && raw.atspi_role == AtspiRole::PushButton &&
       !raw.name.empty());
  if (raw.child_count <= 0 || is_leaf) return;
  if (request_.reach != Reach::ClosedMenus && !raw.wanted && !raw.below_target &&
      is_closed_top_menu(raw))
    return;
  if (request_.texts_only && !raw.below_target && raw.wanted) {
    visit_child(raw, wanted_child(raw));
    return;
  }
  if (const auto children = cache_.children_of(raw.object, raw.child_count)) {
    for (const Object& child : *children) visit_child(raw, child);
    return;
  }
  batch_.call(raw.object, accessible, "GetChildren", [this, &raw](Reply& reply) {
    const std::vector<Object> children = reply.objects();
    raw.has_listed_children = !PagedDocumentReader::is_needed(raw, batch_.quirks);
    raw.is_gone = children.empty();
    for (const Object& child : children) visit_child(raw, child);
  });
}

RawNode* Walk::visit_child(RawNode& parent, const Object& object) {
  // A second visit would make a cycle, or show one control twice.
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
