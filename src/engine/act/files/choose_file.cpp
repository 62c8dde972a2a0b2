#include "engine/act/files/choose_file.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/files/dialog_controls.hpp"
#include "engine/act/files/namesakes.hpp"
#include "engine/resolve/window_choice.hpp"
#include "os/files.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

std::string quoted_file(const std::string& path) { return quote(elide_middle(path, 200)); }

/// Dialogs drop the spaces around a name, and take quotes for the marks of a list. Windows' dialogs
/// also expand %NAME%.
bool may_be_misread(const std::string& path) {
  const std::string name = file_name_of(path);
  return path.find_first_of("\"\t\r\n") != std::string::npos || trim(name) != name ||
         (!path.starts_with('/') && std::ranges::count(path, '%') > 1);
}

std::vector<std::string> checked_paths(const Session& session, const FileRequest& request) {
  std::vector<std::string> paths;
  for (const std::string& given : request.paths) {
    const std::string path = normal_path(callers_path(session.context, given));
    // Even a look at a network path sends the user's credentials to its server.
    if (session.policy.allowlist && !is_absolute_and_local(path))
      throw session.policy.denial(formatted("{} is not on a local disk", quoted_file(path)));
    if (may_be_misread(path)) {
      throw Error(Code::BadArgument,
                  formatted("a dialog may take {} for another path", quoted_file(path)),
                  "avoid quotes, line breaks, %NAME% and outer spaces, or pick the file's row");
    }
    if (!paths.empty() && folder_of(path) != folder_of(paths.front())) {
      throw Error(Code::BadArgument, "a dialog takes several files only from one folder",
                  "choose the files of each folder separately");
    }
    if (std::ranges::find(paths, path) == paths.end()) paths.push_back(path);
  }
  return paths;
}

/// Only the dialogs of the window's own family are considered, front to back.
std::optional<FileDialogControls> file_dialog_of(Session& session, const ChosenWindow& chosen) {
  for (const Window& window : family_of(chosen.window, chosen.listed)) {
    if (window.kind == WindowKind::Popup || window.unresponsive ||
        (window.kind == WindowKind::Main && window.behind_modal))
      continue;
    WindowSnapshot snapshot = session.read(window);
    const std::optional<FileDialog> parts = recognise_file_dialog(snapshot.named);
    if (!parts && !(window.is_file_chooser && window.native_id.key.empty())) continue;
    require_unblocked(window, chosen.listed);
    return FileDialogControls(session, std::move(snapshot), parts);
  }
  return std::nullopt;
}

FileDialogControls await_file_dialog(Session& session, const FileRequest& request) {
  std::optional<FileDialogControls> found;
  std::optional<Error> failure;
  poll_for(session, request.timeout, [&] {
    try {
      const ChosenWindow chosen = choose_window(session, request.window);
      if (auto dialog = file_dialog_of(session, chosen)) found.emplace(*std::move(dialog));
      failure = Error(
          Code::NotFound,
          formatted("{} shows no file dialog that deskhand knows", short_label(chosen.window)),
          "open the dialog first; a program's own kind of dialog takes `fill` and "
          "`click`");
    } catch (const Error& error) {
      if (error.code != Code::NoWindow && error.code != Code::Unresponsive) throw;
      failure = error;
    }
    return found.has_value();
  });
  if (found) return *std::move(found);
  throw failure.value_or(Error(Code::Internal, "the wait for a file dialog made no attempt"));
}

/// Refuses the paths that the dialog could not take, and a file that it might replace unasked.
void require_choosable(FileDialogControls& dialog, const std::vector<std::string>& paths,
                       const Namesakes& namesakes, Existing existing) {
  const FileUse use = dialog.use();
  if (paths.size() > 1 && use == FileUse::Writes)
    throw Error(Code::BadArgument, "a dialog that saves takes one path", "give only one path");
  for (const std::string& path : paths) {
    const FileKind kind = kind_of_file(path);
    if (kind == FileKind::Missing && (use == FileUse::Reads || paths.size() > 1)) {
      throw Error(Code::NotFound, formatted("there is no file or folder {}", quoted_file(path)),
                  "this dialog takes only what exists");
    }
    if (dialog.ignores_file_path() && (kind != FileKind::Folder || paths.size() > 1))
      throw Error(Code::BadArgument, "this dialog takes one folder", "give the path of a folder");
    if (kind == FileKind::Missing || use == FileUse::Writes)
      require_savable(path, Existing::Overwrite);
  }
  const std::optional<std::string> endangered = namesakes.endangered();
  if (!endangered || use == FileUse::Reads || existing == Existing::Overwrite ||
      kind_of_file(paths.front()) == FileKind::Folder ||
      (use == FileUse::Unknown && dialog.refuses_new_files(*endangered)))
    return;
  std::string_view danger;
  if (use == FileUse::Unknown) danger = ", and the dialog does not tell whether it opens or saves";
  if (*endangered != paths.front()) danger = ", and the program may add that extension";
  throw Error(Code::BadArgument, formatted("{} exists already{}", quoted_file(*endangered), danger),
              "choose another name, or add --overwrite (in JSON, \"overwrite\": true)");
}

