#include "engine/read/view_store.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/record_file.hpp"
#include "os/files.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

constexpr std::string_view view_format = "deskhand-view";
constexpr std::uint64_t view_format_version = 1;
constexpr std::size_t max_views = 100;
constexpr std::size_t id_digits = 10;

/// Returns the names of the stored files, oldest first. A name consists of a time and a view's id.
std::vector<std::string> view_files(const std::string& folder) {
  std::vector<std::string> names = file_names(folder);
  std::ranges::sort(names);
  return names;
}

}  // namespace

std::string view_id(const Window& window, const std::vector<Element>& elements) {
  Hasher hasher;
  hasher.add(window.ref.number).add(window.title);
  for (const Element& element : elements)
    hasher.add(element.ref.number).add(element.content).add(element.node.states.bits());
  return formatted("v{:010x}", hasher.digest() >> 24U);
}

bool is_view_id(std::string_view text) {
  return text.size() == id_digits + 1 && text.starts_with('v') &&
         text.find_first_not_of("0123456789abcdef", 1) == std::string_view::npos;
}

std::string store_view(Session& session, const Window& window,
                       const std::vector<Element>& elements) {
  std::string id = view_id(window, elements);
  const std::string folder = state_folder(session.context, "views");
  const std::vector<std::string> names = view_files(folder);
  if (!names.empty() && names.back().ends_with(id)) return id;
  RecordWriter writer(view_format, view_format_version);
  writer.begin("window").number(window.ref.number);
  for (const Element& element : elements) {
    writer.begin("element")
        .number(element.ref.number)
        .number(static_cast<std::uint64_t>(element.node.role));
    writer.text(shown_name(element)).number(element.depth).number(element.content);
    writer.number(element.node.states.has(State::Focused) ? 1 : 0);
  }
  writer.begin("states");
  for (const Element& element : elements) writer.number(element.node.states.bits());
  create_file(formatted("{}/{}-{}", folder, wall_time(), id), std::move(writer).finish());
  for (std::size_t index = 0; index + max_views <= names.size(); ++index)
    remove_file(formatted("{}/{}", folder, names[index]));
  return id;
}

std::optional<StoredView> load_view(Session& session, const std::string& id) {
  constexpr std::size_t max_view_bytes = std::size_t{64} << 20U;
  const std::string folder = state_folder(session.context, "views");
  for (const std::string& name : view_files(folder)) {
    if (!name.ends_with(id)) continue;
    const std::string content =
        read_file(formatted("{}/{}", folder, name), max_view_bytes).value_or("");
    std::optional<RecordReader> reader =
        RecordReader::open(content, view_format, view_format_version);
    if (!reader || reader->next() != "window") continue;
    StoredView view{.window = {reader->number()}};
    std::string kind = reader->next();
    for (; kind == "element"; kind = reader->next()) {
      Element& element =
          view.elements.emplace_back(Element{.ref = {reader->number()}, .window = view.window});
      element.node.role =
          static_cast<Role>(std::min(reader->number(), static_cast<std::uint64_t>(Role::AppBar)));
      element.name = reader->text();
      element.depth = static_cast<std::size_t>(reader->number());
      element.content = reader->number();
      element.node.states.set(State::Focused, reader->number() != 0);
    }
    view.has_states = kind == "states";
    for (Element& element : view.elements) {
      if (view.has_states) element.node.states = States::from_bits(reader->number());
    }
    if (reader->intact()) return view;
  }
  return std::nullopt;
}

}  // namespace deskhand
