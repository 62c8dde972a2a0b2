// The client's Text pattern. A range is the number under which the server keeps the provider's
// range.
#include "simulated_uia/client/client.hpp"

namespace deskhand::simulated {
namespace {

class TextRange final : public Object<IUIAutomationTextRange> {
 public:
  TextRange(Remote element, Json number)
      : remote_(std::move(element)), number_(std::move(number)) {}

  static IUIAutomationTextRange* make(const Remote& element, const Json& number) {
    return number.is_null() ? nullptr : new TextRange(element, number);
  }

  HRESULT STDMETHODCALLTYPE Clone(IUIAutomationTextRange** out) override {
    return attempt([&] { *out = make(remote_, call("Clone")); });
  }
  HRESULT STDMETHODCALLTYPE GetText(int max_count, BSTR* out) override {
    return attempt(
        [&] { *out = win::bstr_of(call("GetText", {max_count}).get<std::string>()).release(); });
  }
  HRESULT STDMETHODCALLTYPE GetAttributeValue(TEXTATTRIBUTEID id, VARIANT* out) override {
    return attempt([&] {
      const Json value = call("GetAttributeValue", {id});
      store(value.is_object() ? Json() : value, 0, out);
      if (!value.is_object()) return;
      out->punkVal->Release();
      out->punkVal = win::share(mixed_value()).release();
    });
  }
  HRESULT STDMETHODCALLTYPE MoveEndpointByUnit(TextPatternRangeEndpoint endpoint, TextUnit unit,
                                               int count, int* moved) override {
    return attempt([&] {
      *moved =
          call("MoveEndpointByUnit", {static_cast<int>(endpoint), static_cast<int>(unit), count});
    });
  }
  HRESULT STDMETHODCALLTYPE MoveEndpointByRange(TextPatternRangeEndpoint endpoint,
                                                IUIAutomationTextRange* other,
                                                TextPatternRangeEndpoint others) override {
    return attempt([&] {
      call("MoveEndpointByRange",
           {static_cast<int>(endpoint), static_cast<TextRange*>(other)->number_,
            static_cast<int>(others)});
    });
  }
  HRESULT STDMETHODCALLTYPE Select() override {
    return attempt([&] { call("SelectText"); });
  }
  HRESULT STDMETHODCALLTYPE ScrollIntoView(BOOL to_top) override {
    return attempt([&] { call("ScrollToText", {to_top}); });
  }

 private:
  Json call(const std::string& method, const std::vector<Json>& arguments = {}) const {
    return remote_.send(
        {{"what", "range"}, {"range", number_}, {"method", method}, {"arguments", arguments}});
  }

  Remote remote_;
  Json number_;
};

struct TextRanges final : Object<IUIAutomationTextRangeArray> {
  TextRanges(Remote element, Json list) : remote(std::move(element)), numbers(std::move(list)) {}
  HRESULT STDMETHODCALLTYPE get_Length(int* out) override {
    return attempt([&] { *out = static_cast<int>(numbers.size()); });
  }
  HRESULT STDMETHODCALLTYPE GetElement(int index, IUIAutomationTextRange** out) override {
    return attempt(
        [&] { *out = TextRange::make(remote, numbers.at(static_cast<std::size_t>(index))); });
  }

  Remote remote;
  Json numbers;
};

struct TextPattern final : Object<IUIAutomationTextPattern> {
  explicit TextPattern(Remote element) : remote(std::move(element)) {}
  Json call(const std::string& method, const Json& child = nullptr) const {
    return remote.send({{"what", "text"}, {"method", method}, {"child", child}});
  }
  HRESULT STDMETHODCALLTYPE GetVisibleRanges(IUIAutomationTextRangeArray** out) override {
    return attempt([&] { *out = new TextRanges(remote, call("GetVisibleRanges")); });
  }
  HRESULT STDMETHODCALLTYPE GetSelection(IUIAutomationTextRangeArray** out) override {
    return attempt([&] { *out = new TextRanges(remote, call("GetTextSelection")); });
  }
  HRESULT STDMETHODCALLTYPE get_DocumentRange(IUIAutomationTextRange** out) override {
    return attempt([&] { *out = TextRange::make(remote, call("DocumentRange")); });
  }
  HRESULT STDMETHODCALLTYPE RangeFromChild(IUIAutomationElement* child,
                                           IUIAutomationTextRange** out) override {
    return attempt(
        [&] { *out = TextRange::make(remote, call("RangeFromChild", remote_of(child).id)); });
  }

  Remote remote;
};

}  // namespace

IUnknown* make_text_pattern(const Remote& remote) { return new TextPattern(remote); }

IUnknown* mixed_value() {
  // The object lasts as long as the process, so it does not count as leaked.
  static IUnknown* const mixed = [] {
    auto* const made = new Condition(nullptr);
    --live_objects;
    return made;
  }();
  return mixed;
}

}  // namespace deskhand::simulated
