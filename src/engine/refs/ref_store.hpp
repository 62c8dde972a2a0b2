// Where refs are kept between commands: an index of counters and windows, and a ledger of
// controls for each process. docs/refs.md gives the format, and why no number is issued twice.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/window.hpp"
#include "os/files.hpp"
#include "view/fingerprint.hpp"

namespace deskhand {

struct WindowRecord {
  /// Holds the ref, locator, native id, title, program, process and kind.
  Window window;
  std::string desktop;
  /// In milliseconds since 1970.
  std::int64_t last_seen = 0;
};

struct ElementRecord {
  ElementRef ref;
  WindowRef window;
  NativeId native_id;
  Role role = Role::Pane;
  /// As last printed, and so is the description in `fingerprint`.
  std::string name;
  Fingerprint fingerprint;
  bool native_id_may_recur = false;
  /// The ref has moved to a rebuilt control, and no reply has said so yet.
  bool rebound = false;

  bool operator==(const ElementRecord& other) const;
};

using Ledger = std::vector<ElementRecord>;

/// One exclusive use of the store. What is not committed is lost, and must not be shown.
class RefStore {
 public:
  static constexpr std::size_t max_windows = 512;
  static constexpr std::size_t max_ledgers = 128;
  static constexpr std::size_t max_ledger_records = 6000;

  /// Damage that was found and repaired is described in `notes`.
  RefStore(std::string folder, Deadline deadline, std::vector<std::string>& notes);
  static void reset(const std::string& folder, Deadline deadline);

  ElementRef new_element_ref() { return {next_element_++}; }
  WindowRef new_window_ref() { return {next_window_++}; }
  bool was_issued(ElementRef ref) const { return ref.number < next_element_; }
  bool was_issued(WindowRef ref) const { return ref.number < next_window_; }

  std::vector<WindowRecord>& windows() { return windows_; }
  Ledger& ledger(const ProcessId& process);
  /// Where a ref has followed its program through restarts, the latest record.
  std::optional<ElementRecord> find(ElementRef ref);

  void commit();

 private:
  struct LedgerSpan {
    ProcessId process;
    /// The lowest and highest number in the ledger.
    std::uint64_t first = 0;
    std::uint64_t last = 0;
  };
  struct OpenLedger {
    ProcessId process;
    Ledger stored;
    Ledger records;
  };

  void load_index();
  bool parse_index(std::string_view content);
  std::string index_content() const;
  void raise_ceiling();
  void note_span(const OpenLedger& ledger);
  std::string path(const std::string& name) const { return folder_ + "/" + name; }

  std::string folder_;
  std::vector<std::string>& notes_;
  std::unique_ptr<FileLock> lock_;
  std::string stored_index_;
  std::string boot_;
  std::uint64_t next_element_ = 1;
  std::uint64_t next_window_ = 1;
  /// No number at or above these was ever shown. Empty name and zeros where there is none.
  std::string ceiling_name_;
  std::uint64_t element_ceiling_ = 0;
  std::uint64_t window_ceiling_ = 0;
  std::vector<WindowRecord> windows_;
  /// Least recently written first.
  std::vector<LedgerSpan> spans_;
  std::map<std::string, OpenLedger> open_ledgers_;
};

}  // namespace deskhand
