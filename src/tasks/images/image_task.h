// Classifying images.
#pragma once

#include "tasks/task.h"

namespace everygrad::tasks {

inline constexpr std::string_view kImageClassification = "image-classification";

/// How a run of the first recipe read its pictures, given its checkpoint's settings and the options that it was given.
io::ImageOptions first_recipe_image_options(const io::Metadata& settings, const io::ImageOptions& options);

}  // namespace everygrad::tasks
