#include "tasks/processor.h"

#include "base/check.h"
#include "everygrad/data.h"
#include "everygrad/operators.h"
#include "io/image/images.h"
#include "io/text/spelling.h"
#include "tokenizers/tokenizer.h"

namespace everygrad::tasks {

std::vector<int32_t> encode_text(const pretrained::Processor& processor, std::string_view text) {
  const std::optional<std::string> composed = processor.normalization ? io::composed(text) : std::nullopt;
  return io::encode_int32(*processor.tokenizer, composed ? *composed : text);
}

void check_image_batch(const Tensor& images) {
  check(images.dim() == 4 && images.dtype() == DType::uint8 && (images.size(1) == 1 || images.size(1) == 3),
        "expected uint8 images [N, C, H, W] of 1 or 3 channels, not ", images.dtype(), " ", images.shape());
}

Tensor resize_images(const pretrained::Processor& processor, const Tensor& images) {
  check_image_batch(images);
  io::ImageOptions options = processor.image;
  // Images that have the right size were cropped when they were read, and must not be cropped again.
  if (images.shape().slice(2, 4) == options.size) options.size = {};
  return io::fit_images(images, options);
}

pretrained::Network with_normalized_images(const pretrained::Processor& processor, pretrained::Network network) {
  for (std::function<Tensor(const Tensor&)>* function : {&network.forward, &network.features}) {
    if (!*function) continue;
    *function = [inner = *function, mean = processor.mean, std = processor.std](const Tensor& images) {
      const Tensor scaled = images.to(DType::float32) / 255;
      return inner(mean.empty() ? scaled : data::normalize(scaled, mean, std));
    };
  }
  return network;
}

pretrained::Network with_cached_features(pretrained::Network network) {
  if (network.head == nullptr) return network;
  network.forward = [forward = network.forward, head = network.head](const Tensor& input) {
    return input.dim() == 3 ? head->forward(input.squeeze(1)) : forward(input);
  };
  return network;
}

}  // namespace everygrad::tasks
