#include "commands/table/result.hpp"

#include <new>
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/version.hpp"
#include "model/candidates.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

constexpr std::size_t max_listed_windows = 20;

}  // namespace

std::string as_text(const Error& error) {
  std::string text = formatted("error: {} [{}]\n", error.what(), name_of(error.code));
  for (const Element& element : candidates_of(error).elements)
    text += "  " + element_line(element) + "\n";
  for (const Window& window : candidates_of(error).windows)
    text += "  " + window_line(window) + "\n";
  for (const App& app : candidates_of(error).apps) text += "  " + app_line(app) + "\n";
  if (!error.hint.empty()) text += formatted("hint: {}\n", error.hint);
  return escape_controls(text);
}

void write_json(const Error& error, Json& json) {
  json["error"] = error.what();
  json["hint"] = error.hint;
  json["code"] = name_of(error.code);
  json["retry_safe"] = error.retry_safe;
  if (!candidates_of(error).elements.empty())
    json["candidates"] = json_of(candidates_of(error).elements);
  if (!candidates_of(error).windows.empty())
    json["candidates"] = json_of(candidates_of(error).windows);
  if (!candidates_of(error).apps.empty()) json["candidates"] = json_of(candidates_of(error).apps);
}

std::string Result::notes_text() const {
  std::string text;
  for (const std::string& note : notes) text += formatted("note: {}\n", note);
  return escape_controls(text);
}

Json Result::json() const {
  Json json = Json::object();
  write_json_(value_, json);
  if (!notes.empty()) json["notes"] = notes;
  return json;
}

Result failure(Error error) {
  if (error.code == Code::Internal) {
    const std::string_view file = error.where.file_name();
    error.hint = formatted(
        "this is a bug in deskhand {}, at {}:{}; please report it to the project "
        "with the command and the output of `deskhand doctor`",
        version(), file.substr(file.find_last_of("/\\") + 1), error.where.line());
    error.retry_safe = false;
  }
  if (std::vector<Window> windows = candidates_of(error).windows;
      windows.size() > max_listed_windows) {
    windows.resize(max_listed_windows);
    error = with_candidates(std::move(error), std::move(windows));
    error.hint += "; `windows` lists more";
  }
  Result result = Result::of(std::move(error));
  result.exit_code = 1;
  return result;
}

Result failure_from_current_exception() {
  try {
    throw;
  } catch (const Error& error) {
    return failure(error);
  } catch (const std::bad_alloc&) {
    return failure(Error(Code::TooLarge, "out of memory").after_delivery());
  } catch (const std::exception& exception) {
    return failure(Error(Code::Internal, formatted("unexpected exception: {}", exception.what())));
  }
}

std::string serialize(const Json& json) {
  const std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  // JSON does not require DEL and the C1 controls to be escaped, but a terminal would act on them.
  std::string safe;
  safe.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const auto next = static_cast<unsigned char>(text[at + 1]);
    if (byte == 0x7F) {
      safe += "\\u007f";
    } else if (byte == 0xC2 && next <= 0x9F) {
      safe += formatted("\\u{:04x}", next);
      ++at;
    } else {
      safe += text[at];
    }
  }
  return safe;
}

std::string serialize(const Result& result) { return serialize(result.json()); }

}  // namespace deskhand
