// Every model family, by the function of its file that returns its `Family`. The first of each kind is the default for
// a new model, so add a family at the end.
EVERYGRAD_FAMILY(mlp_family)
EVERYGRAD_FAMILY(cnn_family)
EVERYGRAD_FAMILY(resnet18_family)
EVERYGRAD_FAMILY(gpt_family)
EVERYGRAD_FAMILY(transformers_family)
EVERYGRAD_FAMILY(tabm_family)
EVERYGRAD_FAMILY(audio_cnn_family)
EVERYGRAD_FAMILY(text_encoder_family)
EVERYGRAD_FAMILY(vision_family)
EVERYGRAD_FAMILY(whisper_encoder_family)
EVERYGRAD_FAMILY(whisper_family)
EVERYGRAD_FAMILY(onnx_family)
