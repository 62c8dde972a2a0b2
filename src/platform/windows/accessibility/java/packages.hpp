// The requests that a Java program's Access Bridge answers. The bridge calls them packages. Their
// numbers and layouts are those of the JDK's public header AccessBridgePackages.h, and are the same
// for 32-bit and 64-bit programs.
#pragma once

#include <array>
#include <cstdint>

namespace deskhand::win::java {

/// A JNI global reference inside the Java program, or 0. The program crashes if it is given a
/// reference that has been released.
using Reference = std::int64_t;

enum class PackageType : std::uint32_t {
  Release = 0x1,
  ContextOfWindow = 0x10,
  ContextAt = 0x100,
  ContextWithFocus = 0x101,
  ContextInfo = 0x102,
  Child = 0x103,
  Parent = 0x104,
  IsSameObject = 0x105,
  TextInfo = 0x200,
  TextSelection = 0x202,
  TextRange = 0x206,
  CurrentValue = 0x300,
  MaximumValue = 0x301,
  MinimumValue = 0x302,
  AddSelection = 0x400,
  ClearSelection = 0x401,
  Selection = 0x402,
  IsChildSelected = 0x404,
  RemoveSelection = 0x405,
  TableInfo = 0x1200,
  KeyBindings = 0x1500,
  Actions = 0x1502,
  DoActions = 0x1503,
  SetText = 0x1600,
  TopLevelObject = 0x1602,
  ActiveDescendant = 0x1605,
  SpokenName = 0x1700,
  RequestFocus = 0x1701,
  SelectText = 0x1702,

  MemoryCreated = 0x11000,
};

/// A text that fills its array has no terminating null.
using LongText = std::array<wchar_t, 1024>;
using ShortText = std::array<wchar_t, 256>;

/// Most packages start with the object that they are about. The program ignores `machine`.
struct Subject {
  std::int32_t machine = 0;
  Reference object = 0;
};

struct MemoryCreatedPackage {
  PackageType type = PackageType::MemoryCreated;
  std::int32_t client = 0;
  std::array<char, 255> name{};
};

struct WindowPackage {
  std::int32_t window = 0;
  std::int32_t machine = 0;
  Reference found = 0;
};

struct PointPackage {
  std::int32_t x = 0;
  std::int32_t y = 0;
  Subject subject;
  Reference found = 0;
};

struct RelativePackage {
  Subject subject;
  Reference found = 0;
};

struct IndexPackage {
  Subject subject;
  std::int32_t index = 0;
};

struct IndexedObjectPackage {
  Subject subject;
  std::int32_t index = 0;
  Reference found = 0;
};

struct IndexedTruthPackage {
  Subject subject;
  std::int32_t index = 0;
  std::uint8_t is_true = 0;
};

struct SameObjectPackage {
  Subject subject;
  Reference other = 0;
  std::uint8_t is_same = 0;
};

struct InfoPackage {
  Subject subject;
  LongText name{};
  LongText description{};
  ShortText local_role{};
  ShortText role{};
  ShortText local_states{};
  ShortText states{};
  std::int32_t index_in_parent = 0;
  std::int32_t child_count = 0;
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::int32_t has_component = 0;
  std::int32_t has_actions = 0;
  std::int32_t has_selection = 0;
  std::int32_t has_text = 0;
  std::int32_t interfaces = 0;
};

struct TextInfoPackage {
  Subject subject;
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t length = -1;
  std::int32_t caret = 0;
  std::int32_t index_at_point = 0;
};

struct TextSelectionPackage {
  Subject subject;
  std::int32_t begin = 0;
  std::int32_t end = 0;
  LongText text{};
};

struct SelectTextPackage {
  Subject subject;
  std::int32_t begin = 0;
  std::int32_t end = 0;
};

struct TextRangePackage {
  Subject subject;
  std::int32_t first = 0;
  std::int32_t last = 0;
  std::array<wchar_t, 10240> text{};
};

struct SetTextPackage {
  Subject subject;
  LongText text{};
  std::int32_t succeeded = 0;
};

struct SpokenNamePackage {
  Subject subject;
  LongText name{};
  std::int32_t capacity = 1024;
};

struct ValuePackage {
  Subject subject;
  ShortText value{};
};

struct TableInfoPackage {
  Subject subject;
  Reference caption = 0;
  Reference summary = 0;
  std::int32_t rows = 0;
  std::int32_t columns = 0;
  Reference context = 0;
  Reference table = 0;
};

struct KeyBinding {
  std::uint16_t key = 0;
  std::uint32_t modifiers = 0;
};

struct KeyBindingsPackage {
  Subject subject;
  std::int32_t count = 0;
  std::array<KeyBinding, 10> bindings{};
};

/// This is the largest package.
struct ActionsPackage {
  Subject subject;
  std::int32_t count = 0;
  std::array<ShortText, 256> names{};
};

struct DoActionsPackage {
  Subject subject;
  std::int32_t count = 0;
  std::array<ShortText, 32> names{};
  std::int32_t succeeded = 0;
  std::int32_t first_failure = 0;
};

}  // namespace deskhand::win::java