/// Follows the windows from the press of the button until the dialog has taken the path.
class AnswerWatch {
 public:
  AnswerWatch(Session& session, FileDialogControls& dialog)
      : session_(session), dialog_(dialog), before_(list()), now_(before_) {}

  /// Returns false if the program is still too busy to tell.
  bool await_acceptance(const std::string& path, bool may_replace) {
    const Deadline limit = session_.deadline.within(session_.deadline.remaining() * 3 / 4);
    bool has_pressed_again = false;
    for (Deadline patience = idle_time();; limit.sleep(session_.timing.poll)) {
      const State state = look();
      if (state == State::Taken) return true;
      if (state == State::Busy && limit.passed()) return false;
      if (state == State::Asks && may_replace &&
          dialog_.agree_to_replace(question_, file_name_of(path))) {
        may_replace = false;
        patience = idle_time();
      } else if (state == State::Busy) {
        patience = idle_time();
      } else if (patience.passed()) {
        if (state == State::Asks) throw question_error();
        if (std::exchange(has_pressed_again, true) || !dialog_.accept_again(path))
          throw Error(Code::Failed,
                      formatted("{} stayed open, and has not taken {}",
                                short_label(dialog_.window()), quoted_file(path)),
                      "it may want a file and not a folder, or the reverse: see `snapshot`");
        patience = idle_time();
      }
    }
  }

  /// Waits a moment for the file, unless the program asks something first.
  std::vector<std::string> await_writing(const Namesakes& namesakes) {
    std::vector<std::string> written;
    poll_for(session_, session_.timing.activation * 2, [&] {
      now_ = list();
      written = namesakes.written();
      return !written.empty() || new_dialog().has_value();
    });
    return written;
  }

  void describe(Outcome& outcome, std::size_t budget) {
    // A program needs a moment to show what it does with the file.
    session_.deadline.sleep(session_.timing.first_change);
    now_ = list();
    outcome.opened = lacking_from(before_, now_);
    outcome.closed = lacking_from(now_, before_);
    std::optional<Window> next = new_dialog();
    if (next) outcome.effect = Effect::Dialog;
    if (!next && !outcome.opened.empty()) next = outcome.opened.front();
    const auto owner = std::ranges::find_if(
        now_, [&](const Window& window) { return may_belong_to(dialog_.window(), window); });
    if (!next && owner != now_.end()) next = *owner;
    if (!next || outcome.report == Report::Quiet) return;
    try {
      outcome.view = view_of(session_, session_.read(*next), budget);
    } catch (const Error& error) {
      if (error.code != Code::Unresponsive && error.code != Code::Blocked) throw;
    }
  }

 private:
  enum class State : std::uint8_t { Taken, Busy, Asks, Open };

  Deadline idle_time() const { return session_.deadline.within(session_.timing.activation); }

  /// All programs are listed, because a plug-in or a portal is another process.
  std::vector<Window> list() {
    std::vector<Window> windows = session_.windows();
    std::erase_if(windows, [](const Window& window) { return window.kind == WindowKind::Popup; });
    return windows;
  }

  /// Returns the windows of `others` that `windows` does not have.
  static std::vector<Window> lacking_from(const std::vector<Window>& windows,
                                          std::vector<Window> others) {
    std::erase_if(others, [&](const Window& other) {
      return std::ranges::find(windows, other.ref, &Window::ref) != windows.end();
    });
    return others;
  }

