#include "engine/desktop/launched_window.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "engine/desktop/launch_target.hpp"
#include "engine/resolve/window_choice.hpp"

namespace deskhand {
namespace {

/// Returns the file name in lower case and without its extension: "/opt/x/Calc.exe" gives "calc".
std::string stem_of(std::string_view path) {
  const std::string name = fold_case(path.substr(path.find_last_of("/\\") + 1));
  return name.substr(0, name.find('.'));
}

CommandWords words_of_launch(const LaunchRequest& launch) {
  CommandWords words = launch.arguments;
  words.insert(words.begin(), launch.opening ? launch.opening->app.program : launch.program);
  return words;
}

/// Returns the stem of the document that is opened, or of the last argument if that argument looks
/// like a document's name.
std::string document_in(const LaunchRequest& launch) {
  if (launch.opening && launch.opening->kind == Opening::Kind::Document)
    return stem_of(launch.opening->target);
  if (launch.opening && launch.arguments.empty()) return {};
  CommandWords words = words_of_launch(launch);
  const std::string last = words.back();
  words.pop_back();
  // An interpreter's script is no document.
  if (last.starts_with('-') || identity_of(words).name.empty() ||
      last.find_first_of("./\\") == std::string::npos)
    return {};
  return stem_of(last);
}

bool contains_whole_word(std::string_view text, std::string_view word) {
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() &&
           ((text[at] >= 'a' && text[at] <= 'z') || (text[at] >= '0' && text[at] <= '9'));
  };
  for (std::size_t at = text.find(word); at != std::string_view::npos;
       at = text.find(word, at + 1)) {
    if ((at == 0 || !is_letter(at - 1)) && !is_letter(at + word.size())) return true;
  }
  return false;
}

}  // namespace

LaunchedWindowFinder::LaunchedWindowFinder(Session& session, const ProgramRequest& request)
    : session_(session),
      wanted_(request.window),
      program_(words_of_launch(request.launch).front()),
      opening_(request.launch.opening),
      has_uri_(opening_ ? opening_->kind == Opening::Kind::Uri
                        : is_uri(words_of_launch(request.launch).back())),
      requested_(identity_of(words_of_launch(request.launch))),
      started_{requested_},
      file_(document_in(request.launch)),
      before_(session.windows({.patience = session.timing.bystander})) {}

std::optional<Window> LaunchedWindowFinder::running_window() const {
  const auto has_name = [&](const Window& window) {
    if (opening_) return is_opened_already(window);
    return requested_.is_script && !requested_.name.empty()
               ? identity_of(session_, window).name == requested_.name
               : stem_of(window.process_name) == stem_of(program_);
  };
  for (const Window& window : wanted_ ? windows_matching(before_, *wanted_) : before_) {
    if (window.kind != WindowKind::Popup && !window.is_caller && (wanted_ || has_name(window)))
      return window;
  }
  return std::nullopt;
}

bool LaunchedWindowFinder::observe(Child& child) {
  const bool is_running = !child.exit_code();
  const std::vector<CommandWords> commands = child.running_commands();
  for (const CommandWords& command : commands) {
    ProgramIdentity identity = identity_of(command);
    if (std::ranges::find(started_, identity.name, &ProgramIdentity::name) == started_.end())
      started_.push_back(std::move(identity));
  }
  return is_running || !commands.empty();
}

void LaunchedWindowFinder::refresh() {
  listed_ = session_.windows({.patience = session_.timing.bystander * 4});
  if (wanted_) listed_ = windows_matching(listed_, *wanted_);
  fresh_ = listed_;
  std::erase_if(fresh_, [&](const Window& window) {
    return window.kind == WindowKind::Popup || window.unresponsive || was_there(window);
  });
  // The listing is front to back, so a dialog that the program opens at once would come first.
  std::ranges::stable_partition(
      fresh_, [](const Window& window) { return window.kind == WindowKind::Main; });
}

