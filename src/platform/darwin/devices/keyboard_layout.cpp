#include "platform/darwin/devices/keyboard_layout.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/record_file.hpp"
#include "os/darwin/frameworks/core_graphics.hpp"
#include "os/darwin/value.hpp"
#include "os/files.hpp"
#include "os/own_program.hpp"
#include "platform/darwin/tool.hpp"

namespace deskhand::mac {
namespace {

/// The next argument is the path of the file that takes the layout.
constexpr const char* layout_flag = "--write-keyboard-layout";
constexpr std::string_view layout_format = "deskhand-keyboard-layout";
/// The keys of the main block have the codes below this. The keypad's digits are other keys to many
/// programs.
constexpr KeyCode end_of_main_block = kVK_Delete;

constexpr auto named_codes = std::to_array<std::pair<Key, KeyCode>>({
    {NamedKey::Control, kVK_Control},
    {NamedKey::Shift, kVK_Shift},
    {NamedKey::Alt, kVK_Option},
    {NamedKey::Super, kVK_Command},
    {NamedKey::Enter, kVK_Return},
    {NamedKey::Tab, kVK_Tab},
    {NamedKey::Escape, kVK_Escape},
    {NamedKey::Backspace, kVK_Delete},
    {NamedKey::Delete, kVK_ForwardDelete},
    {NamedKey::Left, kVK_LeftArrow},
    {NamedKey::Right, kVK_RightArrow},
    {NamedKey::Up, kVK_UpArrow},
    {NamedKey::Down, kVK_DownArrow},
    {NamedKey::Home, kVK_Home},
    {NamedKey::End, kVK_End},
    {NamedKey::PageUp, kVK_PageUp},
    {NamedKey::PageDown, kVK_PageDown},
    {U' ', kVK_Space},
});

constexpr std::array function_codes{kVK_F1,  kVK_F2,  kVK_F3,  kVK_F4,  kVK_F5,  kVK_F6,  kVK_F7,
                                    kVK_F8,  kVK_F9,  kVK_F10, kVK_F11, kVK_F12, kVK_F13, kVK_F14,
                                    kVK_F15, kVK_F16, kVK_F17, kVK_F18, kVK_F19, kVK_F20};

/// Returns 0 for a dead key, and for a key that writes several characters.
char16_t translated(const void* layout, KeyCode code, std::uint32_t modifiers) {
  std::uint32_t dead_keys = 0;
  unsigned long length = 0;
  std::array<UniChar, 4> units{};
  const std::int32_t status =
      UCKeyTranslate(layout, code, kUCKeyActionDown, modifiers >> 8U, LMGetKbdType(), 0, &dead_keys,
                     units.size(), &length, units.data());
  return status == 0 && length == 1 ? units.front() : u'\0';
}

}  // namespace

KeyboardLayout::KeyboardLayout(const Context& context, Deadline deadline) {
  if (context.is_embedded) {
    for (KeyCode code = 0; code < end_of_main_block; ++code) {
      const Value event = Value::adopt(CGEventCreateKeyboardEvent(nullptr, code, true));
      unsigned long length = 0;
      std::array<UniChar, 4> units{};
      if (event) CGEventKeyboardGetUnicodeString(event.get(), units.size(), &length, units.data());
      if (length == 1) layers_.front().emplace(units.front(), code);
    }
    return;
  }
  const std::string content = file_from_tool(context, {own_program_path(), layout_flag}, deadline);
  std::optional<RecordReader> reader = RecordReader::open(content, layout_format, 1);
  if (!reader)
    throw Error(Code::Unsupported, "macOS did not tell the keyboard's layout",
                "choose another input source in the menu bar");
  while (!reader->next().empty()) {
    std::map<char32_t, KeyCode>& layer = layers_.at(reader->number() % layers_.size());
    const auto code = static_cast<KeyCode>(reader->number());
    layer.emplace(static_cast<char32_t>(reader->number()), code);
  }
}

std::optional<KeyPlace> KeyboardLayout::place_of(char32_t character, bool with_command) const {
  for (std::size_t step = 0; step < (with_command ? layers_.size() : 2); ++step) {
    const std::size_t layer = (step + (with_command ? 2 : 0)) % layers_.size();
    if (layers_.at(layer).contains(character))
      return KeyPlace{layers_.at(layer).at(character), layer % 2 == 1};
  }
  return std::nullopt;
}

std::optional<KeyCode> code_of(const Key& key) {
  if (const auto* function = std::get_if<FunctionKey>(&key);
      function != nullptr && function->number <= std::ssize(function_codes))
    return function_codes.at(static_cast<std::size_t>(function->number - 1));
  const auto* const found = std::ranges::find(named_codes, key, &std::pair<Key, KeyCode>::first);
  return found == named_codes.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Key> key_with_code(KeyCode code) {
  if (const auto* const function = std::ranges::find(function_codes, code);
      function != function_codes.end())
    return FunctionKey{static_cast<int>(function - function_codes.begin()) + 1};
  const auto* const found = std::ranges::find(named_codes, code, &std::pair<Key, KeyCode>::second);
  return found == named_codes.end() ? std::nullopt : std::optional(found->first);
}

std::optional<int> run_layout_helper(const std::vector<std::string>& arguments) {
  if (arguments.size() != 2 || arguments.front() != layout_flag) return std::nullopt;
  const Value source = Value::adopt(TISCopyCurrentKeyboardLayoutInputSource());
  const Value data = Value::share(
      source ? TISGetInputSourceProperty(source.get(), kTISPropertyUnicodeKeyLayoutData())
             : nullptr);
  const std::optional<std::string_view> layout = data.bytes();
  if (!layout) return 1;
  RecordWriter writer(layout_format, 1);
  std::uint64_t layer = 0;
  for (const std::uint32_t modifiers : {0U, shiftKey, cmdKey, cmdKey | shiftKey}) {
    for (KeyCode code = 0; code < end_of_main_block; ++code) {
      if (const char16_t character = translated(layout->data(), code, modifiers); character >= u' ')
        writer.begin("key").number(layer).number(code).number(character);
    }
    ++layer;
  }
  return create_file(arguments.back(), std::move(writer).finish()) ? 0 : 1;
}

}  // namespace deskhand::mac