  std::optional<Window> new_dialog() const {
    for (const Window& window : lacking_from(before_, now_)) {
      if (window.kind == WindowKind::Dialog) return window;
    }
    return std::nullopt;
  }

  State look() {
    now_ = list();
    const Window& dialog = dialog_.window();
    if (std::ranges::any_of(now_, [&](const Window& window) {
          return window.process == dialog.process && window.unresponsive;
        }))
      return State::Busy;
    if (std::ranges::find(now_, dialog.ref, &Window::ref) == now_.end()) return State::Taken;
    try {
      if (dialog_.is_disabled()) return State::Taken;
    } catch (const Error& error) {
      if (error.code == Code::Unresponsive) return State::Busy;
      if (error.code != Code::Blocked) throw;
    }
    for (const Window& window : lacking_from(before_, now_)) {
      if (window.process != dialog.process) continue;
      question_ = window;
      return State::Asks;
    }
    return State::Open;
  }

  Error question_error() {
    const std::string message = message_in(session_.read(question_).named);
    return {Code::Failed,
            formatted("{} has not taken the path, and shows {}{}", short_label(dialog_.window()),
                      short_label(question_),
                      message.empty() ? "" : ": " + quote(elide_middle(message, 300))),
            formatted("answer it: `snapshot --window {}`", question_.ref.text())};
  }

  Session& session_;
  FileDialogControls& dialog_;
  std::vector<Window> before_;
  std::vector<Window> now_;
  Window question_;
};

void report_writing(Session& session, const FileChoice& choice, const Namesakes& namesakes,
                    Existing existing) {
  const std::string& path = choice.paths.front();
  if (std::ranges::find(choice.written, path) != choice.written.end() && !namesakes.existed(path))
    return;
  for (const std::string& written : choice.written) {
    if (existing == Existing::Keep && namesakes.existed(written)) {
      throw Error(Code::Failed,
                  formatted("the dialog took {}, and the program then replaced {} without asking",
                            quoted_file(path), quoted_file(written)),
                  "the program chose that name itself; check the file");
    }
  }
  if (choice.written.empty()) {
    session.notes.emplace_back(
        "the program has not written the file yet, and may still change its extension");
  } else if (std::ranges::find(choice.written, path) == choice.written.end()) {
    session.notes.push_back(formatted("the program changed the name to {}",
                                      quoted_file(file_name_of(choice.written.front()))));
  }
}

}  // namespace

FileChoice choose_file(Session& session, const FileRequest& request) {
  FileChoice choice{.paths = checked_paths(session, request)};
  // The disk is looked at only once the dialog of an allowed program has been found.
  FileDialogControls dialog = await_file_dialog(session, request);
  const std::string& path = choice.paths.front();
  const Namesakes namesakes(path);
  const FileUse first_use = dialog.use();
  for (int round = 0; round < 2; ++round) {
    require_choosable(dialog, choice.paths, namesakes, request.existing);
    dialog.enter(choice.paths);
    // The Save button says "Open" while a folder is selected, so the use may be clear only now.
    if (dialog.use() == first_use || kind_of_file(path) == FileKind::Folder) break;
  }
  const bool must_write =
      dialog.use() == FileUse::Writes || kind_of_file(path) == FileKind::Missing;
  const bool may_write =
      must_write || (dialog.use() == FileUse::Unknown && request.existing == Existing::Overwrite);

  AnswerWatch watch(session, dialog);
  dialog.accept();
  const bool is_taken =
      watch.await_acceptance(path, request.existing == Existing::Overwrite && !namesakes.empty());
  if (is_taken && may_write) choice.written = watch.await_writing(namesakes);
  choice.outcome = {.window = dialog.window(),
                    .via = dialog.via(),
                    .effect = is_taken ? Effect::Closed : Effect::Pending,
                    // A diff would need the owner's view from before its dialog opened.
                    .report = request.report == Report::View ? Report::View : Report::Quiet};
  if (is_taken) watch.describe(choice.outcome, request.budget);
  if (may_write) choice.written = namesakes.written();
  if (!dialog.has_tree() && !may_write) {
    session.notes.emplace_back(
        "this dialog cannot be read, so check that the window shows the file that you meant");
  }
  if (must_write || !choice.written.empty())
    report_writing(session, choice, namesakes, request.existing);
  return choice;
}

}  // namespace deskhand
