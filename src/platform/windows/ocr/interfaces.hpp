// The Windows Runtime interfaces that text recognition uses, which MinGW 10's headers lack. The ids
// and the order of the methods are those of https://github.com/microsoft/windows-rs. Each interface
// ends after the last method that deskhand calls.
#pragma once

#include "os/windows/com.hpp"

// After windows.h.
#include <inspectable.h>

// These names and forms are Microsoft's.
// NOLINTBEGIN(readability-identifier-naming)
namespace deskhand::win::runtime {

/// This is Windows.Foundation.Rect.
struct FloatRect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
};

/// This is BitmapPixelFormat.Bgra8.
inline constexpr INT32 bgra8_format = 87;

template <typename Item>
struct IVectorView : IInspectable {
  virtual HRESULT WINAPI GetAt(UINT32 index, Item** item) = 0;
  virtual HRESULT WINAPI get_Size(UINT32* size) = 0;
};

struct IDoubleReference : IInspectable {
  virtual HRESULT WINAPI get_Value(double* value) = 0;
};

struct IOcrWord : IInspectable {
  virtual HRESULT WINAPI get_BoundingRect(FloatRect* rect) = 0;
  virtual HRESULT WINAPI get_Text(HSTRING* text) = 0;
};

struct IOcrLine : IInspectable {
  virtual HRESULT WINAPI get_Words(IVectorView<IOcrWord>** words) = 0;
};

struct IOcrResult : IInspectable {
  virtual HRESULT WINAPI get_Lines(IVectorView<IOcrLine>** lines) = 0;
  virtual HRESULT WINAPI get_TextAngle(IDoubleReference** degrees) = 0;
};

/// This is IAsyncOperation<OcrResult>.
struct IOcrOperation : IInspectable {
  virtual HRESULT WINAPI put_Completed(IUnknown* handler) = 0;
  virtual HRESULT WINAPI get_Completed(IUnknown** handler) = 0;
  virtual HRESULT WINAPI GetResults(IOcrResult** result) = 0;
};

struct IAsyncInfo : IInspectable {
  static constexpr IID iid{0x00000036, 0, 0, {0xC0, 0, 0, 0, 0, 0, 0, 0x46}};
  /// This is AsyncStatus.Started.
  static constexpr INT32 started = 0;
  virtual HRESULT WINAPI get_Id(UINT32* id) = 0;
  virtual HRESULT WINAPI get_Status(INT32* status) = 0;
};

struct IOcrEngine : IInspectable {
  virtual HRESULT WINAPI RecognizeAsync(IInspectable* bitmap, IOcrOperation** operation) = 0;
};

struct IOcrEngineStatics : IInspectable {
  static constexpr const char* class_name = "Windows.Media.Ocr.OcrEngine";
  static constexpr IID iid{
      0x5BFFA85A, 0x3384, 0x3540, {0x99, 0x40, 0x69, 0x91, 0x20, 0xD4, 0x28, 0xA8}};
  virtual HRESULT WINAPI get_MaxImageDimension(UINT32* pixels) = 0;
  virtual HRESULT WINAPI get_AvailableRecognizerLanguages(IVectorView<IInspectable>** all) = 0;
  virtual HRESULT WINAPI IsLanguageSupported(IInspectable* language, BOOLEAN* is_supported) = 0;
  virtual HRESULT WINAPI TryCreateFromLanguage(IInspectable* language, IOcrEngine** engine) = 0;
  virtual HRESULT WINAPI TryCreateFromUserProfileLanguages(IOcrEngine** engine) = 0;
};

struct ILanguageFactory : IInspectable {
  static constexpr const char* class_name = "Windows.Globalization.Language";
  static constexpr IID iid{
      0x9B0252AC, 0x0C27, 0x44F8, {0xB7, 0x92, 0x97, 0x93, 0xFB, 0x66, 0xC6, 0x3E}};
  virtual HRESULT WINAPI CreateLanguage(HSTRING tag, IInspectable** language) = 0;
};

struct ISoftwareBitmapStatics : IInspectable {
  static constexpr const char* class_name = "Windows.Graphics.Imaging.SoftwareBitmap";
  static constexpr IID iid{
      0xDF0385DB, 0x672F, 0x4A9D, {0x80, 0x6E, 0xC2, 0x44, 0x2F, 0x34, 0x3E, 0x86}};
  virtual HRESULT WINAPI Copy(IInspectable* source, IInspectable** bitmap) = 0;
  virtual HRESULT WINAPI Convert(IInspectable* source, INT32 format, IInspectable** bitmap) = 0;
  virtual HRESULT WINAPI ConvertWithAlpha(IInspectable* source, INT32 format, INT32 alpha,
                                          IInspectable** bitmap) = 0;
  virtual HRESULT WINAPI CreateCopyFromBuffer(IInspectable* buffer, INT32 format, INT32 width,
                                              INT32 height, IInspectable** bitmap) = 0;
};

struct ICryptographicBufferStatics : IInspectable {
  static constexpr const char* class_name = "Windows.Security.Cryptography.CryptographicBuffer";
  static constexpr IID iid{
      0x320B7E22, 0x3CB0, 0x4CDF, {0x86, 0x63, 0x1D, 0x28, 0x91, 0x00, 0x65, 0xEB}};
  virtual HRESULT WINAPI Compare(IInspectable* one, IInspectable* other, BOOLEAN* is_equal) = 0;
  virtual HRESULT WINAPI GenerateRandom(UINT32 length, IInspectable** buffer) = 0;
  virtual HRESULT WINAPI GenerateRandomNumber(UINT32* number) = 0;
  virtual HRESULT WINAPI CreateFromByteArray(UINT32 length, BYTE* bytes, IInspectable** buffer) = 0;
};

}  // namespace deskhand::win::runtime
// NOLINTEND(readability-identifier-naming)
