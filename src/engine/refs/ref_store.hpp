// Keeps refs on disk between commands. The store has one index, which holds the counters and the
// windows, and one ledger of controls for each process. docs/reference/stored-formats.md gives the
// format.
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
#include "view/identity/fingerprint.hpp"

namespace deskhand {

struct WindowRecord {
  /// Only these fields are stored: the ref, the native id, the window handle, the title, the
  /// process, the process name and the kind.
  Window window;
  /// The id of the desktop on which the ref was issued.
  std::string desktop;
  /// When the window was last listed, in milliseconds since 1970.
  std::int64_t last_seen = 0;
};

/// What the store knows about the control that a ref stands for.
struct ElementRecord {
  ElementRef ref;
  WindowRef window;
  NativeId native_id;
  Role role = Role::Pane;
  /// The name as it was last printed. Only the names of buttons are stored.
  std::string name;
  /// The control's identity as it was last printed.
  Fingerprint fingerprint;
  /// The program may give the same native id to another control later.
  bool native_id_may_recur = false;
  /// The ref has moved to a rebuilt control, and no reply has reported the move yet.
  bool rebound = false;

  bool operator==(const ElementRecord& other) const;
};

/// The records of one process's controls, oldest first.
using Ledger = std::vector<ElementRecord>;

/// One transaction on the store. The object holds the store's file lock for as long as it lives, so
/// its user must not wait for a program meanwhile.
///
/// Invariants:
/// - No ref number is issued twice until `reset`. A crash may waste numbers, but never repeats a
///   number.
/// - Changes are lost unless `commit` is called, so a new ref must not be shown to the caller
///   before `commit` returns.
/// - Damage to a file, or eviction beyond the limits below, makes refs stale. Neither makes a ref
///   stand for another control.
class RefStore {
 public:
  static constexpr std::size_t max_windows = 512;
  static constexpr std::size_t max_ledgers = 128;
  static constexpr std::size_t max_ledger_records = 6000;

  /// Takes the lock and loads the index. Damage that the store repairs is described in `notes`.
  /// Throws `timeout` if another process keeps the lock, and `failed` if both the index and the
  /// ceiling are lost.
  RefStore(std::string folder, Deadline deadline, std::vector<std::string>& notes);
  /// Forgets every ref. Numbering starts again at 1.
  static void reset(const std::string& folder, Deadline deadline);

  ElementRef new_element_ref() { return {next_element_++}; }
  WindowRef new_window_ref() { return {next_window_++}; }
  bool was_issued(ElementRef ref) const { return ref.number < next_element_; }
  bool was_issued(WindowRef ref) const { return ref.number < next_window_; }

  std::vector<WindowRecord>& windows() { return windows_; }
  /// Loads the process's ledger on first use. The reference is valid until `commit`.
  Ledger& ledger(const ProcessId& process);
  /// Returns the ref's record. A ref that has followed its program through restarts has a record in
  /// several ledgers; the latest record is returned.
  std::optional<ElementRecord> find(ElementRef ref);

  /// Writes the changes to disk, and evicts the oldest windows and ledgers beyond the limits.
  void commit();

 private:
  /// Lets `find` skip the ledgers that cannot hold a ref.
  struct LedgerSpan {
    ProcessId process;
    /// The lowest and the highest ref number in the ledger.
    std::uint64_t first = 0;
    std::uint64_t last = 0;
  };
  struct OpenLedger {
    ProcessId process;
    /// The records as they were loaded. `commit` writes the ledger only if `records` differs.
    Ledger stored;
    Ledger records;
  };

  void load_index();
  bool parse_index(std::string_view content);
  std::string index_content() const;
  void raise_ceiling();
  void update_span(const OpenLedger& ledger);
  std::string path(const std::string& name) const { return folder_ + "/" + name; }

  std::string folder_;
  std::vector<std::string>& notes_;
  std::unique_ptr<FileLock> lock_;
  std::string stored_index_;
  std::string boot_;
  std::uint64_t next_element_ = 1;
  std::uint64_t next_window_ = 1;
  /// The ceiling: no number at or above these two was ever shown. If there is no ceiling file, the
  /// name is empty and both numbers are zero.
  std::string ceiling_name_;
  std::uint64_t element_ceiling_ = 0;
  std::uint64_t window_ceiling_ = 0;
  std::vector<WindowRecord> windows_;
  /// The least recently written ledger comes first.
  std::vector<LedgerSpan> spans_;
  std::map<std::string, OpenLedger> open_ledgers_;
};

}  // namespace deskhand
