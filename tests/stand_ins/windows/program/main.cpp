// A stand-in for several programs. Its file name or its first argument chooses which:
//   stand_in.exe view LOG [ARGUMENT...]  An application that logs its arguments and its variables.
//   stand_in.exe console WINDOW          The first program of a console that WINDOW shows.
//   stand_in.exe content WINDOW          A Store app that puts its content into the frame WINDOW.
//   calc.exe                             The Calculator of Windows Server, with four of its
//   buttons. notepad.exe FILE                     An editor that has FILE in its title and shows
//   another text. tesseract.exe PICTURE STEM ...       Tesseract, which finds one word.
#include <filesystem>
#include <fstream>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/console.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::stand_in {
namespace {

using Words = std::vector<std::string>;

constexpr int display_id = 150;
constexpr int multiply_id = 92;
constexpr int equals_id = 121;
constexpr int zero_id = 130;
constexpr int document_id = 15;

void append(const std::string& path, const std::string& text) {
  std::ofstream(std::filesystem::path(win::wide(path)), std::ios::app | std::ios::binary) << text;
}

void log(const std::string& line) {
  append(variable(process_context().environment, "STAND_IN_LOG"), line + "\n");
}

std::string file_name_of(const std::string& path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

void press_calculator_button(HWND window, int id) {
  static int factor = 0;
  static int shown = 0;
  log(formatted("pressed {}", id));
  if (id == multiply_id) {
    factor = shown;
  } else {
    shown = id == equals_id ? factor * shown : id - zero_id;
  }
  SetDlgItemInt(window, display_id, static_cast<UINT>(shown), FALSE);
}

LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM first, LPARAM second) {
  if (message == WM_COMMAND && HIWORD(first) == BN_CLICKED)
    press_calculator_button(window, LOWORD(first));
  if (message == WM_COMMAND && first == MAKEWPARAM(document_id, EN_CHANGE)) log("edited");
  if (message == WM_DESTROY) PostQuitMessage(0);
  return DefWindowProcW(window, message, first, second);
}

HWND open_window(const wchar_t* class_name, const std::string& title, DWORD style, HWND parent) {
  WNDCLASSW type{};
  type.lpfnWndProc = on_message;
  type.hbrBackground = win::as_pointer<HBRUSH>(COLOR_BTNFACE + 1);
  type.lpszClassName = class_name;
  RegisterClassW(&type);
  return CreateWindowExW(0, class_name, win::wide(title).c_str(), style, 50, 50, 400, 300, parent,
                         nullptr, nullptr, nullptr);
}

HWND open_main_window(const std::string& title) {
  return open_window(L"StandIn", title, WS_OVERLAPPEDWINDOW | WS_VISIBLE, nullptr);
}

void add_control(HWND window, const wchar_t* kind, const wchar_t* text, int id) {
  static int top = 0;
  CreateWindowExW(0, kind, text, WS_CHILD | WS_VISIBLE | WS_TABSTOP, 10, top += 40, 300, 30, window,
                  win::as_pointer<HMENU>(id), nullptr, nullptr);
}

void open_viewer(const Words& words) {
  const Context context = process_context();
  std::string text;
  for (std::size_t index = 3; index < words.size(); ++index)
    text += "argument " + words[index] + "\n";
  for (const auto& [name, value] : context.environment) text += formatted("{}={}\n", name, value);
  append(words.at(2), text);
  add_control(open_main_window(file_name_of(words.back()) + " - Viewer"), L"Edit", L"", 1);
}

void open_calculator() {
  HWND window = open_main_window("Rechner");
  add_control(window, L"Edit", L"0", display_id);
  add_control(window, L"Button", L"Zwei", zero_id + 2);
  add_control(window, L"Button", L"Vier", zero_id + 4);
  add_control(window, L"Button", L"Mal", multiply_id);
  add_control(window, L"Button", L"Gleich", equals_id);
}

int run(const Words& words) {
  const std::string name = lower_case(file_name_of(words.at(0)));
  const auto given_window = [&] { return win::as_pointer<HWND>(std::stoull(words.at(2))); };
  if (name == "tesseract.exe") {
    append(words.at(2) + ".tsv", "5\t1\t1\t1\t1\t1\t30\t30\t90\t30\t95\tFallback\n");
    return 0;
  }
  if (name == "calc.exe") {
    open_calculator();
  } else if (name == "notepad.exe") {
    HWND window = open_main_window(file_name_of(words.at(1)));
    add_control(window, L"Edit", L"The user's unsaved letter", document_id);
  } else if (words.at(1) == "console") {
    open_window(L"PseudoConsoleWindow", "", WS_POPUP, given_window());
  } else if (words.at(1) == "content") {
    open_window(L"Windows.UI.Core.CoreWindow", "", WS_CHILD | WS_VISIBLE, given_window());
  } else {
    open_viewer(words);
  }
  for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0;) {
    TranslateMessage(&message);
    DispatchMessageW(&message);
  }
  return 0;
}

}  // namespace
}  // namespace deskhand::stand_in

int main(int count, char** values) try {
  return deskhand::stand_in::run(deskhand::process_arguments(count, values));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
