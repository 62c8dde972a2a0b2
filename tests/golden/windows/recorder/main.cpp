// Starts a program, prints the recording of its window, and ends the program.
//   record_windows_golden uia|win32 PROGRAM [ARGUMENT...]
#include <cmath>
#include <map>
#include <regex>

#include "golden/windows/raw_nodes.hpp"
#include "golden/windows/uia_properties.hpp"
#include "os/console.hpp"
#include "os/threads.hpp"
#include "platform/windows/accessibility/merge.hpp"
#include "platform/windows/accessibility/uia/text/document.hpp"
#include "platform/windows/accessibility/uia/tree.hpp"
#include "platform/windows/accessibility/win32/controls.hpp"

namespace deskhand::test {
namespace {

/// Replaces handles and addresses, which differ at each start, with 1, 2, 3 and so on.
class Renumbering {
 public:
  int number_for(std::int64_t handle) {
    return numbers_.try_emplace(handle, static_cast<int>(numbers_.size()) + 1).first->second;
  }

  /// In a key, a number of six digits or more is a handle or an address, and so is the first
  /// number.
  void renumber_keys(win::RawNode& raw) {
    static const std::regex handle(R"(^([hm])(\d+)|(/)(\d{6,}))");
    std::string rest = std::exchange(raw.node.native_id.key, {});
    for (std::smatch match; std::regex_search(rest, match, handle); rest = match.suffix().str()) {
      raw.node.native_id.key += match.format("$`$1$3");
      raw.node.native_id.key += std::to_string(number_for(std::stoll(match.format("$2$4"))));
    }
    raw.node.native_id.key += rest;
    for (win::RawNode& child : raw.children) renumber_keys(child);
  }

 private:
  std::map<std::int64_t, int> numbers_;
};

/// Whole numbers are written without a decimal point.
Json json_number(double number) {
  return std::abs(number) < 1e15 && number == std::trunc(number)
             ? Json(static_cast<std::int64_t>(number))
             : Json(number);
}

Json cached_value(const win::CachedProperties& properties, PROPERTYID id) {
  if (const auto truth = properties.get<bool>(id)) return *truth;
  if (const auto number = properties.get<double>(id)) return json_number(*number);
  if (const auto text = properties.get<std::string>(id)) return *text;
  Json list;
  for (const double number :
       properties.get<std::vector<double>>(id).value_or(std::vector<double>()))
    list.push_back(json_number(number));
  return list;
}

RecordedNode record_element(const win::FetchedElement& fetched, win::Fetcher& fetcher,
                            Renumbering& handles) {
  IUIAutomationElement* element = fetched.element.get();
  const win::CachedProperties properties(element);
  RecordedNode recorded{properties.role()};
  Json& fields = recorded.fields;
  for (const auto& [id, name] : recorded_properties) {
    if (Json value = cached_value(properties, id); !value.is_null())
      fields[name] = std::move(value);
  }
  if (properties.handle() != nullptr)
    fields["NativeWindowHandle"] = handles.number_for(fields["NativeWindowHandle"].get<int>());
  // A runtime id that starts with 42 continues with a window handle.
  if (const std::vector<int> id = properties.runtime_id(); id.size() > 1 && id[0] == 42)
    fields["RuntimeId"][1] = handles.number_for(id[1]);
  if (fetched.is_partial) fields["Partial"] = true;
  if (properties.is(UIA_IsTextPatternAvailablePropertyId)) {
    if (const auto text = fetcher.document_text(element, win::max_document_length))
      fields["DocumentText"] = *text;
  }
  if (properties.is(UIA_IsSelectionPatternAvailablePropertyId)) {
    if (const auto name = fetcher.selection_of(element)) fields["SelectedName"] = *name;
  }
  for (const win::FetchedElement& child : fetched.children)
    recorded.children.push_back(record_element(child, fetcher, handles));
  return recorded;
}

RecordedNode record_through_uia(const Window& window, const ReadRequest& request) {
  const std::shared_ptr<win::Automation> automation = win::Automation::open();
  win::Heartbeat heartbeat;
  win::Fetcher fetcher(*automation, request, heartbeat);
  win::UiaElement top = fetcher.fetch_window(win::window_of(window));
  if (!top) throw std::runtime_error("the window has closed");
  Renumbering handles;
  RecordedNode root = record_element(fetcher.fetch(std::move(top)), fetcher, handles);
  root.fields["Title"] = window.title;
  return root;
}

RecordedNode record_by_message(const Window& window, const ReadRequest& request,
                               Deadline deadline) {
  win::RawNode root = win::read_window_by_message(win::window_of(window), request, deadline);
  win::merge_menu_bar(root, win::window_of(window), request);
  root.node.name = window.title;
  Renumbering().renumber_keys(root);
  return record_raw_node(root);
}

/// Waits until the program's window has the focus, and two recordings in a row are equal.
std::string settled_recording(Platform& platform, Child& program, bool through_uia,
                              Deadline deadline) {
  // The widest reach is recorded, because a test can derive the narrower ones from it.
  const ReadRequest request{.reach = Reach::ClosedMenus};
  for (std::string earlier;; deadline.sleep(Duration{300})) {
    deadline.check();
    for (const Window& window : platform.windows().list({}, deadline)) {
      if (!window.focused || !program.includes(window.process)) continue;
      std::string text = recording_text(through_uia ? record_through_uia(window, request)
                                                    : record_by_message(window, request, deadline));
      if (std::exchange(earlier, text) == text) return text;
    }
  }
}

void record_program(const Words& words) {
  prepare_thread();
  CoInitializeEx(nullptr, COINIT_MULTITHREADED);
  const Deadline deadline(Duration{120'000});
  const std::unique_ptr<Platform> platform = open_platform(process_context(), deadline);
  const std::string& name = words.at(2);
  const std::unique_ptr<Child> program =
      platform->processes().launch({name, Words(words.begin() + 3, words.end()), "NUL"}, deadline);
  const std::shared_ptr<Child> ends_program(program.get(), [](Child* child) { child->kill(); });
  write_to(Stream::Output, settled_recording(*platform, *program, words[1] == "uia", deadline));
}

}  // namespace
}  // namespace deskhand::test

int main(int count, char** values) try {
  deskhand::test::record_program(deskhand::process_arguments(count, values));
  deskhand::end_process(0);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
