// Image decoding with libpng, libjpeg and libwebp, where the build has them.
#include "io/image/picture_files.h"
#include "io/tensors/stored.h"

#ifdef EVERYGRAD_HAS_PICTURES
#include <csetjmp>
#include <cstdio>
#include <memory>
// jpeglib.h needs the declarations above.
#include <jpeglib.h>
// jerror.h numbers its messages according to the version in jpeglib.h.
#include <jerror.h>
#include <png.h>
#endif
#ifdef EVERYGRAD_HAS_WEBP
#include <webp/decode.h>
#endif

namespace everygrad::io {
namespace {

[[maybe_unused]] Pixels blank(int64_t height, int64_t width) {
  check_format(height * width <= kMaxPixels, "it has more than ", kMaxPixels, " pixels");
  return {height, width, Bytes(static_cast<size_t>(4 * height * width))};
}

#ifdef EVERYGRAD_HAS_WEBP
Pixels decode_webp(std::span<const std::byte> bytes) {
  const auto* file = reinterpret_cast<const uint8_t*>(bytes.data());
  int width = 0, height = 0;
  check_format(WebPGetInfo(file, bytes.size(), &width, &height) != 0, "the WebP file is damaged");
  Pixels pixels = blank(height, width);
  auto* rgba = reinterpret_cast<uint8_t*>(pixels.rgba.data());
  check_format(WebPDecodeRGBAInto(file, bytes.size(), rgba, pixels.rgba.size(), 4 * width) != nullptr,
               "the WebP file is damaged");
  return pixels;
}
#else
Pixels decode_webp(std::span<const std::byte> /*bytes*/) {
  fail(ErrorKind::format, "this everygrad was built without libwebp, so it reads no WebP files");
}
#endif

#ifdef EVERYGRAD_HAS_PICTURES
Pixels decode_png(std::span<const std::byte> bytes) {
  png_image image{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> open(&image, png_image_free);
  const auto check_png = [&](int succeeded) {
    check_format(succeeded != 0, "the PNG file is damaged: ", static_cast<const char*>(image.message));
  };
  check_png(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
  image.format = PNG_FORMAT_RGBA;
  Pixels pixels = blank(image.height, image.width);
  check_png(png_image_finish_read(&image, nullptr, pixels.rgba.data(), 0, nullptr));
  return pixels;
}

struct Jpeg : jpeg_decompress_struct {
  Jpeg() : jpeg_decompress_struct{} {
    err = jpeg_std_error(&errors);
    errors.error_exit = [](j_common_ptr jpeg) { std::longjmp(static_cast<Jpeg*>(jpeg->client_data)->escape, 1); };
    // For a truncated file, libjpeg only warns and fills the rest with grey. Make that an error.
    errors.emit_message = [](j_common_ptr jpeg, int /*level*/) {
      if (jpeg->err->msg_code == JWRN_JPEG_EOF) jpeg->err->error_exit(jpeg);
    };
    client_data = this;
  }
  Jpeg(const Jpeg&) = delete;
  Jpeg& operator=(const Jpeg&) = delete;
  ~Jpeg() { jpeg_destroy_decompress(this); }

  /// Runs libjpeg calls, which longjmp on failure. `calls` must therefore create no object with a destructor.
  template <class Calls>
  void guarded(const Calls& calls) {
    if (setjmp(escape) == 0) return calls();
    char message[JMSG_LENGTH_MAX];
    errors.format_message(reinterpret_cast<j_common_ptr>(static_cast<j_decompress_ptr>(this)), message);
    fail(ErrorKind::format, "the JPEG file is damaged: ", static_cast<const char*>(message));
  }

  jpeg_error_mgr errors{};
  std::jmp_buf escape{};
};

Pixels decode_jpeg(std::span<const std::byte> bytes) {
  Jpeg jpeg;
  jpeg.guarded([&] {
    jpeg_CreateDecompress(&jpeg, JPEG_LIB_VERSION, sizeof(jpeg_decompress_struct));
    jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(&jpeg, TRUE);
  });
  Pixels pixels = blank(jpeg.image_height, jpeg.image_width);
  for (auto* marker = jpeg.marker_list; marker != nullptr && pixels.orientation == 1; marker = marker->next) {
    pixels.orientation = exif_orientation({reinterpret_cast<const char*>(marker->data), marker->data_length});
  }
  const bool is_cmyk = jpeg.out_color_space == JCS_CMYK;
  if (!is_cmyk) jpeg.out_color_space = JCS_EXT_RGBA;
  auto* const values = reinterpret_cast<JSAMPLE*>(pixels.rgba.data());
  jpeg.guarded([&] {
    jpeg_start_decompress(&jpeg);
    while (jpeg.output_scanline < jpeg.output_height) {
      JSAMPROW row = values + 4 * pixels.width * jpeg.output_scanline;
      jpeg_read_scanlines(&jpeg, &row, 1);
    }
  });
  // CMYK files store inverted ink values, so each RGB channel is its inverted ink times the inverted K.
  for (size_t i = 0; is_cmyk && i < pixels.rgba.size(); ++i)
    values[i] = i % 4 < 3 ? values[i] * values[i | 3] / 255 : 255;
  return pixels;
}
#else
Pixels decode_png(std::span<const std::byte> /*bytes*/) {
  fail(ErrorKind::format, "this everygrad was built without libpng and libjpeg-turbo, so it reads no such pictures");
}
Pixels decode_jpeg(std::span<const std::byte> bytes) { return decode_png(bytes); }
#endif

}  // namespace

Future<Pixels> decode_pixels(std::span<const std::byte> bytes) {
  const std::string_view file = as_text(bytes);
  co_return file.starts_with("RIFF") ? decode_webp(bytes)
  : file.starts_with("\x89PNG")      ? decode_png(bytes)
                                     : decode_jpeg(bytes);
}

}  // namespace everygrad::io
