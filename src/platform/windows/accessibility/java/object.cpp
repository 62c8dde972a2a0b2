#include "platform/windows/accessibility/java/object.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace deskhand::win::java {
namespace {

template <std::size_t size>
std::wstring_view units_in(const std::array<wchar_t, size>& text) {
  return {text.data(), wcsnlen(text.data(), size)};
}

std::string marked_if_cut(const LongText& text) {
  const std::wstring_view units = units_in(text);
  // The bridge cuts a longer text two units before the end of the array.
  return narrow(units) + (units.size() < text.size() - 2 ? "" : "… (Java gives no more)");
}

template <typename Items>
auto first_of(const Items& items, std::int32_t count) {
  return std::span(items).first(
      std::min(items.size(), static_cast<std::size_t>(std::max(count, 0))));
}

}  // namespace

bool Info::is(std::string_view state) const {
  return std::ranges::find(states, state) != states.end();
}

template <typename Package>
Package Object::ask(PackageType type, Package package) const {
  return reference_ == 0 ? package : channel_->exchange(type, package);
}

template <typename Package>
Package Object::act(PackageType type, Package package) const {
  channel_->state().is_acting = 1;
  package = ask(type, package);
  channel_->state().is_acting = 0;
  return package;
}

Object::Object(Object&& other) noexcept
    : channel_(other.channel_),
      reference_(std::exchange(other.reference_, 0)),
      is_owner_(other.is_owner_) {}

Object& Object::operator=(Object&& other) noexcept {
  std::swap(channel_, other.channel_);
  std::swap(reference_, other.reference_);
  std::swap(is_owner_, other.is_owner_);
  return *this;
}

Object::~Object() {
  if (is_owner_) channel_->release(reference_);
}

Object Object::borrowed(Channel& channel, Reference reference) {
  Object object(channel, reference);
  object.disown();
  return object;
}

Object Object::of_window(Channel& channel, HWND window) {
  const WindowPackage package{.window = static_cast<std::int32_t>(id_of(window))};
  return {channel, channel.exchange(PackageType::ContextOfWindow, package).found};
}

Object Object::with_focus(Channel& channel) {
  return {channel, channel.exchange(PackageType::ContextWithFocus, Subject{}).object};
}

Reference Object::disown() {
  is_owner_ = false;
  return reference_;
}

bool Object::is_same(Reference other) const {
  return ask(PackageType::IsSameObject, SameObjectPackage{subject(), other}).is_same != 0;
}

Info Object::info() const {
  const InfoPackage raw = ask(PackageType::ContextInfo, InfoPackage{subject()});
  Info info{.name = marked_if_cut(raw.name),
            .description = marked_if_cut(raw.description),
            .role = narrow(units_in(raw.role)),
            .index_in_parent = raw.index_in_parent,
            .child_count = std::max(0, raw.child_count),
            .bounds = {raw.x, raw.y, raw.width, raw.height},
            .has_actions = raw.has_actions != 0,
            .has_text = raw.has_text != 0};
  if (info.bounds.empty()) info.bounds = {};
  const std::string states = narrow(units_in(raw.states));
  for (const std::string_view state : split(states, ',')) info.states.emplace_back(state);
  return info;
}

std::string Object::spoken_name() const {
  return marked_if_cut(ask(PackageType::SpokenName, SpokenNamePackage{subject()}).name);
}

Object Object::relative(PackageType type) const {
  return {*channel_, ask(type, RelativePackage{subject()}).found};
}

Object Object::child(int index) const {
  return {*channel_, ask(PackageType::Child, IndexedObjectPackage{subject(), index}).found};
}

Object Object::at(Point point) const {
  return {*channel_, ask(PackageType::ContextAt, PointPackage{point.x, point.y, subject()}).found};
}

Object Object::first_selected() const {
  return {*channel_, ask(PackageType::Selection, IndexedObjectPackage{subject(), 0}).found};
}

bool Object::is_child_selected(int index) const {
  return ask(PackageType::IsChildSelected, IndexedTruthPackage{subject(), index}).is_true != 0;
}

int Object::text_length() const {
  return std::max(0, ask(PackageType::TextInfo, TextInfoPackage{subject()}).length);
}

std::string Object::text(int begin, int end) const {
  constexpr int units_per_package = 8192;
  std::wstring units;
  while (begin < end) {
    const int count = std::min(end - begin, units_per_package);
    const TextRangePackage part =
        ask(PackageType::TextRange, TextRangePackage{subject(), begin, begin + count - 1});
    units += units_in(part.text);
    begin += count;
  }
  return narrow(units);
}

UnitSpan Object::text_selection() const {
  const TextSelectionPackage raw = ask(PackageType::TextSelection, TextSelectionPackage{subject()});
  if (raw.begin < 0 || raw.end < raw.begin) return {};
  return {static_cast<std::size_t>(raw.begin), static_cast<std::size_t>(raw.end)};
}

std::size_t Object::caret() const {
  return static_cast<std::size_t>(
      std::max(0, ask(PackageType::TextInfo, TextInfoPackage{subject()}).caret));
}

std::optional<double> Object::number(PackageType which) const {
  return parse_number(narrow(units_in(ask(which, ValuePackage{subject()}).value)));
}

TableSize Object::table_size() const {
  const TableInfoPackage raw = ask(PackageType::TableInfo, TableInfoPackage{subject()});
  for (const Reference made : {raw.caption, raw.summary, raw.context, raw.table})
    channel_->release(made);
  return {std::max(0, raw.rows), std::max(0, raw.columns)};
}

std::vector<KeyBinding> Object::key_bindings() const {
  const KeyBindingsPackage raw = ask(PackageType::KeyBindings, KeyBindingsPackage{subject()});
  const auto bindings = first_of(raw.bindings, raw.count);
  return {bindings.begin(), bindings.end()};
}

std::vector<std::string> Object::action_names() const {
  const ActionsPackage raw = ask(PackageType::Actions, ActionsPackage{subject()});
  std::vector<std::string> names;
  for (const ShortText& name : first_of(raw.names, raw.count))
    names.push_back(narrow(units_in(name)));
  return names;
}

bool Object::do_action(const std::string& name, int times) const {
  DoActionsPackage package{subject()};
  for (ShortText& slot : package.names) wide(name).copy(slot.data(), slot.size() - 1);
  for (; times > 0; times -= package.count) {
    package.count = std::min(times, static_cast<int>(package.names.size()));
    if (act(PackageType::DoActions, package).succeeded == 0) return false;
  }
  return true;
}

bool Object::set_text(const std::wstring& text) const {
  SetTextPackage package{subject()};
  text.copy(package.text.data(), package.text.size() - 1);
  return act(PackageType::SetText, package).succeeded != 0;
}

void Object::select_text(UnitSpan span) const {
  // The bridge's header says that the end is included, but Swing leaves it out.
  act(PackageType::SelectText, SelectTextPackage{subject(), static_cast<std::int32_t>(span.begin),
                                                 static_cast<std::int32_t>(span.end)});
}

void Object::add_selection(int index) const {
  act(PackageType::AddSelection, IndexPackage{subject(), index});
}

void Object::remove_selection(int index) const {
  act(PackageType::RemoveSelection, IndexPackage{subject(), index});
}

void Object::clear_selection() const { act(PackageType::ClearSelection, subject()); }

void Object::request_focus() const { act(PackageType::RequestFocus, subject()); }

}  // namespace deskhand::win::java
