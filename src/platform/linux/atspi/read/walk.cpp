#include "platform/linux/atspi/read/walk.hpp"

#include <algorithm>
#include <memory>

#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"
#include "platform/linux/atspi/read/visibility.hpp"
#include "platform/linux/atspi/read/rows.hpp"

namespace deskhand::atspi {
namespace {

constexpr std::size_t deepest_level = 200;

void read_properties(Item& item, Reply& reply) {
  if (!reply.enter('a')) return;
  while (reply.enter('e')) {
    const std::string property = reply.text();
    if (reply.enter('v')) {
      if (property == "Name") item.name = reply.text();
      if (property == "Description") item.description = reply.text();
      if (property == "AccessibleId") {
        item.id = reply.text();
        item.knows_id = true;
      }
      if (property == "ChildCount") item.child_count = reply.integer();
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
  Calls::Handler operator()(Calls::Handler handler) const {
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
void check_mapping(Conversation& talk, Item& item, const Join& join) {
  const Point centre = item.extents.value_or(Rect{}).centre();
  talk.call(item.object, component, "Contains",
            join([&item](Reply& reply) { item.unmapped = !reply.failed() && !reply.boolean(); }),
            "iiu", centre.x, centre.y, talk.program.coordinates());
}

/// `like` is of the same class, and was asked earlier, so its answers come first.
void fetch_basics(Conversation& talk, Item& item, const Item& like, const Join& join) {
  const Object& object = item.object;
  if (&like != &item) {
    talk.call(object, properties, "GetAll", join([&item, &like](Reply& reply) {
                item.kind = like.kind;
                item.interfaces = like.interfaces;
                read_properties(item, reply);
              }),
              "s", accessible);
    return;
  }
  const auto fetch_interfaces = [&talk, &item, join] {
    talk.call(item.object, accessible, "GetInterfaces",
              join([&item](Reply& reply) { item.interfaces = read_interfaces(reply); }));
  };
  // Half of LibreOffice's objects are boxes, which offer nothing.
  const bool asks_by_kind = talk.program.toolkit == Toolkit::Office;
  talk.call(
      object, accessible, "GetRole", join([&item, asks_by_kind, fetch_interfaces](Reply& reply) {
        item.kind = read_kind(reply);
        if (asks_by_kind &&
            !is_one_of(item.kind, Kind::Filler, Kind::Panel, Kind::Separator, Kind::ScrollBar))
          fetch_interfaces();
      }));
  if (!asks_by_kind) fetch_interfaces();
  if (talk.program.toolkit == Toolkit::Qt) {
    // Properties.GetAll crashes Qt 5 programs.
    talk.get(object, accessible, "Name", join(into(item.name)));
    talk.get(object, accessible, "ChildCount", join(into(item.child_count)));
  } else {
    talk.call(object, properties, "GetAll",
              join([&item](Reply& reply) { read_properties(item, reply); }), "s", accessible);
  }
}

}  // namespace

Walk::Walk(Conversation& talk, const Object& window, const ReadRequest& request)
    : talk_(talk), request_(request), cache_(talk, request) {
  if (request.target) {
    wanted_cell_ = cell_place_of(*request.target);
    lineage_ =
        talk.lineages({wanted_cell_ ? wanted_cell_->table : object_of(*request.target)}).front();
  }
  items_.emplace_back().object = window;
  seen_.insert(window.key());
  visit(root());
  talk.wait();
  while (!put_off_.empty()) {
    Item& item = *put_off_.back();
    put_off_.pop_back();
    RowReader(*this, item).read();
    talk.wait();
  }
}

bool Walk::is_in_reach(const Item& item) const {
  if (item.parent == nullptr || item.wanted) return true;
  // What is in a row goes with the row, and so does what is in a target that is out of reach.
  if (item.in_row && item.place <= Place::ScrolledAway) return true;
  if (item.place <= item.parent->place && item.parent->below_target) return true;
  return static_cast<int>(item.place) <= static_cast<int>(request_.reach);
}

Item* Walk::add_child(Item& parent, const Object& object) {
  if (items_.size() >= request_.most_nodes || parent.depth >= deepest_level) {
    cut_short_ = true;
    return nullptr;
  }
  Item& item = items_.emplace_back();
  item.object = object;
  item.parent = &parent;
  item.depth = parent.depth + 1;
  item.place = parent.place;
  item.unmapped = parent.unmapped;
  item.in_document = parent.in_document || is_document(parent.kind);
  item.in_row =
      parent.in_row || parent.table_row || is_one_of(parent.kind, Kind::ListItem, Kind::TableRow);
  item.in_button = parent.in_button || is_one_of(parent.kind, Kind::PushButton, Kind::CheckBox);
  item.in_scroller = parent.in_scroller ||
                     is_one_of(parent.kind, Kind::ScrollPane, Kind::Viewport, Kind::DocumentWeb,
                               Kind::DocumentFrame, Kind::DocumentText, Kind::List, Kind::Tree);
  parent.children.push_back(&item);
  return &item;
}

void Walk::visit(Item& item) {
  item.wanted = std::ranges::find(lineage_, item.object) != lineage_.end();
  item.below_target = (item.wanted && item.object == lineage_.front() && !wanted_cell_) ||
                      (item.parent != nullptr && item.parent->below_target);

  if (const Basics* cached = cache_.basics_of(item.object)) {
    static_cast<Basics&>(item) = *cached;
    on_state(item);
    return;
  }
  talk_.call(item.object, accessible, "GetState", [this, &item](Reply& reply) {
    item.bits = read_bits(reply);
    on_state(item);
  });
}

void Walk::on_state(Item& item) {
  const Toolkit toolkit = talk_.program.toolkit;
  item.place = place_by_state(item, toolkit);
  if (item.bits.has(Bit::Defunct)) return;
  if (!is_in_reach(item)) {
    // Only its size tells a hidden GTK 3 widget from one that a view should say is scrolled away.
    if (!is_gtk3(toolkit) || item.place != Place::ScrolledAway) return;
    talk_.call(
        item.object, component, "GetExtents",
        [&item](Reply& reply) {
          item.extents = reply.rect();
          place_by_geometry(item, Toolkit::Gtk3);
        },
        "u", talk_.program.coordinates());
    return;
  }
  const Join join([this, &item] { on_basics(item); });
  const bool is_cached = cache_.basics_of(item.object) != nullptr;
  if (!is_cached) fetch_basics(talk_, item, first_of_class(item), join);
  const bool is_button_face = is_cached && item.in_button && item.child_count == 0 &&
                              is_one_of(item.kind, Kind::Label, Kind::Filler, Kind::Image);
  // A browser's states tell where a thing is, and its children come in reading order.
  const bool needs_extents =
      !is_browser(toolkit) || request_.exact_bounds || item.place == Place::OnScreen;
  if (toolkit == Toolkit::Office && request_.exact_bounds) {
    talk_.call(item.object, accessible, "GetAttributes",
               [&item](Reply& reply) { item.is_office_widget = !read_is_gtk_widget(reply); });
  }
  // A box that is alone in its parent is neither sorted nor cut off.
  const bool is_lone_box = is_cached && toolkit == Toolkit::Gtk3 && !request_.exact_bounds &&
                           item.kind == Kind::Filler && item.parent != nullptr &&
                           item.parent->child_count == 1 && !item.in_scroller;
  if (item.place <= Place::ScrolledAway && !is_button_face && !is_lone_box && !item.unmapped &&
      needs_extents) {
    talk_.call(item.object, component, "GetExtents", join([this, &item, join](Reply& reply) {
                 item.extents = reply.rect();
                 if (may_keep_old_extents(item, talk_.program.toolkit))
                   check_mapping(talk_, item, join);
               }),
               "u", talk_.program.coordinates());
  }
  if (join.is_idle()) on_basics(item);
}

/// In GTK 3, a column's renderers decide the class of all its cells.
const Item& Walk::first_of_class(Item& item) {
  if (talk_.program.toolkit != Toolkit::Gtk3 || !item.column || item.parent == nullptr) return item;
  const bool is_header = !item.parent->table_row;
  const Item* grid = is_header ? item.parent : item.parent->parent;
  return *first_cells_.try_emplace({grid, is_header ? -1 : *item.column}, &item).first->second;
}

void Walk::on_basics(Item& item) {
  place_by_geometry(item, talk_.program.toolkit);
  if (!is_in_reach(item) || is_left_out(item)) return;
  item.kept = true;
  const Toolkit toolkit = talk_.program.toolkit;
  fetch_details(talk_, item);
  if (request_.with_shortcuts) fetch_shortcut(talk_, item);
  if (RowReader::is_needed(item, toolkit, request_)) {
    put_off_.push_back(&item);
  } else if (is_text_block(item, toolkit)) {
    fetch_block(talk_, item, [this, &item] { descend(item); });
  } else {
    descend(item);
  }
}

bool Walk::is_left_out(const Item& item) const {
  if (item.parent == nullptr || item.wanted) return false;
  // LibreOffice 7.4 keeps a menu bar of its own, which it never shows, beside GTK's.
  if (talk_.program.toolkit == Toolkit::Office && item.kind == Kind::MenuBar &&
      item.parent->kind == Kind::RootPane)
    return true;
  return request_.menus_only &&
         (is_document(item.kind) || is_one_of(item.kind, Kind::DocumentSpreadsheet, Kind::Table,
                                              Kind::TreeTable, Kind::List));
}

void Walk::descend(Item& item) {
  const Toolkit toolkit = talk_.program.toolkit;
  // What is in these only repeats them.
  const bool is_leaf = item.kind == Kind::ScrollBar ||
                       (item.kind == Kind::SpinButton && is_foreign(toolkit)) ||
                       (is_browser(toolkit) && item.kind == Kind::PushButton && !item.name.empty());
  if (item.child_count <= 0 || is_leaf) return;
  if (request_.texts_only && !item.below_target && item.wanted) {
    visit_child(item, wanted_child(item));
    return;
  }
  if (const auto children = cache_.children_of(item.object, item.child_count)) {
    for (const Object& child : *children) visit_child(item, child);
    return;
  }
  talk_.call(item.object, accessible, "GetChildren", [this, &item](Reply& reply) {
    for (const Object& child : reply.objects()) visit_child(item, child);
  });
}

Item* Walk::visit_child(Item& parent, const Object& object) {
  // An object met twice would make a cycle, or two controls of one.
  if (object.is_null() || !seen_.insert(object.key()).second) return nullptr;
  Item* child = add_child(parent, object);
  if (child != nullptr) visit(*child);
  return child;
}

Object Walk::wanted_child(const Item& item) const {
  const auto self = std::ranges::find(lineage_, item.object);
  return self == lineage_.end() || self == lineage_.begin() ? Object{} : *(self - 1);
}

}  // namespace deskhand::atspi
