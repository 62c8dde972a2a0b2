#include "compat/translation.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/output/serialize.hpp"
#include "commands/parsing/json_input.hpp"
#include "features/standard_table.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

/// TinyBus's JSON parser stops at 128 levels, and each node takes two levels.
constexpr std::size_t max_branch_depth = 56;

/// An approximation that needs no Unicode tables. Every character counts except those in the blocks
/// of marks, punctuation, symbols and emoji.
bool is_letter_or_digit(char32_t character) {
  constexpr auto others = std::to_array<std::pair<char32_t, char32_t>>(
      {{0, 0x2F},         {0x3A, 0x40},     {0x5B, 0x60},     {0x7B, 0xA9},     {0xAB, 0xB4},
       {0xB6, 0xB9},      {0xBB, 0xBF},     {0xD7, 0xD7},     {0xF7, 0xF7},     {0x300, 0x36F},
       {0x2000, 0x2BFF},  {0x2E00, 0x3004}, {0x3007, 0x3030}, {0x30FB, 0x30FB}, {0xE000, 0xF8FF},
       {0xFE00, 0xFE6F},  {0xFEFF, 0xFF0F}, {0xFF1A, 0xFF20}, {0xFF3B, 0xFF40}, {0xFF5B, 0xFF65},
       {0xFFE0, 0x10FFFF}});
  return std::ranges::none_of(others, [&](const auto& range) {
    return character >= range.first && character <= range.second;
  });
}

bool is_bare_box(const Element& element) {
  return Roles{Role::Pane, Role::Group}.has(element.node.role) && element.name.empty() &&
         element.node.id.empty();
}

/// Builds the subtree of `branch` from the elements that start at `next`, and advances `next`.
void add_children(Branch& branch, const std::vector<Element>& elements, std::size_t& next,
                  std::size_t max_levels, std::size_t max_nodes, WholeTree& tree) {
  const std::size_t depth = branch.element.depth;
  while (next < elements.size() && elements[next].depth > depth) {
    const Element& element = elements[next++];
    if (element.depth > depth + 1) continue;
    const std::size_t level = branch.level + (is_bare_box(element) ? 0 : 1);
    if (branch.level >= max_levels || depth >= max_branch_depth || tree.count >= max_nodes) {
      ++branch.cut;
      tree.is_complete = false;
    } else {
      ++tree.count;
      add_children(branch.children.emplace_back(Branch{element, level}), elements, next, max_levels,
                   max_nodes, tree);
    }
  }
}

WholeTree tree_of(const View& view, std::size_t max_levels, std::size_t max_nodes) {
  WholeTree tree{.window = view.window, .is_complete = view.omitted == 0 && !view.cut_short};
  tree.root.element = view.elements.empty() ? Element{.name = view.window.title,
                                                      .node = {.role = Role::Window,
                                                               .name = view.window.title,
                                                               .bounds = view.window.rect}}
                                            : view.elements.front();
  std::size_t next = 1;
  add_children(tree.root, view.elements, next, max_levels, max_nodes, tree);
  return tree;
}

std::size_t depth_of(const Branch& branch) {
  std::size_t depth = branch.element.depth;
  for (const Branch& child : branch.children) depth = std::max(depth, depth_of(child));
  return depth;
}

/// Splits the text into runs. The even runs are outside quotation marks, and the odd runs are
/// inside.
std::vector<std::string> runs_of(std::string_view text) {
  std::vector<std::string> runs(1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_inside = runs.size() % 2 == 0;
    if (text[at] == '"' && !is_inside) runs.emplace_back();
    runs.back() += text[at];
    if (text[at] == '\\' && is_inside && at + 1 < text.size()) {
      runs.back() += text[++at];
    } else if (text[at] == '"' && is_inside) {
      runs.emplace_back();
    }
  }
  return runs;
}

void rename_refs(std::string& run, bool precedes_quote, const Renamer& rename) {
  for (std::size_t at = run.find('@'); at != std::string::npos && at + 2 < run.size();
       at = run.find('@', at + 1)) {
    const std::size_t end = std::min(run.find_first_not_of("0123456789", at + 2), run.size());
    if ((run[at + 1] != 'e' && run[at + 1] != 'w') || end == at + 2) continue;
    const std::string name = rename ? rename(run.substr(at + 1, end - at - 1)) : "";
    const std::string noun = run[at + 1] == 'e' ? "the element" : "the window";
    const bool is_named = precedes_quote && end + 1 == run.size();
    run.replace(at, end - at + (is_named && name.empty() ? 1 : 0),
                is_named || !name.empty() ? name : noun);
  }
}

}  // namespace

std::string as_text(const DialectReply& reply) { return reply.text; }
void write_json(const DialectReply& reply, Json& json) { json = reply.json; }

Result run_own(Invocation& invocation, std::string_view command, const Json& parameters) {
  const Table& own = shared_standard_table();
  const Command& found = own.find(command);
  Session& session = invocation.session;
  Result result =
      run_call(prepare_call(own, found, arguments_from_json(found, parameters)), {session, own});
  std::ranges::move(std::exchange(result.notes, {}), std::back_inserter(session.notes));
  if (const auto* error = result.as<Error>()) throw Error(*error);
  return result;
}

Outcome act_own(Invocation& invocation, std::string_view command, Json parameters) {
  parameters["quiet"] = true;
  return *run_own(invocation, command, parameters).as<Outcome>();
}

