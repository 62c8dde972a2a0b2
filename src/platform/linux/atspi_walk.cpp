#include "platform/linux/atspi_walk.hpp"

#include <algorithm>
#include <memory>

#include "model/format.hpp"
#include "platform/linux/atspi_details.hpp"
#include "platform/linux/atspi_nodes.hpp"
#include "platform/linux/atspi_place.hpp"
#include "platform/linux/atspi_ranges.hpp"

namespace deskhand::atspi {
namespace {

constexpr std::size_t deepest_level = 200;
/// A container with more children, or a table with more cells, is read only where it is shown.
constexpr std::int32_t most_children = 2000;
constexpr std::int64_t most_cells_for_a_view = 120;
constexpr std::int64_t most_cells_for_a_search = 3000;

/// GTK 3, Qt and LibreOffice give a table's cells with no rows, and make each only when asked.
bool is_table_of_cells(const Item& item) {
  return item.interfaces.has(Interface::Table) && item.bits.has(Bit::ManagesDescendants);
}

/// LibreOffice makes a new object each time that it is asked for a cell, and so does Qt 5 for
/// headers and for the cells of a tree.
bool keeps_cells(const Item& container, Toolkit toolkit, bool headers) {
  if (toolkit != Toolkit::Qt) return toolkit != Toolkit::Other;
  return !headers && !is_one_of(container.kind, Kind::Tree, Kind::TreeTable);
}

void read_properties(Item& item, Reply& reply) {
  if (!reply.enter('a')) return;
  while (reply.enter('e')) {
    const std::string property = reply.text();
    if (reply.enter('v')) {
      if (property == "Name") item.name = reply.text();
      if (property == "Description") item.description = reply.text();
      if (property == "AccessibleId") item.id = reply.text();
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

void fetch_basics(Conversation& talk, Item& item, const Join& join) {
  const Object& object = item.object;
  talk.call(object, accessible, "GetRole", join(into(item.kind)));
  talk.call(object, accessible, "GetInterfaces",
            join([&item](Reply& reply) { item.interfaces = read_interfaces(reply); }));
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
    : talk_(talk), request_(request), cache_(talk) {
  if (request.target) lineage_ = talk.lineages({object_of(*request.target)}).front();
  items_.emplace_back().object = window;
  seen_.insert(window.key());
  visit(root());
  talk.wait();
  while (!put_off_.empty()) {
    Item& item = *put_off_.back();
    put_off_.pop_back();
    if (is_table_of_cells(item)) {
      read_table(item);
    } else {
      read_huge(item);
    }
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
  item.below_target = (item.wanted && item.object == lineage_.front()) ||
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
    if (toolkit != Toolkit::Gtk3 || item.place != Place::ScrolledAway) return;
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
  if (!is_cached) fetch_basics(talk_, item, join);
  const bool is_button_face = is_cached && item.in_button && item.child_count == 0 &&
                              is_one_of(item.kind, Kind::Label, Kind::Filler, Kind::Image);
  if (item.place <= Place::ScrolledAway && !is_button_face && !item.unmapped) {
    talk_.call(item.object, component, "GetExtents", join([this, &item, join](Reply& reply) {
                 item.extents = reply.rect();
                 if (may_keep_old_extents(item, talk_.program.toolkit))
                   check_mapping(talk_, item, join);
               }),
               "u", talk_.program.coordinates());
  }
  if (join.is_idle()) on_basics(item);
}

void Walk::on_basics(Item& item) {
  place_by_geometry(item, talk_.program.toolkit);
  if (!is_in_reach(item)) return;
  item.kept = true;
  fetch_details(talk_, item);
  if (is_table_of_cells(item) || item.child_count > most_children) {
    put_off_.push_back(&item);
  } else if (item.child_count <= 0 || item.kind == Kind::ScrollBar) {
    return;
  } else if (const auto children = cache_.children_of(item.object, item.child_count)) {
    visit_children(item, *children);
  } else {
    talk_.call(item.object, accessible, "GetChildren",
               [this, &item](Reply& reply) { visit_children(item, reply.objects()); });
  }
}

void Walk::visit_children(Item& item, const std::vector<Object>& children) {
  for (const Object& object : children) {
    // An object met twice would make a cycle, or two controls of one.
    if (object.is_null() || !seen_.insert(object.key()).second) continue;
    if (Item* child = add_child(item, object)) visit(*child);
  }
}

Object Walk::wanted_child(const Item& item) const {
  const auto self = std::ranges::find(lineage_, item.object);
  return self == lineage_.end() || self == lineage_.begin() ? Object{} : *(self - 1);
}

void Walk::read_table(Item& item) {
  CellRange range;
  talk_.get(item.object, table, "NRows", into(range.rows.end));
  talk_.get(item.object, table, "NColumns", into(range.columns.end));
  talk_.wait();
  if (range.rows.end < 0 || range.columns.end <= 0) return;
  const std::int32_t row_count = range.rows.end;
  const std::int64_t most_cells =
      request_.reach == Reach::OnScreen ? most_cells_for_a_view : most_cells_for_a_search;
  if (std::int64_t{std::max(1, row_count)} * range.columns.end > most_cells) {
    range = visible_cells(talk_, item, range);
  }
  std::vector<std::int32_t> rows;
  for (std::int32_t row = range.rows.begin; row < range.rows.end; ++row) rows.push_back(row);
  const std::int32_t wanted_row = row_of(talk_, item.object, wanted_child(item));
  if (wanted_row >= 0 && wanted_row < row_count && !std::ranges::binary_search(rows, wanted_row)) {
    rows.insert(std::ranges::lower_bound(rows, wanted_row), wanted_row);
  }
  item.unread = static_cast<std::size_t>(row_count) - rows.size();

  // One program answers in the order asked, which is the order that children are added in.
  const auto visit_under = [this, &item](Item& parent, std::int32_t column) {
    return [this, &item, &parent, column](Reply& reply) {
      const std::size_t earlier = parent.children.size();
      visit_children(parent, {reply.object()});
      if (parent.children.size() == earlier) return;
      if (keeps_cells(item, talk_.program.toolkit, !parent.table_row)) return;
      parent.children.back()->alias =
          formatted("{}#{},{}", item.object.key(), parent.table_row.value_or(-1), column);
    };
  };
  if (item.kind != Kind::List) {
    for (std::int32_t column = range.columns.begin; column < range.columns.end; ++column) {
      talk_.call(item.object, table, "GetColumnHeader", visit_under(item, column), "i", column);
    }
    talk_.wait();
  }
  for (const std::int32_t index : rows) {
    Item* row = add_child(item, item.object);
    if (row == nullptr) return;
    row->table_row = index;
    row->kept = true;
    row->wanted = index == wanted_row;
    row->below_target = item.below_target;
    row->clip = item.clip;
    for (std::int32_t column = range.columns.begin; column < range.columns.end; ++column) {
      talk_.call(item.object, table, "GetAccessibleAt", visit_under(*row, column), "ii", index,
                 column);
    }
  }
}

void Walk::read_huge(Item& item) {
  const Range range = visible_children(talk_, item);
  item.unread = static_cast<std::size_t>(item.child_count - (range.end - range.begin));
  for (std::int32_t index = range.begin; index < range.end; ++index) {
    talk_.call(
        item.object, accessible, "GetChildAtIndex",
        [this, &item](Reply& reply) { visit_children(item, {reply.object()}); }, "i", index);
  }
  talk_.wait();
  visit_children(item, {wanted_child(item)});
}

}  // namespace deskhand::atspi
