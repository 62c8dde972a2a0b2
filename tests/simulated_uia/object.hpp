// The base class for COM objects that stand in for UI Automation's. The simulated core and the
// golden tests both use it.
#pragma once

#include <atomic>

#include "platform/windows/accessibility/uia/connection.hpp"

namespace deskhand::simulated {

/// Every method that an `Object` does not override calls this. Each program defines it.
HRESULT not_simulated(const char* method);

template <typename Interface>
struct Stub;

#include "simulated_uia_stubs.hpp"

inline std::atomic<int> live_objects{0};

template <typename Interface, typename Base = Stub<Interface>>
class Object : public Base {
 public:
  Object() { ++live_objects; }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object() { --live_objects; }

  HRESULT STDMETHODCALLTYPE QueryInterface(REFIID id, void** found) override {
    const bool is_older_form =
        std::is_same_v<Interface, IUIAutomation2> && id == __uuidof(IUIAutomation);
    *found =
        id == __uuidof(IUnknown) || id == __uuidof(Interface) || is_older_form ? this : nullptr;
    if (*found == nullptr) return E_NOINTERFACE;
    AddRef();
    return S_OK;
  }
  ULONG STDMETHODCALLTYPE AddRef() override { return ++references_; }
  ULONG STDMETHODCALLTYPE Release() override {
    const ULONG left = --references_;
    if (left == 0) delete this;
    return left;
  }

 private:
  std::atomic<ULONG> references_{1};
};

}  // namespace deskhand::simulated
