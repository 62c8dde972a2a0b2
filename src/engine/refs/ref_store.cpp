#include "engine/refs/ref_store.hpp"

#include <algorithm>
#include <tuple>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/record_file.hpp"
#include "base/text.hpp"
#include "engine/refs/ledger_format.hpp"

namespace deskhand {
namespace {

constexpr std::uint64_t format_version = 1;
constexpr std::string_view index_format = "deskhand-ref-index";
constexpr std::size_t max_file_bytes = std::size_t{256} << 20U;
/// How far the ceiling is raised above the counters. Each raise costs one flush to disk.
constexpr std::uint64_t element_ceiling_step = 1000;
constexpr std::uint64_t window_ceiling_step = 50;

std::string ledger_name(const ProcessId& process) {
  return formatted("ledger-{}-{}", process.pid, process.start);
}

std::unique_ptr<FileLock> lock_store(const std::string& folder, Deadline deadline) {
  // The lock is held only briefly, for file access, so a command whose deadline has passed may
  // still wait for the lock.
  constexpr Duration min_wait{2000};
  auto lock = lock_file(folder + "/lock", Deadline(std::max(min_wait, deadline.remaining())));
  if (lock) return lock;
  throw Error(Code::Timeout, "another deskhand process keeps the ref store locked",
              "resume or end that process");
}

void write_process(RecordWriter& writer, const ProcessId& process) {
  writer.number(static_cast<std::uint64_t>(process.pid)).number(process.start);
}

ProcessId read_process(RecordReader& reader) {
  return {.pid = static_cast<std::int64_t>(reader.number()), .start = reader.number()};
}

void remove_files(const std::string& folder, std::string_view prefix) {
  for (const std::string& name : file_names(folder)) {
    if (name.starts_with(prefix)) remove_file(formatted("{}/{}", folder, name));
  }
}

}  // namespace

bool ElementRecord::operator==(const ElementRecord& other) const {
  const auto fields = [](const ElementRecord& record) {
    return std::tie(record.ref, record.window, record.native_id.key, record.native_id.route,
                    record.role, record.name, record.fingerprint, record.native_id_may_recur,
                    record.rebound);
  };
  return fields(*this) == fields(other);
}

RefStore::RefStore(std::string folder, Deadline deadline, std::vector<std::string>& notes)
    : folder_(std::move(folder)), notes_(notes), lock_(lock_store(folder_, deadline)) {
  load_index();
}

void RefStore::reset(const std::string& folder, Deadline deadline) {
  const std::unique_ptr<FileLock> lock = lock_store(folder, deadline);
  // The order matters: if the process is killed half way, the store is still consistent and has
  // only forgotten some refs.
  remove_files(folder, "ledger-");
  remove_files(folder, "ceiling-");
  remove_files(folder, "index");
}

void RefStore::load_index() {
  bool has_ledgers = false;
  for (const std::string& name : file_names(folder_)) {
    has_ledgers = has_ledgers || name.starts_with("ledger-");
    const std::vector<std::string_view> parts = split(name, '-');
    if (parts.size() != 3 || parts[0] != "ceiling") continue;
    const auto elements = static_cast<std::uint64_t>(parse_integer(parts[1]).value_or(0));
    const auto windows = static_cast<std::uint64_t>(parse_integer(parts[2]).value_or(0));
    if (elements == 0 || elements < element_ceiling_ || windows < window_ceiling_) continue;
    ceiling_name_ = name;
    element_ceiling_ = elements;
    window_ceiling_ = windows;
  }

  const std::optional<std::string> content = read_file(path("index"), max_file_bytes);
  const std::string this_boot = boot_id();
  const bool is_new = !content && !has_ledgers && ceiling_name_.empty();
  if (content && parse_index(*content)) {
    stored_index_ = *content;
  } else if (!is_new) {
    if (ceiling_name_.empty()) {
      throw Error(Code::Failed,
                  formatted("the ref store in {} is damaged, and it is not known which numbers "
                            "were issued",
                            quote(folder_)),
                  "run `deskhand reset`, then take fresh refs: numbering starts again at e1");
    }
    notes_.emplace_back(
        "the ref store was damaged: earlier refs are stale, and their numbers "
        "will not be used again");
    remove_files(folder_, "ledger-");
    boot_.clear();
    next_element_ = next_window_ = 1;
    windows_.clear();
    spans_.clear();
  }
  // The index is not flushed to disk, so a restart of the machine may have lost its latest writes.
  // After a restart or after damage, counting therefore continues from the ceiling.
  if (boot_ != this_boot || stored_index_.empty()) {
    next_element_ = std::max(next_element_, element_ceiling_);
    next_window_ = std::max(next_window_, window_ceiling_);
  }
  boot_ = this_boot;
}

bool RefStore::parse_index(std::string_view content) {
  std::optional<RecordReader> reader = RecordReader::open(content, index_format, format_version);
  if (!reader || reader->next() != "counters") return false;
  next_element_ = reader->number();
  next_window_ = reader->number();
  boot_ = reader->text();
  for (std::string kind = reader->next(); !kind.empty(); kind = reader->next()) {
    if (kind == "ledger") {
      spans_.push_back(
          {.process = read_process(*reader), .first = reader->number(), .last = reader->number()});
      continue;
    }
    WindowRecord& record = windows_.emplace_back();
    record.window.ref = {reader->number()};
    record.desktop = reader->text();
    record.window.process = read_process(*reader);
    record.window.native_id = {.key = reader->text(), .route = reader->text()};
    record.window.window_handle = reader->number();
    record.window.title = reader->text();
    record.window.process_name = reader->text();
    const std::uint64_t window_kind = reader->number();
    if (window_kind > static_cast<std::uint64_t>(WindowKind::Popup)) return false;
    record.window.kind = static_cast<WindowKind>(window_kind);
    record.last_seen = static_cast<std::int64_t>(reader->number());
  }
  return reader->intact();
}

std::string RefStore::index_content() const {
  RecordWriter writer(index_format, format_version);
  writer.begin("counters").number(next_element_).number(next_window_).text(boot_);
  for (const LedgerSpan& span : spans_) {
    write_process(writer.begin("ledger"), span.process);
    writer.number(span.first).number(span.last);
  }
  for (const WindowRecord& record : windows_) {
    const Window& window = record.window;
    write_process(writer.begin("window").number(window.ref.number).text(record.desktop),
                  window.process);
    writer.text(window.native_id.key).text(window.native_id.route).number(window.window_handle);
    writer.text(window.title).text(window.process_name);
    writer.number(static_cast<std::uint64_t>(window.kind));
    writer.number(static_cast<std::uint64_t>(record.last_seen));
  }
  return std::move(writer).finish();
}

Ledger& RefStore::ledger(const ProcessId& process) {
  const std::string name = ledger_name(process);
  if (const auto open = open_ledgers_.find(name); open != open_ledgers_.end()) {
    return open->second.records;
  }
  Ledger records;
  if (const std::optional<std::string> content = read_file(path(name), max_file_bytes)) {
    if (std::optional<Ledger> parsed = parse_ledger(*content)) {
      records = *std::move(parsed);
    } else {
      notes_.push_back(
          formatted("the stored refs of process {} were damaged: they are stale, and "
                    "their numbers will not be used again",
                    process.pid));
      remove_file(path(name));
    }
  }
  return open_ledgers_.emplace(name, OpenLedger{process, records, records}).first->second.records;
}

std::optional<ElementRecord> RefStore::find(ElementRef ref) {
  std::optional<ElementRecord> latest;
  for (const LedgerSpan& span : spans_) {
    if (ref.number < span.first || ref.number > span.last) continue;
    for (const ElementRecord& record : ledger(span.process)) {
      if (record.ref == ref && (!latest || record.window.number > latest->window.number)) {
        latest = record;
      }
    }
  }
  return latest;
}

void RefStore::update_span(const OpenLedger& ledger) {
  std::erase_if(spans_, [&](const LedgerSpan& span) { return span.process == ledger.process; });
  LedgerSpan span{ledger.process, next_element_, 0};
  for (const ElementRecord& record : ledger.records) {
    span.first = std::min(span.first, record.ref.number);
    span.last = std::max(span.last, record.ref.number);
  }
  spans_.push_back(span);
}

/// The ceiling is stored in the name of an empty file, so it survives damage to any file's content.
void RefStore::raise_ceiling() {
  if (next_element_ <= element_ceiling_ && next_window_ <= window_ceiling_) return;
  element_ceiling_ = next_element_ + element_ceiling_step;
  window_ceiling_ = next_window_ + window_ceiling_step;
  const std::string name = formatted("ceiling-{}-{}", element_ceiling_, window_ceiling_);
  replace_file(path(name), "", Durability::SurvivesPowerLoss);
  if (!ceiling_name_.empty()) remove_file(path(ceiling_name_));
  ceiling_name_ = name;
}

void RefStore::commit() {
  std::erase_if(open_ledgers_,
                [](const auto& open) { return open.second.records == open.second.stored; });
  for (const auto& [name, ledger] : open_ledgers_) update_span(ledger);
  while (spans_.size() > max_ledgers) {
    remove_file(path(ledger_name(spans_.front().process)));
    spans_.erase(spans_.begin());
  }
  if (windows_.size() > max_windows) {
    std::ranges::stable_sort(windows_, std::greater{}, &WindowRecord::last_seen);
    windows_.resize(max_windows);
  }

  // The index, which holds the counters, is written before the ledgers. A crash in between then
  // only wastes numbers. In the other order, the same numbers would be issued again.
  std::string content = index_content();
  if (content != stored_index_) replace_file(path("index"), content, Durability::SurvivesKill);
  stored_index_ = std::move(content);
  raise_ceiling();
  for (const auto& [name, ledger] : open_ledgers_) {
    replace_file(path(name), ledger_content(ledger.records), Durability::SurvivesKill);
  }
  open_ledgers_.clear();
}

}  // namespace deskhand
