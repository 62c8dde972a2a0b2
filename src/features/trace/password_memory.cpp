#include "features/trace/password_memory.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/format.hpp"
#include "base/record_file.hpp"
#include "base/text.hpp"
#include "os/files.hpp"

namespace deskhand {
namespace {

constexpr std::string_view passwords_format = "deskhand-passwords";
/// A shorter text would be found by chance in many others. Its field is still known.
constexpr std::size_t min_password_length = 3;
/// Only the start of a longer text is digested, which keeps a search fast.
constexpr std::size_t max_digested_length = 64;
constexpr std::size_t max_items_of_a_kind = 200;

}  // namespace

PasswordMemory::PasswordMemory(Session& session)
    : session_(session),
      path_(formatted("{}/{:x}-passwords", state_folder(session.context, "tracing"),
                      Hasher().add(session.context.desktop).digest())),
      salt_(Hasher().add(boot_id()).add(static_cast<std::uint64_t>(wall_time())).digest()) {
  load();
}

Digest PasswordMemory::digest_of_text(std::string_view text) const {
  return Hasher().add(salt_).add(text.substr(0, max_digested_length)).digest() >> 32U;
}

/// A field is known by its native id and by its name, because a program may show a password by
/// replacing the field.
std::vector<PasswordMemory::Item> PasswordMemory::field_items(const Window& window,
                                                              const Node& node,
                                                              const std::string& name) {
  const auto item = [&](std::string_view what, std::string_view text) {
    return Item{Kind::Field, window.process, 0, Hasher().add(what).add(text).digest()};
  };
  std::vector<Item> items{item("id", node.native_id.key)};
  if (!name.empty()) items.push_back(item("name", name));
  return items;
}

bool PasswordMemory::knows(const Item& item) const {
  return std::ranges::find(items_, item) != items_.end();
}

void PasswordMemory::load() {
  items_.clear();
  const std::string content = read_file(path_, std::size_t{1} << 20U).value_or("");
  std::optional<RecordReader> reader = RecordReader::open(content, passwords_format, 1);
  if (!reader || reader->next() != "salt") return;
  salt_ = reader->number();
  while (reader->next() == "item") {
    items_.push_back({static_cast<Kind>(reader->number()),
                      {static_cast<std::int64_t>(reader->number()), reader->number()},
                      static_cast<std::size_t>(reader->number()),
                      reader->number()});
  }
}

void PasswordMemory::update(const std::function<void()>& change) {
  const std::unique_ptr<FileLock> lock = lock_file(path_ + ".lock", session_.deadline);
  if (lock) load();
  change();
  if (!lock) throw Error(Code::Timeout, "another command keeps the trace's passwords locked");
  RecordWriter writer(passwords_format, 1);
  writer.begin("salt").number(salt_);
  for (const Item& item : items_) {
    writer.begin("item").number(static_cast<std::uint64_t>(item.kind));
    writer.number(static_cast<std::uint64_t>(item.process.pid)).number(item.process.start);
    writer.number(item.length).number(item.digest);
  }
  replace_file(path_, std::move(writer).finish(), Durability::SurvivesKill);
}

void PasswordMemory::remember_fields(const WindowSnapshot& snapshot) {
  std::vector<Item> added;
  const Tree& tree = snapshot.tree();
  for (NodeIndex index = 0; index < tree.size(); ++index) {
    if (!tree[index].states.has(State::Password)) continue;
    for (const Item& item : field_items(snapshot.window, tree[index], snapshot.named.names[index]))
      if (!knows(item)) added.push_back(item);
  }
  if (added.empty()) return;
  update([&] {
    for (const Item& item : added) add(item);
  });
}

void PasswordMemory::remember_text(const Window& window, std::string_view text, Privacy privacy) {
  const Kind kind = privacy == Privacy::Password ? Kind::Password : Kind::PossiblePassword;
  const std::vector<std::string> parts = password_candidates(text);
  if (parts.empty()) return;
  // The digests are made under the lock, because another command may have stored its salt first.
  update([&] {
    for (const std::string& part : parts)
      add({kind, window.process, part.size(), digest_of_text(part)});
  });
}

void PasswordMemory::add(const Item& item) {
  if (knows(item)) return;
  if (std::cmp_greater_equal(std::ranges::count(items_, item.kind, &Item::kind),
                             max_items_of_a_kind))
    items_.erase(std::ranges::find(items_, item.kind, &Item::kind));
  items_.push_back(item);
}

void PasswordMemory::forget_ended_programs() {
  if (items_.empty()) return;
  Processes* processes = nullptr;
  try {
    processes = &session_.platform().processes();
  } catch (const Error& error) {
    if (error.code != Code::NoDesktop) return;
  }
  update([&] {
    std::erase_if(items_, [&](const Item& item) {
      return processes == nullptr || !processes->is_running(item.process);
    });
  });
}

bool PasswordMemory::is_password_field(const Window& window, const Node& node,
                                       const std::string& name) const {
  if (node.states.has(State::Password)) return true;
  return (node.role == Role::Edit || node.actions.has(Action::Fill)) &&
         std::ranges::any_of(field_items(window, node, name),
                             [&](const Item& item) { return knows(item); });
}

Tree PasswordMemory::with_password_fields(const WindowSnapshot& snapshot) const {
  Tree tree = snapshot.tree();
  for (NodeIndex index = 0; index < tree.size(); ++index) {
    if (is_password_field(snapshot.window, tree[index], snapshot.named.names[index]))
      tree.nodes[index].states.set(State::Password);
  }
  return tree;
}

std::string PasswordMemory::masked(std::string_view text, bool only_certain) const {
  std::map<std::size_t, std::set<Digest>, std::greater<>> by_length;
  for (const Item& item : items_) {
    if (item.kind == Kind::Password || (item.kind == Kind::PossiblePassword && !only_certain))
      by_length[item.length].insert(item.digest);
  }
  if (by_length.empty()) return std::string(text);
  std::string result;
  while (!text.empty()) {
    const auto found = std::ranges::find_if(by_length, [&](const auto& entry) {
      return entry.first > 0 && entry.first <= text.size() &&
             entry.second.contains(digest_of_text(text.substr(0, entry.first)));
    });
    result += found == by_length.end() ? text.substr(0, 1) : withheld_mark;
    text.remove_prefix(found == by_length.end() ? 1 : found->first);
  }
  return result;
}

std::vector<std::string> password_candidates(std::string_view entered) {
  std::vector<std::string> parts;
  for (const std::string_view line : split(entered, '\n')) {
    for (const std::string_view field : split(line, '\t')) {
      const std::string part(trim(field));
      if (character_count(part) < min_password_length) continue;
      parts.push_back(part);
      const std::string quoted = quote(part);
      if (quoted.size() != part.size() + 2) parts.push_back(quoted.substr(1, quoted.size() - 2));
    }
  }
  return parts;
}

void redact(Element& element) {
  element.redacted = true;
  element.value.reset();
  element.node.value.reset();
  element.cells.clear();
}

}  // namespace deskhand
