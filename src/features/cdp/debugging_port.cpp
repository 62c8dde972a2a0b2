#include "features/cdp/debugging_port.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/action.hpp"
#include "engine/policy/user_files.hpp"
#include "engine/refs/refs.hpp"
#include "features/cdp/consent_dialog.hpp"
#include "model/candidates.hpp"
#include "os/files.hpp"
#include "os/loopback.hpp"
#include "platform/conventions.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

constexpr const char* switch_it_on =
    "switch remote debugging on at chrome://inspect/#remote-debugging, or give the browser's data "
    "folder as --profile";

std::optional<DebuggingPort> port_named_in(const std::string& folder) {
  const std::string content = read_file(path_in(folder, "DevToolsActivePort"), 4096).value_or("");
  const std::vector<std::string_view> lines = split(trim(content), '\n');
  const std::int64_t number = parse_integer(trim(lines.front())).value_or(0);
  const std::string_view path = trim(lines.back());
  // The path goes into a request's first line.
  const bool is_sound =
      number > 0 && number <= 0xFFFF && path.starts_with("/devtools/browser") &&
      path.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789/-") == std::string_view::npos;
  return is_sound ? std::optional(DebuggingPort{static_cast<int>(number), std::string(path)})
                  : std::nullopt;
}

struct Consent {
  Element allow;
  Element cancel;
  std::string words;
  /// The dialog opens with the focus on Cancel. Without that sign, only the system's order of
  /// buttons tells the two buttons apart.
  void follow_focus() {
    if (allow.node.states.has(State::Focused)) std::swap(allow, cancel);
  }
};

bool has_consent(const std::vector<Consent>& shown, const Consent& wanted) {
  return std::ranges::any_of(shown, [&](const Consent& each) {
    return each.allow.node.native_id.key == wanted.allow.node.native_id.key ||
           each.cancel.node.native_id.key == wanted.allow.node.native_id.key;
  });
}

std::vector<Consent> consents_shown(Session& session, const DebuggingPort& port) {
  std::vector<Window> windows = session.windows({.process = port.browser.process});
  // A dialog is part of its owner's tree too, and is read through the owner.
  std::ranges::stable_partition(
      windows, [](const Window& window) { return window.kind == WindowKind::Main; });
  std::vector<Consent> shown;
  for (const Window& window : windows) {
    if (window.unresponsive || window.behind_modal || window.process != port.browser.process)
      continue;
    const WindowSnapshot snapshot = session.read(window);
    for (const auto& [answers, words] : consent_dialogs(snapshot.named)) {
      const bool is_first = chromium_puts_ok_first();
      Consent consent{issue_ref(session, snapshot, answers.at(is_first ? 0 : 1)),
                      issue_ref(session, snapshot, answers.at(is_first ? 1 : 0)), words};
      if (!has_consent(shown, consent)) shown.push_back(std::move(consent));
    }
  }
  return shown;
}

Error several_ask(const std::vector<Consent>& shown) {
  std::vector<Element> buttons(shown.size());
  std::ranges::transform(shown, buttons.begin(), &Consent::allow);
  return with_candidates(
      Error(Code::Ambiguous, "several clients are asking the browser at once, so none was approved",
            "`click` the one that you mean"),
      buttons);
}

/// Returns the dialog that appears for our handshake, or nothing if the browser does not ask.
std::optional<Consent> consent_for(Session& session, const DebuggingPort& port, WebSocket& socket,
                                   const std::vector<Consent>& earlier, Duration timeout) {
  std::vector<Consent> fresh;
  const bool happened = poll_for(session, timeout, [&] {
    if (socket.answer()) return true;
    fresh = consents_shown(session, port);
    std::erase_if(fresh, [&](const Consent& consent) { return has_consent(earlier, consent); });
    return !fresh.empty();
  });
  if (!happened) {
    throw Error(
        Code::Timeout,
        formatted("{} neither answered nor showed a dialog that could be recognised within {:g} s",
                  short_label(port.browser), to_seconds(timeout)),
        formatted("see what it shows with `snapshot --window {}`", port.browser.ref.text()));
  }
  if (fresh.size() > 1) throw several_ask(fresh);
  if (fresh.empty()) return std::nullopt;
  fresh.front().follow_focus();
  return fresh.front();
}

/// Chromium 156 ignores presses in a dialog's first half second. The ref can reach no other dialog,
/// so the button is pressed until its dialog has gone.
void answer_consent(Session& session, const DebuggingPort& port, const Consent& consent,
                    const Element& button) {
  while (has_consent(consents_shown(session, port), consent)) {
    try {
      act(session, {.action = action::Click{},
                    .target = TargetQuery{.target = button.ref},
                    .report = Report::Quiet});
    } catch (const Error& error) {
      if (error.code != Code::StaleRef || has_consent(consents_shown(session, port), consent))
        throw;
    }
    session.deadline.sleep(session.timing.poll);
  }
}

}  // namespace

