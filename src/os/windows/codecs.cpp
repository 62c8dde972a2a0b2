// Encodes and decodes PNG and JPEG through the Windows Imaging Component (WIC).

#include <memory>

#include "base/error.hpp"
#include "imaging/picture.hpp"
#include "os/codecs.hpp"
#include "os/windows/com.hpp"
#include "os/windows/job.hpp"

// After windows.h.
#include <wincodec.h>

namespace deskhand {
namespace {

using win::Com;

void check_wic(HRESULT result, std::source_location where = std::source_location::current()) {
  if (FAILED(result))
    throw win::system_error("convert a picture", static_cast<DWORD>(result), {}, where);
}

Com<IWICImagingFactory> imaging() {
  void* made = nullptr;
  check_wic(CoCreateInstance(CLSID_WICImagingFactory, nullptr, CLSCTX_INPROC_SERVER,
                             __uuidof(IWICImagingFactory), &made));
  return Com<IWICImagingFactory>(static_cast<IWICImagingFactory*>(made));
}

Com<IStream> memory_stream() {
  Com<IStream> stream;
  check_wic(CreateStreamOnHGlobal(nullptr, TRUE, out(stream)));
  return stream;
}

void set_option(IPropertyBag2& options, std::wstring name, VARIANT value) {
  PROPBAG2 option{};
  option.pstrName = name.data();
  // The result is ignored, because an encoder that lacks the option works without it.
  options.Write(1, &option, &value);
}

void set_jpeg_options(IPropertyBag2& options, int quality) {
  VARIANT value{};
  value.vt = VT_R4;
  value.fltVal = static_cast<float>(quality) / 100;
  set_option(options, L"ImageQuality", value);
  // The value 3 is WICJpegYCrCbSubsampling444. Colour at full resolution keeps coloured text
  // readable.
  value.vt = VT_UI1;
  value.bVal = 3;
  set_option(options, L"JpegYCrCbSubsampling", value);
}

std::string encode_by_wic(const Image& image, const Encoding& encoding) {
  const bool is_jpeg = encoding.format == Encoding::Format::Jpeg;
  const Com<IStream> stream = memory_stream();
  Com<IWICBitmapEncoder> encoder;
  check_wic(imaging()->CreateEncoder(is_jpeg ? GUID_ContainerFormatJpeg : GUID_ContainerFormatPng,
                                     nullptr, out(encoder)));
  check_wic(encoder->Initialize(stream.get(), WICBitmapEncoderNoCache));
  Com<IWICBitmapFrameEncode> frame;
  Com<IPropertyBag2> options;
  check_wic(encoder->CreateNewFrame(out(frame), out(options)));
  if (is_jpeg) set_jpeg_options(*options, encoding.quality);
  check_wic(frame->Initialize(options.get()));
  check_wic(frame->SetSize(static_cast<UINT>(image.width), static_cast<UINT>(image.height)));
  // Both encoders accept this pixel format without conversion.
  WICPixelFormatGUID format = GUID_WICPixelFormat24bppBGR;
  check_wic(frame->SetPixelFormat(&format));
  std::vector<BYTE> bytes = three_bytes_each(image, {0, 8, 16});
  check_wic(frame->WritePixels(static_cast<UINT>(image.height), static_cast<UINT>(image.width) * 3,
                               static_cast<UINT>(bytes.size()), bytes.data()));
  check_wic(frame->Commit());
  check_wic(encoder->Commit());
  STATSTG status{};
  check_wic(stream->Stat(&status, STATFLAG_NONAME));
  std::string file(status.cbSize.QuadPart, '\0');
  check_wic(stream->Seek({}, STREAM_SEEK_SET, nullptr));
  check_wic(stream->Read(file.data(), static_cast<ULONG>(file.size()), nullptr));
  return file;
}

std::optional<Image> decode_by_wic(std::string_view file) {
  const Com<IWICImagingFactory> factory = imaging();
  const Com<IStream> stream = memory_stream();
  check_wic(stream->Write(file.data(), static_cast<ULONG>(file.size()), nullptr));
  check_wic(stream->Seek({}, STREAM_SEEK_SET, nullptr));
  // The decoder is chosen explicitly, so that no other installed codec ever parses the bytes.
  Com<IWICBitmapDecoder> decoder;
  check_wic(factory->CreateDecoder(
      is_png(file) ? GUID_ContainerFormatPng : GUID_ContainerFormatJpeg, nullptr, out(decoder)));
  Com<IWICFormatConverter> converter;
  check_wic(factory->CreateFormatConverter(out(converter)));
  Com<IWICBitmapFrameDecode> frame;
  if (SUCCEEDED(decoder->Initialize(stream.get(), WICDecodeMetadataCacheOnDemand)))
    decoder->GetFrame(0, out(frame));
  UINT width = 0;
  UINT height = 0;
  if (!frame || FAILED(frame->GetSize(&width, &height)) ||
      FAILED(converter->Initialize(frame.get(), GUID_WICPixelFormat32bppBGRA,
                                   WICBitmapDitherTypeNone, nullptr, 0,
                                   WICBitmapPaletteTypeCustom))) {
    return std::nullopt;
  }
  Image image(static_cast<int>(width), static_cast<int>(height));
  const HRESULT copied =
      converter->CopyPixels(nullptr, width * 4, static_cast<UINT>(image.pixels.size() * 4),
                            reinterpret_cast<BYTE*>(image.pixels.data()));
  return FAILED(copied) ? std::nullopt : std::optional(on_white(std::move(image)));
}

/// Runs `work` in a `Job`, because the caller's thread is in no COM apartment. The work does not
/// wait for another program, so the job is never abandoned.
void in_apartment(const std::function<void()>& work) {
  win::Job job([&work](win::Heartbeat&) { work(); });
  while (!job.wait_for(Duration{1000})) {
  }
}

}  // namespace

std::string encode_image(const Image& image, const Encoding& encoding) {
  std::string file;
  in_apartment([&] { file = encode_by_wic(image, encoding); });
  return file;
}

std::optional<Image> decode_image(std::string_view file) {
  std::optional<Image> image;
  if (!file.empty()) in_apartment([&] { image = decode_by_wic(file); });
  return image;
}

}  // namespace deskhand
