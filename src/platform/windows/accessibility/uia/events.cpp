#include "platform/windows/accessibility/uia/events.hpp"

#include <array>

namespace deskhand::win {
namespace {

class EventHandler final : public IUIAutomationStructureChangedEventHandler,
                           public IUIAutomationPropertyChangedEventHandler {
 public:
  explicit EventHandler(std::shared_ptr<ChangeSignals> signals) : signals_(std::move(signals)) {}

  HRESULT STDMETHODCALLTYPE QueryInterface(REFIID id, void** found) override {
    *found = nullptr;
    if (id == __uuidof(IUnknown) || id == __uuidof(IUIAutomationStructureChangedEventHandler))
      *found = static_cast<IUIAutomationStructureChangedEventHandler*>(this);
    if (id == __uuidof(IUIAutomationPropertyChangedEventHandler))
      *found = static_cast<IUIAutomationPropertyChangedEventHandler*>(this);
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

  HRESULT STDMETHODCALLTYPE HandleStructureChangedEvent(IUIAutomationElement* /*sender*/,
                                                        StructureChangeType change,
                                                        SAFEARRAY* /*runtime_id*/) override {
    signals_->note(static_cast<std::uint64_t>(change));
    return S_OK;
  }

  HRESULT STDMETHODCALLTYPE HandlePropertyChangedEvent(IUIAutomationElement* /*sender*/,
                                                       PROPERTYID property,
                                                       VARIANT /*value*/) override {
    signals_->note(static_cast<std::uint64_t>(property));
    return S_OK;
  }

 private:
  std::atomic<ULONG> references_{1};
  std::shared_ptr<ChangeSignals> signals_;
};

void release_handler(EventHandler* handler) { handler->Release(); }

/// UI Automation requires that the same thread adds and removes the handlers, and that no other
/// thread adds or removes handlers in the meantime.
void listen_to_uia(const std::shared_ptr<ChangeSignals>& signals, IUIAutomation& core,
                   IUIAutomationElement* root) {
  static std::timed_mutex one_listener;
  const std::unique_lock lock(one_listener, Duration{100});
  if (!lock) {
    ++signals->listening;
    return;
  }
  auto properties = std::to_array<PROPERTYID>(
      {UIA_NamePropertyId, UIA_IsEnabledPropertyId, UIA_ValueValuePropertyId,
       UIA_ToggleToggleStatePropertyId, UIA_ExpandCollapseExpandCollapseStatePropertyId,
       UIA_SelectionItemIsSelectedPropertyId});
  const Handle<EventHandler, release_handler> handler(new EventHandler(signals));
  const HRESULT structure =
      core.AddStructureChangedEventHandler(root, TreeScope_Subtree, nullptr, handler.get());
  const HRESULT property = core.AddPropertyChangedEventHandlerNativeArray(
      root, TreeScope_Subtree, nullptr, handler.get(), properties.data(),
      static_cast<int>(properties.size()));
  ++signals->listening;
  WaitForSingleObject(signals->stop.get(), INFINITE);
  if (SUCCEEDED(structure)) core.RemoveStructureChangedEventHandler(root, handler.get());
  if (SUCCEEDED(property)) core.RemovePropertyChangedEventHandler(root, handler.get());
}

}  // namespace

ChangeListener uia_listener(std::shared_ptr<Automation> automation,
                            std::shared_ptr<IUIAutomationElement> root) {
  return [automation = std::move(automation),
          root = std::move(root)](const std::shared_ptr<ChangeSignals>& signals) {
    listen_to_uia(signals, *automation->core, root.get());
  };
}

}  // namespace deskhand::win
