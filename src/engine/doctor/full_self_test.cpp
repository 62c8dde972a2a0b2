#include "engine/doctor/full_self_test.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/files/namesakes.hpp"
#include "engine/doctor/program_trial.hpp"
#include "engine/policy/user_files.hpp"
#include "engine/resolve/window_choice.hpp"
#include "os/files.hpp"

namespace deskhand {
namespace {

constexpr std::string_view scratch_folder_name = "deskhand-self-test";

void try_calculator(Session& session, const StockCalculator& calculator,
                    std::vector<Check>& report) {
  SelfTestSteps steps(calculator.name, report);
  ProgramTrial trial(session);
  if (!steps.run("launch", [&] { return trial.launch({.program = calculator.program}); })) return;
  steps.then("multiply", [&] {
    trial.require_new_window();
    Outcome last;
    for (const ControlIds& button : calculator.buttons) {
      const Element found =
          trial.await(trial.window(), formatted("the button #{}", button.front()), with_id(button));
      last = trial.act_on(found, action::Click{});
    }
    return formatted("{}, {}", effect_and_route(last), trial.through_reader());
  });
  steps.then("read the result", [&] {
    trial.await(trial.window(), "a display that shows 8", [&](const Element& element) {
      // The number stands in a sentence of the user's language.
      std::string digits = element.value.value_or(element.name);
      std::erase_if(digits, [](char byte) { return byte < '0' || byte > '9'; });
      const bool is_display = calculator.display.empty() ? element.node.role == Role::Text
                                                         : with_id(calculator.display)(element);
      return is_display && digits == "8";
    });
    return "2 × 4 shows 8, " + trial.through_reader();
  });
  steps.run("close", [&] { return trial.close_window(); });
}

/// The editor may restore the user's documents as tabs of the same window. So each step first finds
/// the text that only this test has written, and acts on the control that shows that text.
class EditorTrial {
 public:
  EditorTrial(Session& session, const StockEditor& editor, const std::string& folder)
      : session_(session),
        editor_(editor),
        first_path_(path_in(folder, stem_ + ".txt")),
        saved_path_(path_in(folder, stem_ + "-saved.txt")) {}

  void run(std::vector<Check>& report) {
    SelfTestSteps steps(editor_.name, report);
    if (steps.run("launch", [&] { return launch(); })) {
      steps.then("read", [&] {
        own_document();
        has_shown_text_ = true;
        return "the scratch file's text shows, " + trial_.through_reader();
      });
      steps.then("fill", [&] { return fill(); });
      steps.then("open Save As", [&] { return open_dialog(); });
      steps.then("save", [&] { return save(); });
      steps.run("close", [&] { return close(); });
    }
    // A file that is still open stays, so that the editor does not ask where it went.
    if (trial_.window().ref && !is_closed_) return;
    remove_file(first_path_);
    remove_file(saved_path_);
  }

 private:
  std::string launch() {
    save_file(first_path_, text_, Existing::Keep);
    return trial_.launch({.program = editor_.program, .arguments = {first_path_}}, stem_);
  }

  Element own_document() {
    return trial_.await(trial_.window(), "the scratch file's text", [&](const Element& element) {
      return Roles{Role::Edit, Role::Document}.has(element.node.role) &&
             trim(element.node.value.value_or("")) == text_;
    });
  }

  std::string fill() {
    const std::string text = stem_ + " was edited";
    const Element document = own_document();
    has_unsaved_text_ = true;
    const Outcome outcome = trial_.act_on(document, action::Fill{text});
    text_ = text;
    own_document();
    return formatted("{}, {}", effect_and_route(outcome), trial_.through_reader());
  }

  Outcome press(const Element& document, const std::string& keys) {
    const std::vector<std::string_view> chords = split(keys, ' ');
    const std::vector<std::string> words(chords.begin(), chords.end());
    return trial_.act_on(document, action::Keys{parse_keys(words)});
  }

  bool has_tabs() {
    const auto is_tab = [](const Element& element) { return element.node.role == Role::TabItem; };
    return trial_.find(trial_.window(), is_tab).has_value();
  }

  bool find_dialog() {
    const std::vector<Window> family = family_of(trial_.window(), session_.windows());
    const auto found = std::ranges::find_if(family, &Window::modal);
    if (found != family.end()) dialog_ = *found;
    return found != family.end();
  }

  std::string open_dialog() {
    constexpr Duration time_for_shortcut{4000};
    const Element document = own_document();
    std::string keys = editor_.save_as_shortcut;
    press(document, keys);
    // In another language the menu's keys run another command, so they are tried only in a window
    // that holds nothing of the user's.
    if (!poll_for(session_, time_for_shortcut, [&] { return find_dialog(); }) &&
        !editor_.save_as_menu_keys.empty() && trial_.has_new_window() && !has_tabs()) {
      keys = editor_.save_as_menu_keys;
      press(document, keys);
    }
    trial_.await(formatted("no dialog opened after {}", keys), [&] { return find_dialog(); });
    return formatted("dialog via keyboard, with {}", keys);
  }

