// Formats the engine's values as text and as JSON. The JSON and the form of each line are public,
// and must stay stable.
#pragma once

#include <string>
#include <vector>

#include "commands/table/result.hpp"
#include "engine/act/action.hpp"
#include "engine/desktop/launch.hpp"
#include "engine/read/search.hpp"
#include "engine/read/snapshot.hpp"

namespace deskhand {

Json json_of(const Rect& rect);
Json json_of(const Window& window);
Json json_of(const std::vector<Window>& windows);
Json json_of(const std::vector<Element>& elements, bool with_bounds = false);
Json json_of(const std::vector<App>& apps);

/// Returns the application's name and id.
std::string app_line(const App& app);

std::string as_text(const View& view);
void write_json(const View& view, Json& json);

std::string as_text(const Matches& matches);
void write_json(const Matches& matches, Json& json);

/// Returns the lines that follow an action's own line: the windows, and the view or the diff.
std::string aftermath_text(const Outcome& outcome);
std::string as_text(const Outcome& outcome);
void write_json(const Outcome& outcome, Json& json);

std::string as_text(const Launched& launched);
void write_json(const Launched& launched, Json& json);

/// A reply that is only text. Its JSON has the text under `key`.
struct Message {
  std::string key;
  std::string text;
};
std::string as_text(const Message& message);
void write_json(const Message& message, Json& json);

}  // namespace deskhand
