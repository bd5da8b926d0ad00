// Reads the config.json of a ResNet that timm saved.
#pragma once

#include "pretrained/family.h"

namespace everygrad::pretrained {

struct TimmConfig : HubDetails {
  int64_t channels, num_classes;
};

/// Throws a format Error for a setting that changes the network.
TimmConfig read_timm_config(const io::Json& file);

}  // namespace everygrad::pretrained