  std::string save() {
    const Element field = trial_.await(dialog_, "the file name's field",
                                       with_id(editor_.file_name, {Role::Edit, Role::ComboBox}));
    const Outcome filled = trial_.act_on(
        field, action::Fill{editor_.saves_by_name ? file_name_of(saved_path_) : saved_path_});
    const Element button =
        trial_.await(dialog_, "the Save button",
                     with_id(editor_.save_button, {Role::Button, Role::SplitButton}));
    const Outcome clicked = trial_.act_on(button, action::Click{});
    constexpr std::size_t max_bytes = 4096;
    trial_.await(formatted("the new file did not get the text, {}", trial_.through_reader()), [&] {
      try {
        return read_file(saved_path_, max_bytes).value_or("").find(text_) != std::string::npos;
      } catch (const Error&) {
        // The editor may still hold the file.
        return false;
      }
    });
    has_unsaved_text_ = false;
    return formatted("name {}, button {}, {}, and the new file has the text",
                     effect_and_route(filled), effect_and_route(clicked), trial_.through_reader());
  }

  std::string close() {
    if (!has_shown_text_)
      throw NotRun("the window may show a document of the user's",
                   "close the scratch file by hand");
    if (has_unsaved_text_)
      throw NotRun("the scratch file may have unsaved text", "close it by hand, without saving");
    const Element document = own_document();
    std::string result = has_tabs() ? close_tab(document) : trial_.close_window();
    is_closed_ = true;
    return result;
  }

  std::string close_tab(const Element& document) {
    const Outcome outcome = press(document, editor_.close_tab_shortcut);
    std::optional<Window> now;
    trial_.await("the scratch file's tab stayed open; close it by hand", [&] {
      now = trial_.window_now();
      return !now || now->title.find(stem_) == std::string::npos;
    });
    return formatted("the tab closed, {}{}", effect_and_route(outcome),
                     now ? ", and the window stays open for its other tabs" : "");
  }

  Session& session_;
  const StockEditor& editor_;
  ProgramTrial trial_{session_};
  std::string stem_ = formatted("deskhand-{}", wall_time());
  std::string first_path_;
  std::string saved_path_;
  /// What the editor must show now.
  std::string text_ = stem_ + " is a scratch file";
  Window dialog_;
  bool has_shown_text_ = false;
  bool has_unsaved_text_ = false;
  bool is_closed_ = false;
};

void try_file_manager(Session& session, const std::string& name, const std::string& folder,
                      std::vector<Check>& report) {
  const std::string outer = "deskhand-outer-folder";
  const std::string inner = "deskhand-inner-folder";
  SelfTestSteps steps(name, report);
  ProgramTrial trial(session);
  const auto launch = [&] {
    make_folder(path_in(folder, outer));
    make_folder(path_in(path_in(folder, outer), inner));
    return trial.launch({.program = folder}, std::string(scratch_folder_name));
  };
  const auto row_named = [&](const std::string& row, States states = {}) {
    return trial.await(
        trial.window(), formatted("the {}row {}", states.empty() ? "" : "selected ", quote(row)),
        [&](const Element& element) {
          return Roles{Role::ListItem, Role::DataItem}.has(element.node.role) &&
                 element.name.starts_with(row) && states.without(element.node.states).empty();
        });
  };
  if (!steps.run("open a folder", launch)) return;
  steps.then("select", [&] {
    trial.require_new_window();
    const Outcome outcome = trial.act_on(row_named(outer), action::Select{});
    row_named(outer, {State::Selected});
    return formatted("{}, {}", effect_and_route(outcome), trial.through_reader());
  });
  steps.then("enter a subfolder", [&] {
    const Outcome outcome = trial.act_on(row_named(outer), action::Click{{.count = 2}});
    row_named(inner);
    return formatted("{}, and the subfolder's row shows, {}", effect_and_route(outcome),
                     trial.through_reader());
  });
  steps.run("close", [&] { return trial.close_window(); });
}

}  // namespace

std::vector<Check> run_full_self_test(Session& session) {
  const std::optional<StockPrograms> programs = stock_programs();
  if (!programs) {
    return {{"the system's programs", Check::Outcome::NotRun,
             "deskhand knows no calculator, editor or file manager of this system"}};
  }
  const std::string folder = state_folder(session.context, scratch_folder_name);
  std::vector<Check> report;
  const std::size_t earlier_notes = session.notes.size();
  try_calculator(session, programs->calculator, report);
  EditorTrial(session, programs->editor, folder).run(report);
  if (!programs->file_manager.empty())
    try_file_manager(session, programs->file_manager, folder, report);
  // The notes of the actions give advice to a caller, and may quote the user's windows.
  session.notes.resize(earlier_notes);
  return report;
}

}  // namespace deskhand
