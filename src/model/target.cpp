#include "model/target.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/cells.hpp"

namespace deskhand {
namespace {

bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

bool is_lower_case_word(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= 'a' && c <= 'z'; });
}

template <char prefix>
std::optional<Ref<prefix>> parse_ref(std::string_view text) {
  const std::string_view bare = text.starts_with('@') ? text.substr(1) : text;
  if (!bare.starts_with(prefix) || !is_digits(bare.substr(1))) return std::nullopt;
  const std::optional<std::int64_t> number = parse_integer(bare.substr(1));
  if (!number || *number == 0) {
    throw Error(Code::BadArgument, formatted("{} is not a ref that deskhand issues", quote(text)),
                "take the ref from a listing; for a control of that name, write name:TEXT");
  }
  return Ref<prefix>{static_cast<std::uint64_t>(*number)};
}

std::optional<std::string> parse_frame(std::string_view text) {
  if (const auto element = parse_ref<'e'>(text)) return element->text();
  if (const auto window = parse_ref<'w'>(text)) return window->text();
  for (const std::string_view prefix : {"img:", "monitor:", "win:"}) {
    if (text.starts_with(prefix) && is_digits(text.substr(prefix.size()))) return std::string(text);
  }
  return text == "virtual" ? std::optional<std::string>(text) : std::nullopt;
}

std::optional<FramePoint> parse_point(std::string_view text) {
  const std::size_t at = text.find('@', 1);
  const std::optional<std::string> frame = parse_frame(text.substr(0, at));
  if (!frame) return std::nullopt;
  if (at == std::string_view::npos) return FramePoint{*frame, std::nullopt};
  const std::vector<std::string_view> parts = split(text.substr(at + 1), ',');
  const auto coordinate = [&](std::size_t index) {
    const std::int64_t number = parts.size() == 2 ? parse_integer(parts[index]).value_or(-1) : -1;
    if (number < 0 || number > std::numeric_limits<int>::max()) {
      throw Error(Code::BadArgument, formatted("{} is not a point", quote(text)),
                  "write FRAME@X,Y with whole pixels from the frame's top left, as in w3@400,200");
    }
    return static_cast<int>(number);
  };
  return FramePoint{*frame, Point{coordinate(0), coordinate(1)}};
}

Selector parse_selector(std::string_view text) {
  if (text.size() > 1 && text.starts_with('#')) {
    return {Selector::Kind::Id, {}, std::string(text.substr(1))};
  }
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return {Selector::Kind::Name, {}, std::string(text)};
  const std::string_view prefix = text.substr(0, colon);
  const std::string rest(text.substr(colon + 1));
  for (const auto& [word, kind] :
       {std::pair{"id", Selector::Kind::Id}, std::pair{"cell", Selector::Kind::Cell},
        std::pair{"name", Selector::Kind::LiteralName}}) {
    if (prefix != word) continue;
    if (rest.empty()) throw Error(Code::BadArgument, formatted("nothing follows {}", quote(text)));
    const auto is_address = [](std::string_view part) { return parse_cell(part).has_value(); };
    const std::vector<std::string_view> corners = split(rest, ':');
    if (kind == Selector::Kind::Cell &&
        (corners.size() > 2 || !std::ranges::all_of(corners, is_address))) {
      throw Error(Code::BadArgument,
                  formatted("{} is not a cell's address", quote(elide_middle(rest, 40))),
                  "write the column's letters and then the row, from 1, as in cell:B2");
    }
    return {kind, {}, rest};
  }
  // "Text:" is a label that a person sees, but "text:" means every unnamed control of that role.
  const std::optional<Roles> roles = parse_roles(prefix);
  if (roles && (!rest.empty() || is_lower_case_word(prefix))) {
    const bool may_be_label = !is_lower_case_word(prefix) || rest.starts_with(' ');
    return {Selector::Kind::Name, *roles, rest, may_be_label ? std::string(text) : ""};
  }
  if (is_lower_case_word(prefix)) {
    throw Error(Code::BadArgument,
                formatted("{} is not a role or a selector prefix", quote(prefix)),
                formatted("use id:, name: or a role such as button:; for that very name, write {}",
                          quote("name:" + std::string(text))));
  }
  return {Selector::Kind::Name, {}, std::string(text)};
}

std::string role_prefix(Roles roles) {
  std::vector<std::string> words = role_names();
  words.insert(words.end(), {"row", "tab", "grid", "region", "switch", "treegrid"});
  const auto word = std::ranges::find_if(
      words, [&](const std::string& name) { return parse_roles(name) == roles; });
  return word == words.end() ? "name" : lower_case(*word);
}

std::string selector_text(const Selector& selector) {
  switch (selector.kind) {
    case Selector::Kind::Id: return "id:" + selector.text;
    case Selector::Kind::Cell: return "cell:" + selector.text;
    case Selector::Kind::LiteralName: return "name:" + selector.text;
    case Selector::Kind::Name: break;
  }
  if (!selector.as_label.empty()) return selector.as_label;
  return selector.roles.empty() ? selector.text : role_prefix(selector.roles) + ":" + selector.text;
}

std::uint64_t parse_id(std::string_view text, std::size_t prefix_length) {
  std::string digits(text.substr(prefix_length));
  const bool hexadecimal = digits.starts_with("0x");
  if (hexadecimal) digits.erase(0, 2);
  const char* end = digits.c_str() + digits.size();
  std::int64_t id = 0;
  const auto [stop, error] = std::from_chars(digits.c_str(), end, id, hexadecimal ? 16 : 10);
  if (error != std::errc{} || stop != end || id <= 0) {
    throw Error(Code::BadArgument, formatted("{} needs a number after the colon", quote(text)),
                "`deskhand windows --json` lists each window's pid");
  }
  return static_cast<std::uint64_t>(id);
}

}  // namespace

std::optional<std::string> ref_meant_by(std::string_view text, char prefix) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  if (text.starts_with("ref=")) text.remove_prefix(4);
  if (text.starts_with('@')) text.remove_prefix(1);
  if (!text.starts_with(prefix) || !is_digits(text.substr(1))) return std::nullopt;
  return std::string(text);
}

Target parse_target(std::string_view text) {
  if (trim(text).empty()) {
    throw Error(Code::MissingRef, "the target is missing or blank",
                "give a ref such as e12, or a name together with a window");
  }
  if (const auto ref = parse_ref<'e'>(text)) return *ref;
  if (auto point = parse_point(text)) return *std::move(point);
  return parse_selector(text);
}

std::string to_string(const Target& target) {
  if (const auto* ref = std::get_if<ElementRef>(&target)) return ref->text();
  if (const auto* point = std::get_if<FramePoint>(&target)) {
    if (!point->offset) return point->frame;
    return formatted("{}@{},{}", point->frame, point->offset->x, point->offset->y);
  }
  return selector_text(std::get<Selector>(target));
}

WindowTarget parse_window_target(std::string_view text) {
  if (trim(text).empty()) {
    throw Error(Code::MissingRef, "the window is blank",
                "give a window such as w3, or leave the window out");
  }
  if (const auto ref = parse_ref<'w'>(text)) return *ref;
  if (text.starts_with("win:")) return WindowHandle{parse_id(text, 4)};
  if (text.starts_with("pid:")) return OfProcess{static_cast<std::int64_t>(parse_id(text, 4))};
  return TitleOrProgram{std::string(text)};
}

}  // namespace deskhand
