#include "platform/darwin/ax/element.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "os/darwin/processes.hpp"
#include "platform/darwin/permissions.hpp"

namespace deskhand::mac {
namespace {

template <typename Content>
std::optional<Content> unboxed(const Value& boxed, std::uint32_t type) {
  Content content{};
  if (!boxed.is(AXValueGetTypeID()) || AXValueGetValue(boxed.get(), type, &content) == 0)
    return std::nullopt;
  return content;
}

/// Programs report infinite and huge positions for what they do not show.
int whole_points(double points) {
  constexpr double limit = 1e9;
  return std::isnan(points) ? 0 : static_cast<int>(std::lround(std::clamp(points, -limit, limit)));
}

std::vector<std::string> texts_in(const Value& array) {
  std::vector<std::string> texts;
  for (const Value& item : array.items()) texts.push_back(item.text().value_or(""));
  return texts;
}

}  // namespace

Rect rounded_rect(const CGRect& rect) {
  return {whole_points(rect.origin.x), whole_points(rect.origin.y), whole_points(rect.size.width),
          whole_points(rect.size.height)};
}

std::optional<CFRange> range_in(const Value& boxed) {
  return unboxed<CFRange>(boxed, kAXValueCFRangeType);
}

Value boxed_range(CFRange range) {
  return Value::adopt(AXValueCreate(kAXValueCFRangeType, &range));
}

bool is_any(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

void Attributes::merge(Attributes more) {
  std::ranges::move(more.values_, std::back_inserter(values_));
}

const Value& Attributes::operator[](std::string_view name) const {
  static const Value nothing;
  const auto found =
      std::ranges::find_if(values_, [&](const auto& entry) { return entry.first == name; });
  return found == values_.end() ? nothing : found->second;
}

std::optional<Rect> Attributes::bounds() const {
  const auto origin = unboxed<CGPoint>((*this)["AXPosition"], kAXValueCGPointType);
  const auto size = unboxed<CGSize>((*this)["AXSize"], kAXValueCGSizeType);
  return origin && size ? std::optional(rounded_rect({*origin, *size})) : std::nullopt;
}

AxElement::AxElement(Value value, Deadline deadline, Duration patience)
    : value_(value.is(AXUIElementGetTypeID()) ? std::move(value) : Value()),
      deadline_(deadline),
      patience_(patience) {}

AxElement AxElement::application(std::int64_t pid, Deadline deadline, Duration patience) {
  return {Value::adopt(AXUIElementCreateApplication(static_cast<std::int32_t>(pid))), deadline,
          patience};
}

AxElement AxElement::system_wide(Deadline deadline) {
  return {Value::adopt(AXUIElementCreateSystemWide()), deadline};
}

bool AxElement::operator==(const AxElement& other) const {
  return value_ && other.value_ && CFEqual(value_.get(), other.value_.get()) != 0;
}

std::int64_t AxElement::pid() const {
  std::int32_t pid = 0;
  return value_ && AXUIElementGetPid(value_.get(), &pid) == kAXErrorSuccess ? pid : 0;
}

// A timeout holds for one object only, and 0 would mean the default of six seconds.
template <typename Call>
std::pair<AXError, bool> AxElement::timed(Duration patience, Call call) const {
  if (!value_) return {kAXErrorInvalidUIElement, false};
  deadline_.check();
  const Duration timeout =
      std::max(Duration{1}, std::min(patience, deadline_.remaining() + Duration{1}));
  AXUIElementSetMessagingTimeout(value_.get(), static_cast<float>(to_seconds(timeout)));
  const Clock::time_point start = Clock::now();
  const AXError error = call(value_.get());
  if (error == kAXErrorAPIDisabled) throw missing_permission(Permission::Accessibility);
  return {error, error == kAXErrorCannotComplete && time_since(start) >= timeout * 3 / 4};
}

Answer AxElement::ping() const {
  Value role;
  const auto [error, is_late] = timed(patience_, [&](CFTypeRef self) {
    return AXUIElementCopyAttributeValue(self, Value::of_text("AXRole").get(), role.receive());
  });
  if (is_late) return Answer::Late;
  return error == kAXErrorSuccess ? Answer::Given : Answer::Refused;
}

// An early "cannot complete" may concern only this question, or a program that has ended. If a
// running program answers nothing, the rest of its tree must not seem to be absent.
template <typename Call>
AXError AxElement::ask(Call call) const {
  const auto [error, is_late] = timed(patience_, call);
  if (error != kAXErrorCannotComplete) return error;
  if (!is_late &&
      (!process_record(pid()) || application(pid(), deadline_, patience_).ping() == Answer::Given))
    return error;
  deadline_.check();
  throw Error(Code::Unresponsive, "the program is not responding",
              "try again once it has finished its work");
}

// A press that opens a menu or a modal dialog returns only when that closes. The program answers
// other messages meanwhile, and a program that is busy does not.
template <typename Call>
bool AxElement::request(Call call) const {
  constexpr Duration patience_for_request{300};
  const auto [error, is_late] = timed(patience_for_request, call);
  if (error == kAXErrorIllegalArgument)
    throw Error(Code::Failed, "the program turned the value down",
                "check the value's form and range")
        .after_delivery();
  return !is_late || application(pid(), deadline_).ping() != Answer::Late;
}

std::uint32_t AxElement::window_id() const {
  std::uint32_t id = 0;
  const auto get_window = window_id_function();
  return get_window != nullptr &&
                 ask([&](CFTypeRef self) { return get_window(self, &id); }) == kAXErrorSuccess
             ? id
             : 0;
}

Value AxElement::attribute(const char* name) const {
  Value found;
  ask([&](CFTypeRef self) {
    return AXUIElementCopyAttributeValue(self, Value::of_text(name).get(), found.receive());
  });
  return found;
}

Attributes AxElement::attributes(std::span<const char* const> names) const {
  std::vector<Value> strings(names.size());
  std::ranges::transform(names, strings.begin(), Value::of_text);
  Value answer;
  const AXError error = ask([&](CFTypeRef self) {
    return AXUIElementCopyMultipleAttributeValues(self, Value::of_items(strings).get(), 0,
                                                  answer.receive());
  });
  Attributes found;
  if (error == kAXErrorInvalidUIElement) return found;
  std::vector<Value> values = answer.items();
  // In some programs one faulty attribute fails the whole message.
  for (std::size_t index = 0; index < names.size(); ++index)
    found.add(names[index],
              values.size() == names.size() ? std::move(values[index]) : attribute(names[index]));
  return found;
}

Value AxElement::attribute_for(const char* name, const Value& parameter) const {
  Value found;
  ask([&](CFTypeRef self) {
    return AXUIElementCopyParameterizedAttributeValue(self, Value::of_text(name).get(),
                                                      parameter.get(), found.receive());
  });
  return found;
}

bool AxElement::lists_attribute(std::string_view name) const {
  Value names;
  ask([&](CFTypeRef self) { return AXUIElementCopyAttributeNames(self, names.receive()); });
  return std::ranges::count(texts_in(names), name) > 0;
}

bool AxElement::can_set(const char* name) const {
  Boolean is_settable = 0;
  const AXError error = ask([&](CFTypeRef self) {
    return AXUIElementIsAttributeSettable(self, Value::of_text(name).get(), &is_settable);
  });
  return error == kAXErrorSuccess && is_settable != 0;
}

std::vector<std::string> AxElement::action_names() const {
  Value names;
  ask([&](CFTypeRef self) { return AXUIElementCopyActionNames(self, names.receive()); });
  return texts_in(names);
}

bool AxElement::lists_action(std::string_view name) const {
  return std::ranges::count(action_names(), name) > 0;
}

std::string AxElement::action_description(const std::string& name) const {
  Value description;
  ask([&](CFTypeRef self) {
    return AXUIElementCopyActionDescription(self, Value::of_text(name).get(),
                                            description.receive());
  });
  return description.text().value_or("");
}

std::vector<AxElement> AxElement::lineage() const {
  // Some trees have loops.
  constexpr std::size_t max_generations = 200;
  std::vector<AxElement> all;
  for (AxElement next = *this;
       next && all.size() < max_generations && std::ranges::count(all, next) == 0;
       next = next.parent())
    all.push_back(next);
  return all;
}

AxElement AxElement::enclosing(std::initializer_list<std::string_view> roles) const {
  constexpr int max_generations = 200;
  AxElement next = *this;
  for (int generation = 0; next && generation < max_generations; ++generation) {
    const Attributes about = next.attributes({"AXRole", "AXParent"});
    if (is_any(about.text("AXRole"), roles)) return next;
    next = sibling(about["AXParent"]);
  }
  return {};
}

AxElement AxElement::element_at(Point point) const {
  Value found;
  ask([&](CFTypeRef self) {
    return AXUIElementCopyElementAtPosition(self, static_cast<float>(point.x),
                                            static_cast<float>(point.y), found.receive());
  });
  return sibling(std::move(found));
}

std::vector<AxElement> AxElement::elements(const char* name, std::int32_t first,
                                           std::int32_t count) const {
  Value found;
  if (count > 0)
    ask([&](CFTypeRef self) {
      return AXUIElementCopyAttributeValues(self, Value::of_text(name).get(), first, count,
                                            found.receive());
    });
  return elements_in(found);
}

std::vector<AxElement> AxElement::elements_in(const Value& array) const {
  std::vector<AxElement> all;
  for (Value& item : array.items()) all.push_back(sibling(std::move(item)));
  return all;
}

std::optional<std::int32_t> AxElement::count(const char* name) const {
  CFIndex found = 0;
  if (ask([&](CFTypeRef self) {
        return AXUIElementGetAttributeValueCount(self, Value::of_text(name).get(), &found);
      }) != kAXErrorSuccess)
    return std::nullopt;
  return static_cast<std::int32_t>(
      std::clamp<CFIndex>(found, 0, std::numeric_limits<std::int32_t>::max() - 1));
}

bool AxElement::perform(const std::string& action) const {
  return request(
      [&](CFTypeRef self) { return AXUIElementPerformAction(self, Value::of_text(action).get()); });
}

bool AxElement::set(const char* name, const Value& new_value) const {
  return request([&](CFTypeRef self) {
    return AXUIElementSetAttributeValue(self, Value::of_text(name).get(), new_value.get());
  });
}

}  // namespace deskhand::mac
