#include "platform/windows/accessibility/win32/text.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/refusals.hpp"
#include "platform/windows/accessibility/native_text.hpp"
#include "platform/windows/accessibility/win32/controls.hpp"
#include "platform/windows/accessibility/win32/sender.hpp"
#include "platform/windows/delivery.hpp"

// After windows.h.
#include <richedit.h>

namespace deskhand::win {
namespace {

bool is_rich_edit(const Control& edit) {
  constexpr int rich_edit_index = 65536 + 28;
  return lower_case(class_of(edit.handle)).find("richedit") != std::string::npos ||
         edit.ask(WM_GETOBJECT, 0, OBJID_QUERYCLASSNAMEIDX) == rich_edit_index;
}

/// Returns the text in the units that the control's offsets count. A rich edit control gives CRLF
/// for a break that it counts as one unit, and may leave out hidden text and the marks of a table.
NativeText text_of_edit(const Control& edit) {
  std::wstring units = edit.units();
  if (!is_rich_edit(edit)) return NativeText(std::move(units));
  constexpr UINT utf16 = 1200;
  const RemoteMemory memory(edit.handle);
  const LPARAM request = memory.put(GETTEXTLENGTHEX{GTL_NUMCHARS | GTL_PRECISE, utf16});
  const int length = edit.ask(EM_GETTEXTLENGTHEX, static_cast<WPARAM>(request));
  if (std::ssize(units) == length) return NativeText(std::move(units));
  std::wstring counted;
  for (std::size_t at = 0; at < units.size(); ++at) {
    if (units[at] != L'\n' || at == 0 || units[at - 1] != L'\r') counted += units[at];
  }
  if (std::ssize(counted) != length) throw no_text_interface();
  return NativeText(std::move(counted));
}

/// Windows copies the two numbers of EM_GETSEL between processes. Its result has only 16 bits each.
UnitSpan selection_of_edit(const Control& edit) {
  DWORD begin = 0;
  DWORD end = 0;
  edit.send(EM_GETSEL, static_cast<WPARAM>(as_parameter(&begin)), as_parameter(&end));
  return {std::min(begin, end), std::max(begin, end)};
}

std::string color_of_edit(COLORREF color) {
  return color_text(GetRValue(color), GetGValue(color), GetBValue(color));
}

CHARFORMAT2W native_format_of_selection(const Control& edit) {
  const RemoteMemory memory(edit.handle);
  CHARFORMAT2W native{};
  native.cbSize = sizeof native;
  edit.send(EM_GETCHARFORMAT, SCF_SELECTION, memory.put(native));
  return memory.get<CHARFORMAT2W>();
}

/// Returns nothing if the selection has several formats.
std::optional<TextFormat> format_of_selection(const Control& edit) {
  constexpr DWORD needed =
      CFM_BOLD | CFM_ITALIC | CFM_UNDERLINE | CFM_STRIKEOUT | CFM_FACE | CFM_SIZE | CFM_COLOR;
  constexpr double twips_per_point = 20;
  const CHARFORMAT2W native = native_format_of_selection(edit);
  if ((native.dwMask & needed) != needed) return std::nullopt;
  const auto has = [&](DWORD effect) { return (native.dwEffects & effect) != 0; };
  const std::wstring_view face(std::data(native.szFaceName), LF_FACESIZE);
  const bool has_background = (native.dwMask & CFM_BACKCOLOR) != 0 && !has(CFE_AUTOBACKCOLOR);
  return TextFormat{.font = narrow(face.substr(0, face.find(L'\0'))),
                    .size = native.yHeight / twips_per_point,
                    .bold = has(CFE_BOLD),
                    .italic = has(CFE_ITALIC),
                    .underline = has(CFE_UNDERLINE),
                    .strikethrough = has(CFE_STRIKEOUT),
                    .color = has(CFE_AUTOCOLOR) ? "" : color_of_edit(native.crTextColor),
                    .background = has_background ? color_of_edit(native.crBackColor) : ""};
}

/// The control would delete the old text, and insert only as much of the new text as fits.
void require_room(const Control& edit, std::size_t old_length, std::size_t kept,
                  const std::string& replacement) {
  const bool is_rich = is_rich_edit(edit);
  const std::size_t added = wide(is_rich ? replacement : with_carriage_returns(replacement)).size();
  const std::size_t limit = static_cast<UINT>(edit.ask(EM_GETLIMITTEXT));
  // A rich edit control can load a text that is longer than its limit, and still edit that text.
  if (added == 0 || limit == 0 || kept + added <= limit || (is_rich && old_length > limit)) return;
  throw Error(Code::BadArgument,
              formatted("the field takes at most {} characters, and the changed text would have {}",
                        limit, kept + added),
              "shorten the text");
}

/// A rich edit control gives a picture as a space, and may give hidden text like any other text.
bool has_selected_unseen_part(const Control& edit) {
  if (!has_formats(edit)) return false;
  if ((edit.ask(EM_SELECTIONTYPE) & (SEL_OBJECT | SEL_MULTIOBJECT)) != 0) return true;
  // The mask lacks an effect that only a part of the selection has.
  const CHARFORMAT2W format = native_format_of_selection(edit);
  return (format.dwMask & CFM_HIDDEN) == 0 || (format.dwEffects & CFE_HIDDEN) != 0;
}

/// Returns the units of the edit's span, or throws if the edit cannot be made.
UnitSpan units_to_edit(const Control& edit, const TextEdit& change, const std::string& start) {
  const NativeText text = text_of_edit(edit);
  text.require_start(start);
  const UnitSpan span = text.units_of(change.span);
  if (change.kind == TextEdit::Kind::Select) return span;
  // EM_REPLACESEL would change even a text that a person cannot change.
  if (has_style(edit.handle, ES_READONLY))
    throw Error(Code::NotInvokable, "the text is read-only", "`read` gives the text");
  const std::size_t length = text.units().size();
  require_room(edit, length, length - (span.end - span.begin), change.replacement);
  return span;
}

}  // namespace

std::optional<Control> edit_control_of(const Control& control) {
  const ControlKind kind = control_kind(control);
  if (kind == ControlKind::Edit) return control;
  if (kind != ControlKind::ComboBox) return std::nullopt;
  for (HWND child : children_of(control.handle)) {
    const Control inner{child, control.deadline};
    if (control_kind(inner) == ControlKind::Edit) return inner;
  }
  return std::nullopt;
}

bool has_formats(const Control& edit) {
  return is_rich_edit(edit) && (edit.ask(EM_GETTEXTMODE) & TM_PLAINTEXT) == 0;
}

RichText read_text_by_message(const Control& edit, TextDetail detail) {
  RichText rich = text_of_edit(edit).with_selection(selection_of_edit(edit));
  if (detail != TextDetail::SelectionFormat || !has_formats(edit)) return rich;
  const std::size_t caret = rich.caret.value_or(0);
  if (const std::optional<TextFormat> format = format_of_selection(edit))
    rich.runs.push_back({rich.selection.value_or(TextSpan{caret, caret}), *format});
  return rich;
}

DeliveryTiming edit_text_by_message(const Control& edit, const TextEdit& change,
                                    const std::string& start) {
  const UnitSpan span = before_sending([&] { return units_to_edit(edit, change, start); });
  Sender sender;
  try {
    sender.send(edit, EM_SETSEL, span.begin, static_cast<LPARAM>(span.end));
    if (change.kind == TextEdit::Kind::Select) {
      sender.send(edit, EM_SCROLLCARET);
      return {};
    }
    // A rich edit control widens a selection to whole clusters, links and rows of a table.
    if (selection_of_edit(edit) != span)
      throw Error(Code::Failed,
                  "the program selected another part of the text, so nothing was "
                  "replaced",
                  "give a phrase that has whole words");
    if (span.begin < span.end && has_selected_unseen_part(edit)) {
      // The next key would delete the selection.
      sender.send(edit, EM_SETSEL, span.begin, static_cast<LPARAM>(span.begin));
      throw Error(Code::NotInvokable,
                  "that part of the text has a picture, an object or hidden text, which this "
                  "would destroy",
                  "replace the words on each side of it; to remove it too, use `select --text` "
                  "and `type`");
    }
    const std::wstring units = wide(with_carriage_returns(change.replacement));
    sender.send(edit, EM_REPLACESEL, TRUE, as_parameter(units.c_str()));
  } catch (const Error& error) {
    if (error.code != Code::Unresponsive) throw sender.marked(error);
    return {.answered = false};
  }
  return {};
}

DeliveryTiming focus_keeping_selection(const Control& control,
                                       const std::function<DeliveryTiming()>& focus) {
  const std::optional<UnitSpan> before = before_sending([&] {
    const bool is_text_box =
        is_winforms(control.handle) && control_kind(control) == ControlKind::Edit;
    return is_text_box ? std::optional(selection_of_edit(control)) : std::nullopt;
  });
  const DeliveryTiming timing = focus();
  if (!before || !timing.answered) return timing;
  after_sending([&] {
    if (selection_of_edit(control) != *before)
      control.send(EM_SETSEL, before->begin, static_cast<LPARAM>(before->end));
  });
  return timing;
}

void add_selected_texts(RawNode& raw, const ReadRequest& request, Deadline deadline) {
  for (RawNode& inner : raw.children) add_selected_texts(inner, request, deadline);
  Node& node = raw.node;
  const bool is_wanted = node.states.has(State::Focused) ||
                         (request.target && request.target->key == node.native_id.key);
  if (!is_wanted || node.role != Role::Edit || node.states.has(State::Password)) return;
  try {
    const std::optional<Control> edit = edit_control_of({raw.handle, deadline});
    const UnitSpan selection = edit ? selection_of_edit(*edit) : UnitSpan{};
    if (!edit || selection.begin == selection.end) return;
    const NativeText text = text_of_edit(*edit);
    const TextSpan span = text.span_of(selection);
    node.selected_text = shortened_selection(slice(text.plain(), span.begin, span.end));
  } catch (const Error& error) {
    // The window can be used without its selection.
    if (error.code != Code::AccessDenied && error.code != Code::Unsupported) throw;
  }
}

}  // namespace deskhand::win
