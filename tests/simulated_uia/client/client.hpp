// The half in the client. It notes in the file SIMULATED_UIA_LOG names each round trip, each breach
// of UI Automation's rules, and at the end how many of its objects are left.
#pragma once

#include <functional>

#include "simulated_uia/object.hpp"
#include "simulated_uia/wire.hpp"

namespace deskhand::simulated {

void note(const std::string& line);

inline std::atomic<DWORD> transaction_timeout{20'000};

/// Turns a `Failure` into the method's result.
HRESULT attempt(const std::function<void()>& work);

struct Remote {
  /// 0 for a window with no provider.
  DWORD pid = 0;
  Json id;

  Json send(Json request) const;
  Json call(const std::string& method, const Json& argument = nullptr) const {
    return send({{"what", "call"}, {"method", method}, {"argument", argument}});
  }
};

struct Condition final : Object<IUIAutomationCondition> {
  explicit Condition(Json written) : form(std::move(written)) {}
  static const Json& of(IUIAutomationCondition* condition) {
    return static_cast<Condition*>(condition)->form;
  }

  Json form;
};

struct CacheRequest final : Object<IUIAutomationCacheRequest> {
  HRESULT STDMETHODCALLTYPE AddProperty(PROPERTYID id) override {
    return attempt([&] { wanted["properties"].push_back(id); });
  }
  HRESULT STDMETHODCALLTYPE put_TreeScope(TreeScope scope) override {
    return attempt([&] { wanted["scope"] = static_cast<int>(scope); });
  }
  HRESULT STDMETHODCALLTYPE put_TreeFilter(IUIAutomationCondition* filter) override {
    return attempt([&] { wanted["filter"] = Condition::of(filter); });
  }

  Json wanted = {{"scope", static_cast<int>(TreeScope_Element)}};
};

/// Null for a null `cache`: finding nothing is a success.
IUIAutomationElement* make_element(DWORD pid, const Json& cache);
const Remote& remote_of(IUIAutomationElement* element);
/// Puts a property's value into a variant. Null becomes the reserved "not supported" value.
void store(const Json& value, PROPERTYID id, VARIANT* out);

IUnknown* make_text_pattern(const Remote& remote);
/// The reserved value of a text attribute that varies within its range.
IUnknown* mixed_value();

/// One round trip that gives an element with what `request` asks for.
HRESULT fetch(const Remote& from, Json message, IUIAutomationCacheRequest* request,
              IUIAutomationElement** out);

}  // namespace deskhand::simulated