std::string DebuggingPort::url() const { return formatted("ws://127.0.0.1:{}{}", number, path); }

DebuggingPort find_debugging_port(Session& session, const std::optional<std::string>& profile) {
  const std::vector<Window> listed = session.windows();
  std::vector<DebuggingPort> found;
  std::string trouble =
      profile ? formatted("{} has no DevToolsActivePort that names a port", quote(*profile))
              : "no browser here has remote debugging switched on";
  for (const auto& [folder, program] :
       profile ? std::vector<BrowserProfile>{{callers_path(session.context, *profile)}}
               : default_browser_profiles(session.context.environment)) {
    std::optional<DebuggingPort> port = port_named_in(folder);
    if (!port) continue;
    const PortUse use = use_of_port(port->number);
    const auto owner = std::ranges::find_if(listed, [&, name = program](const Window& window) {
      return window.kind == WindowKind::Main && contains_ignoring_case(window.process_name, name) &&
             std::ranges::find(use.listeners, window.process.pid) != use.listeners.end();
    });
    if (owner == listed.end()) {
      if (use.has_listener && session.policy.allowlist)
        throw session.policy.denial("no allowed browser has that debugging port");
      trouble = formatted("{} names port {}, and {}", quote(folder), port->number,
                          use.has_listener ? "what listens there is no such browser on this desktop"
                                           : "nothing listens there");
    } else if (std::ranges::find(found, port->number, &DebuggingPort::number) == found.end()) {
      port->browser = *owner;
      found.push_back(*port);
    }
  }
  if (found.empty()) throw Error(Code::NotFound, trouble, switch_it_on);
  if (found.size() == 1) return found.front();
  std::vector<Window> browsers(found.size());
  std::ranges::transform(found, browsers.begin(), &DebuggingPort::browser);
  throw with_candidates(Error(Code::Ambiguous, "several browsers have remote debugging switched on",
                              "give one's data folder as --profile"),
                        browsers);
}

Attached attach_to_port(Session& session, const DebuggingPort& port, Duration timeout) {
  const std::vector<Consent> earlier = consents_shown(session, port);
  Attached attached{WebSocket(port.number, port.path, session.deadline)};
  if (const std::optional<Consent> consent =
          consent_for(session, port, attached.socket, earlier, timeout)) {
    answer_consent(session, port, *consent, consent->allow);
    attached.approval = consent->allow;
  }
  poll_for(session, timeout, [&] { return attached.socket.answer().has_value(); });
  const std::string status = attached.socket.answer().value_or("");
  if (status.starts_with("HTTP/1.1 101")) return attached;
  throw Error(Code::Failed,
              formatted("the browser refused the connection: it answered {}",
                        quote(elide_middle(status, 80))),
              switch_it_on);
}

Element approve_other_client(Session& session, const DebuggingPort& port, Duration timeout) {
  std::vector<Consent> shown;
  std::optional<Consent> genuine;
  std::size_t clients = 0;
  const bool asks = poll_for(session, timeout, [&] {
    // A dialog stays when its client has given up.
    clients = use_of_port(port.number).clients;
    shown = clients == 0 ? std::vector<Consent>() : consents_shown(session, port);
    if (!shown.empty() && !genuine) {
      // Another dialog could have the same shape. A handshake of our own, which is then declined,
      // shows what the real dialog says.
      WebSocket probe(port.number, port.path, session.deadline);
      genuine = consent_for(session, port, probe, shown, session.timing.activation * 5);
      if (!genuine)
        throw Error(Code::NotFound, "this browser lets clients in without asking",
                    "just connect to " + port.url());
      answer_consent(session, port, *genuine, genuine->cancel);
    }
    std::erase_if(shown, [&](const Consent& consent) { return consent.words != genuine->words; });
    return !shown.empty();
  });
  if (!asks)
    throw Error(Code::Timeout,
                formatted("no client asked {} within {:g} s", short_label(port.browser),
                          to_seconds(timeout)),
                "start the client while this waits");
  for (Consent& consent : shown) {
    if (consent.allow.name != genuine->allow.name) std::swap(consent.allow, consent.cancel);
  }
  // Only one dialog belongs to the waiting client. The others are left over, and allow nothing.
  if (shown.size() > 1 && clients > 1) throw several_ask(shown);
  for (const Consent& consent : std::views::reverse(shown))
    answer_consent(session, port, consent, consent.allow);
  return shown.back().allow;
}

}  // namespace deskhand
