// Classifying images.
#pragma once

#include "tasks/spec.h"

namespace everygrad::tasks {

inline constexpr std::string_view kImageClassification = "image-classification";

/// The `max_bytes` with which the command and a worker read a folder.
inline constexpr int64_t kMostPixelsHeld = int64_t{1} << 28;

/// Whether the images have stayed in their files.
inline bool is_streamed(const io::LabelledImages& data) {
  return data.source && data.source->folder && !data.source->files.empty() && data.images.dim() == 4 &&
         data.images.size(0) == 0;
}

/// The test split, as a data set of its own.
io::LabelledImages test_split(io::LabelledImages data);
/// The images as they were read, each batch alone, with no targets.
Examples image_inputs(const io::LabelledImages& data);

/// The levels of 16-bit pictures that say nothing of any picture.
inline const IntList kAllLevels{0, 65535};
/// As `TaskType::read_description`.
Spec described_images(const io::Json& description, const std::optional<Pipeline>& base);

/// How a run of the first recipe read its pictures, given its checkpoint's settings and the options that it was given.
io::ImageOptions first_recipe_image_options(const io::Metadata& settings, const io::ImageOptions& options);

}  // namespace everygrad::tasks
