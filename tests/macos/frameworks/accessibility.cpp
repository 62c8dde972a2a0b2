// The stand-in for the public functions of AX, except the observers.
#include "macos/frameworks/accessibility.hpp"

#include <unistd.h>

#include <fstream>

#include "os/darwin/frameworks/core_graphics.hpp"

namespace deskhand::mac::exported {
namespace {

AXError copy_from(CFTypeRef element, const Json& request, CFTypeRef* result) {
  Json value;
  const AXError error = send_to(element, request, value);
  if (error == kAXErrorSuccess) *result = object_from(value);
  return error;
}

}  // namespace

AXError send_to(CFTypeRef element, Json request, Json& value) {
  const Object& object = checked(element, Kind::Element);
  if (AXIsProcessTrusted() == 0) return kAXErrorAPIDisabled;
  require(object.data[0] != getpid(), "a process must not ask AX about itself");
  request["element"] = object.data[1];
  Json pid = object.data[0];
  // The window server tells which program answers for the whole system.
  if (pid == 0) pid = ask_window_server({{"call", "program_for"}, {"point", request["point"]}});
  constexpr AXError no_value = -25212;
  if (pid.is_null()) return no_value;
  const std::optional<Json> reply = Connection(pid.dump(), request).receive(object.timeout);
  if (!reply) return kAXErrorCannotComplete;
  value = reply->value("value", Json());
  return reply->value("error", kAXErrorSuccess);
}

extern "C" {

const CFTypeRef kAXTrustedCheckOptionPrompt = object_from("AXTrustedCheckOptionPrompt");

Boolean AXIsProcessTrusted() { return !has_setting("no-accessibility"); }

Boolean AXIsProcessTrustedWithOptions(CFTypeRef options) {
  if (CFBooleanGetValue(CFDictionaryGetValue(options, kAXTrustedCheckOptionPrompt)) != 0)
    std::ofstream(path_on_mac("prompts"), std::ios::app) << "Accessibility\n";
  return AXIsProcessTrusted();
}

CFTypeID AXUIElementGetTypeID() { return static_cast<CFTypeID>(Kind::Element); }
CFTypeRef AXUIElementCreateApplication(std::int32_t pid) { return make(Kind::Element, {pid, 0}); }
CFTypeRef AXUIElementCreateSystemWide() { return make(Kind::Element, {0, 0}); }

AXError AXUIElementGetPid(CFTypeRef element, std::int32_t* pid) {
  *pid = checked(element, Kind::Element).data[0];
  return kAXErrorSuccess;
}

AXError AXUIElementSetMessagingTimeout(CFTypeRef element, float seconds) {
  require(seconds > 0, "a timeout of 0 would mean six seconds");
  checked(element, Kind::Element).timeout = seconds;
  return kAXErrorSuccess;
}

AXError AXUIElementCopyAttributeNames(CFTypeRef element, CFTypeRef* names) {
  return copy_from(element, {{"call", "attribute_names"}}, names);
}

AXError AXUIElementCopyAttributeValue(CFTypeRef element, CFTypeRef name, CFTypeRef* value) {
  return copy_from(element, {{"call", "attribute"}, {"name", text_of(name)}}, value);
}

AXError AXUIElementCopyAttributeValues(CFTypeRef element, CFTypeRef name, CFIndex first,
                                       CFIndex count, CFTypeRef* values) {
  return copy_from(element,
                   {{"call", "slice"}, {"name", text_of(name)}, {"first", first}, {"count", count}},
                   values);
}

AXError AXUIElementGetAttributeValueCount(CFTypeRef element, CFTypeRef name, CFIndex* count) {
  Json value;
  const AXError error = send_to(element, {{"call", "count"}, {"name", text_of(name)}}, value);
  if (error == kAXErrorSuccess) *count = value;
  return error;
}

AXError AXUIElementCopyMultipleAttributeValues(CFTypeRef element, CFTypeRef names,
                                               std::uint32_t options, CFTypeRef* values) {
  require(options == 0, "any option would end the read at the first missing attribute");
  return copy_from(element, {{"call", "attributes"}, {"names", json_from(names)}}, values);
}

AXError AXUIElementCopyParameterizedAttributeValue(CFTypeRef element, CFTypeRef name,
                                                   CFTypeRef parameter, CFTypeRef* value) {
  return copy_from(
      element,
      {{"call", "parameterized"}, {"name", text_of(name)}, {"value", json_from(parameter)}}, value);
}

AXError AXUIElementIsAttributeSettable(CFTypeRef element, CFTypeRef name, Boolean* is_settable) {
  Json value;
  const AXError error = send_to(element, {{"call", "is_settable"}, {"name", text_of(name)}}, value);
  if (error == kAXErrorSuccess) *is_settable = value.get<bool>();
  return error;
}

AXError AXUIElementSetAttributeValue(CFTypeRef element, CFTypeRef name, CFTypeRef value) {
  Json ignored;
  return send_to(element, {{"call", "set"}, {"name", text_of(name)}, {"value", json_from(value)}},
                 ignored);
}

AXError AXUIElementCopyActionNames(CFTypeRef element, CFTypeRef* names) {
  return copy_from(element, {{"call", "action_names"}}, names);
}

AXError AXUIElementCopyActionDescription(CFTypeRef element, CFTypeRef name, CFTypeRef* text) {
  return copy_from(element, {{"call", "action_description"}, {"name", text_of(name)}}, text);
}

AXError AXUIElementPerformAction(CFTypeRef element, CFTypeRef name) {
  Json ignored;
  return send_to(element, {{"call", "perform"}, {"name", text_of(name)}}, ignored);
}

AXError AXUIElementCopyElementAtPosition(CFTypeRef element, float x, float y, CFTypeRef* found) {
  require(checked(element, Kind::Element).data[1] == 0,
          "only a program or the system tests a point");
  return copy_from(element, {{"call", "element_at"}, {"point", {x, y}}}, found);
}

CFTypeID AXValueGetTypeID() { return static_cast<CFTypeID>(Kind::Boxed); }

// A box's data is its type and two numbers.
CFTypeRef AXValueCreate(std::uint32_t type, const void* content) {
  if (type == kAXValueCFRangeType) {
    const auto* range = static_cast<const CFRange*>(content);
    return make(Kind::Boxed, {type, range->location, range->length});
  }
  require(type == kAXValueCGPointType || type == kAXValueCGSizeType,
          "a box must have a known type");
  const auto* pair = static_cast<const double*>(content);
  return make(Kind::Boxed, {type, pair[0], pair[1]});
}

Boolean AXValueGetValue(CFTypeRef box, std::uint32_t type, void* content) {
  const Json& data = checked(box, Kind::Boxed).data;
  if (data[0] != type) return 0;
  if (type == kAXValueCFRangeType) *static_cast<CFRange*>(content) = {data[1], data[2]};
  if (type == kAXValueCGPointType) *static_cast<CGPoint*>(content) = {data[1], data[2]};
  if (type == kAXValueCGSizeType) *static_cast<CGSize*>(content) = {data[1], data[2]};
  return 1;
}

}  // extern "C"

}  // namespace deskhand::mac::exported