std::optional<Window> LaunchedWindowFinder::own_window(Child& child) const {
  for (const Window& window : fresh_) {
    if (child.includes(window.process)) return window;
  }
  // A terminal may show a new console as a tab of a window that was there before.
  for (const Window& window : listed_) {
    if (child.is_shown_in(window)) return window;
  }
  return std::nullopt;
}

std::optional<Window> LaunchedWindowFinder::handed_over_window() const {
  for (const Window& window : fresh_) {
    if (is_same_program(window) || shows_file(window)) return window;
  }
  return wanted_ && fresh_.size() == 1 ? std::optional(fresh_.front()) : std::nullopt;
}

std::optional<Window> LaunchedWindowFinder::reused_window(bool must_have_changed) const {
  for (const Window& window : listed_) {
    const auto earlier = std::ranges::find(before_, window.ref, &Window::ref);
    if (earlier == before_.end() || window.kind != WindowKind::Main) continue;
    // A launcher such as lowriter has another name than its program, so the window is also
    // recognised by the file name in its title.
    if (earlier->title != window.title ? is_same_program(window) || shows_file(window)
                                       : !must_have_changed && may_have_been_reached(window))
      return window;
  }
  return std::nullopt;
}

bool LaunchedWindowFinder::is_opened_already(const Window& window) const {
  // An interpreter runs unrelated applications, and no title shows which URI a window has.
  if (has_uri_ || requested_.is_script) return false;
  // The program of a menu entry may be only a launcher, so the entry's name counts too.
  const std::string process = stem_of(window.process_name);
  const bool has_name = !process.empty() &&
                        (process == stem_of(program_) || process == fold_case(opening_->app.name));
  return (has_name || has_app_id(window)) && (!opening_->has_content() || shows_file(window));
}

bool LaunchedWindowFinder::may_have_been_reached(const Window& window) const {
  if (!is_same_program(window)) return false;
  if (opening_ && opening_->kind == Opening::Kind::Document) return shows_file(window);
  if (!has_uri_ || window.focused) return true;
  // A program may pass a URI on, as Explorer does. The URI then opens or raises another window.
  const auto in_front = [](const std::vector<Window>& windows) {
    const auto found = std::ranges::find_if(windows, &Window::focused);
    return found == windows.end() ? WindowRef{} : found->ref;
  };
  return fresh_.empty() && in_front(listed_) == in_front(before_);
}

bool LaunchedWindowFinder::has_app_id(const Window& window) const {
  return opening_ && session_.platform().processes().has_app_id(window, opening_->app);
}

bool LaunchedWindowFinder::was_there(const Window& window) const {
  return std::ranges::any_of(before_, [&](const Window& earlier) {
    const bool has_same_handle =
        window.window_handle != 0 && earlier.window_handle == window.window_handle;
    return earlier.ref == window.ref ||
           (earlier.process == window.process &&
            (has_same_handle || (earlier.unresponsive && earlier.window_handle == 0)));
  });
}

bool LaunchedWindowFinder::is_same_program(const Window& window) const {
  if (has_app_id(window)) return true;
  const ProgramIdentity identity = identity_of(session_, window);
  if (std::ranges::any_of(started_,
                          [&](const ProgramIdentity& each) { return each.matches(identity); }))
    return true;
  // A stub can have the system start a program with a longer name, as calc does with CalculatorApp.
  constexpr std::size_t min_stub_length = 4;
  return !requested_.is_script && !identity.is_script &&
         requested_.name.size() >= min_stub_length && identity.name.starts_with(requested_.name) &&
         window.started_at >= launched_at_;
}

bool LaunchedWindowFinder::shows_file(const Window& window) const {
  // The title of the caller's terminal often repeats the command.
  return !file_.empty() && !window.is_caller && contains_whole_word(fold_case(window.title), file_);
}

}  // namespace deskhand