Outcome act_or_point(Invocation& invocation, std::string_view command, Json parameters) {
  try {
    return act_own(invocation, command, parameters);
  } catch (const Error& error) {
    if (!error.headed_may_help || !error.retry_safe ||
        invocation.session.context.input == InputPolicy::Headless)
      throw;
  }
  parameters["headed"] = true;
  return act_own(invocation, command, parameters);
}

void add_tool(Table& table, Command command,
              std::function<Result(Invocation&, const Arguments&)> handler) {
  command.prepare = [handler = std::move(handler)](const Arguments& arguments, const Table&) {
    return [handler, arguments](Invocation& invocation) { return handler(invocation, arguments); };
  };
  table.commands.push_back(std::move(command));
}

Parameter required(Parameter parameter) {
  parameter.usage = Usage::Required;
  return parameter;
}

std::string Branch::own_name() const {
  if (element.node.traits.has(Trait::FillerName)) return {};
  return element.node.traits.has(Trait::Markup) ? element.name : element.node.name;
}

Role Branch::own_role() const {
  return element.node.traits.has(Trait::NativeRoleIsDocument) ? Role::Document : element.node.role;
}

ShownControl::ShownControl(const Element& element) : ref(element.ref) {
  if (button_roles.has(element.node.role)) button_name = element.name;
}

void ShownControl::require_same(const ResolvedTarget& now) const {
  const std::string name = now.element().name;
  if (!button_name || button_name == name) return;
  throw Error(Code::StaleRef,
              formatted("@{} was {} and is now {}; nothing was done", ref.text(),
                        quote(elide_middle(*button_name, 80)), quote(elide_middle(name, 80))),
              "take a fresh snapshot");
}

WholeTree read_whole_tree(Invocation& invocation, Json parameters, std::size_t max_levels,
                          std::size_t max_nodes) {
  // A budget for every node would issue more refs than the store keeps for one program.
  constexpr std::size_t long_line = 160;
  const std::size_t budget = std::min<std::size_t>(max_nodes * long_line, 400'000);
  parameters.update({{"refs", true}, {"offscreen", true}, {"budget", budget}});
  const View view = *run_own(invocation, "tree", parameters).as<View>();
  WholeTree tree = tree_of(view, max_levels, max_nodes);
  if (view.omitted == 0 || tree.count >= std::min(max_nodes, view.elements.size())) return tree;
  // The budget was spent on nodes that are too deep to be returned, so read again with a depth
  // limit.
  parameters["depth"] = depth_of(tree.root) + 1;
  tree = tree_of(*run_own(invocation, "tree", parameters).as<View>(), max_levels, max_nodes);
  tree.is_complete = false;
  return tree;
}

std::string translate_message(std::string_view message, const Renamer& rename) {
  std::vector<std::string> runs = runs_of(message);
  std::string text;
  std::size_t clause = 0;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    std::string& run = runs[index];
    if (index % 2 == 0) {
      rename_refs(run, index + 1 < runs.size(), rename);
      // A browser's --force-renderer-accessibility is the only flag in a message that is not
      // deskhand's.
      const std::size_t flag = run.find(" --");
      const std::size_t advice =
          std::min(run.find('`'), flag == run.find(" --force-renderer") ? std::string::npos : flag);
      for (const char* mark : {"; ", ": ", ". ", ", or "}) {
        if (const std::size_t at = run.rfind(mark, advice); at != std::string::npos)
          clause = std::max(clause, text.size() + at);
      }
      if (advice != std::string::npos) return (text + run).substr(0, clause);
    }
    text += run;
  }
  return text;
}

std::string translate_message(const Error& error, const Renamer& rename) {
  const std::string hint = translate_message(error.hint, rename);
  const std::string message = translate_message(error.what(), rename);
  return formatted("{}{}{}{}", message.empty() ? error.what() : message, hint.empty() ? "" : "; ",
                   hint, error.retry_safe ? "" : ". Some of it may have been done");
}

void translate_notes(Session& session, const Renamer& rename) {
  for (std::string& note : session.notes) note = translate_message(note, rename);
  std::erase(session.notes, "");
}

std::string bare_name(const Window& window) {
  const std::string& name = window.process_name;
  return lower_case(name).ends_with(".exe") ? name.substr(0, name.size() - 4) : name;
}

std::string escaped(std::string_view text) {
  const std::string quoted = quote(text);
  return quoted.substr(1, quoted.size() - 2);
}

std::optional<std::string> word_for(Role role, std::string_view words) {
  for (const std::string_view pair : split(words, ' ')) {
    const std::vector<std::string_view> parts = split(pair, ':');
    if (parts.front() == name_of(role)) return std::string(parts.back());
  }
  return std::nullopt;
}

std::string slug_of(std::string_view name) {
  constexpr std::size_t longest = 40;
  std::string slug;
  bool is_apart = false;
  bool follows_small = false;
  for (const char32_t character : decode_utf8(name)) {
    if (!is_letter_or_digit(character)) {
      is_apart = true;
      continue;
    }
    const std::string letter = encode_utf8({&character, 1});
    const std::string small = lower_case(letter);
    if (!slug.empty() && (is_apart || (small != letter && follows_small))) slug += '-';
    slug += small;
    // The scripts from Hebrew on have no case.
    follows_small = small == letter && character < 0x590;
    is_apart = false;
  }
  return std::string(slice(slug, 0, longest));
}

bool names_picture(std::string_view path) {
  const std::string name = lower_case(path);
  return name.ends_with(".png") || name.ends_with(".jpg") || name.ends_with(".jpeg");
}

}  // namespace deskhand
